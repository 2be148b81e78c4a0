// Where a path starts and stops, as the options give it.
#pragma once

#include "bitgrid/io.hpp"
#include "support/parser.hpp"

namespace bitgrid::cli {

struct GivenEnd {
  /// `word` is "from" or "to".
  void add_options(Command& command, const std::string& word, const std::string& help);

  /// Throws InvalidArgument for a point off the grid.
  [[nodiscard]] std::optional<End> on(const GridView& grid) const;

  std::string name;
  std::optional<End> end;
  std::optional<WorldPoint> world;
};

std::string to_text(const End& end);

}  // namespace bitgrid::cli
