// Where a path starts and stops, from the options and the file.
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

struct Ends {
  End start, goal;
  /// The cells to search in place of the map's, for a drawn maze.
  std::optional<Grid> inside{};
};

Ends find_ends(const Map& map, const GivenEnd& from, const GivenEnd& to, bool maze,
               const PathOptions& options);

std::string to_text(const End& end);

}  // namespace bitgrid::cli
