#pragma once

#include "support/job.hpp"
#include "support/path_ends.hpp"

namespace bitgrid::cli {

/// `rules` says in words which moves applied.
void describe_path(Answer& answer, const GridView& grid, const Ends& ends,
                   const textbook::MarkedPath& path, const std::string& rules);

/// The grid as text with the path on it; empty if it would not fit a screen.
std::string sketch(const Grid& grid, const textbook::MarkedPath& path);

/// Whether the path is long, and yet never has a wall between it and the picture's edge.
bool keeps_to_margin(const Grid& grid, const Path& path);

void write_path_table(const std::string& out, const GridView& grid, const Path& path);
void write_scenario_table(const std::string& out, const Scenario& scenario,
                          std::span<const double> lengths);

}  // namespace bitgrid::cli
