#pragma once

#include "support/ends.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {

/// `rules` says in words which moves applied, and `search` is what they were.
void describe_path(Answer& answer, const GridView& grid, const Ends& ends,
                   const textbook::MarkedPath& path, const PathOptions& search,
                   const std::string& rules);

/// It adds nothing if there are none.
void describe_waypoints(Answer& answer, const GridView& grid, const Waypoints& points);

/// The grid as text with the path on it; empty if it would not fit a screen.
std::string sketch(const Map& map, const textbook::MarkedPath& path);

}  // namespace bitgrid::cli
