// Where a path starts and stops, and what a blob must touch, as the options give it.
#pragma once

#include "bitgrid/io.hpp"
#include "support/parser.hpp"

namespace bitgrid::cli {

struct GivenEnd {
  /// `word` is "from" or "to".
  void add_options(Command& command, const std::string& word, const std::string& help);

  /// Adds one to `all` each time that either option is given.
  static void add_repeated(Command& command, const std::string& word, const std::string& help,
                           std::vector<GivenEnd>& all);

  /// Throws InvalidArgument for a point off the grid. It does not know the centre.
  [[nodiscard]] std::optional<End> on(const GridView& grid) const;

  [[nodiscard]] bool is_given() const { return side || is_centre || !cell.empty() || world; }

  std::string name;
  std::optional<Side> side{};
  std::vector<std::int64_t> cell{};
  std::optional<WorldPoint> world{};
  bool takes_centre = false;
  bool is_centre = false;
};

std::string to_text(const End& end, const GridView& grid);

}  // namespace bitgrid::cli
