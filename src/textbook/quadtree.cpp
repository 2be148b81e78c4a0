// Three ways to cut a sheet into uniform squares. Recursion is safe here: it halves the side.
#include <optional>

#include "textbook/classic.hpp"

namespace bitgrid::textbook {
namespace {

constexpr std::array<Cell, 4> quarters{{{0, 0}, {0, 1}, {1, 0}, {1, 1}}};

struct Cutter {
  const Board<Shade>& sheet;
  std::int64_t smallest, largest;
  Trace& trace;
  std::vector<Leaf> leaves{};

  void add_leaf(Cell corner, std::int64_t size, Shade shade) {
    leaves.push_back({corner.row, corner.col, size, static_cast<LeafValue>(shade)});
    trace(Action::leaf, corner, static_cast<int>(shade), size);
  }

  // Reads a block until a cell differs from the first.
  Shade check(Cell corner, std::int64_t size) {
    Shade shade = sheet[corner];
    std::int64_t read = 0;
    for (auto r = corner.row; r < std::min(corner.row + size, sheet.rows) && shade != Shade::mixed;
         ++r) {
      for (auto c = corner.col;
           c < std::min(corner.col + size, sheet.cols) && shade != Shade::mixed; ++c) {
        ++read;
        if (sheet[{r, c}] != shade) shade = Shade::mixed;
      }
    }
    trace(Action::check, corner, read, size);
    return shade;
  }

  void top_down(Cell corner, std::int64_t size) {
    if (!sheet.contains(corner)) return;
    trace(Action::call, corner, 0, size);
    const Shade shade = check(corner, size);
    if (size <= largest && (shade != Shade::mixed || size == smallest)) {
      return add_leaf(corner, size, shade);
    }
    trace(Action::split, corner, 0, size);
    for (const Cell quarter : quarters) top_down(corner + quarter * (size / 2), size / 2);
    trace(Action::succeed, corner, 0, size);
  }

  // Decides a block from its quarters' shades, which are empty where a quarter is outside the sheet
  // or has been cut up. Four alike merge. Otherwise they are leaves, and the block is cut up.
  template <class ShadeOf>
  std::optional<Shade> combine(Cell corner, std::int64_t size, ShadeOf&& shade_of) {
    std::array<std::optional<Shade>, 4> parts;
    bool alike = true;
    for (int i = 0; i < 4; ++i) {
      if (!sheet.contains(corner + quarters[i] * (size / 2))) continue;
      parts[i] = shade_of(quarters[i]);
      alike = alike && parts[i] && parts[i] != Shade::mixed && parts[i] == parts[0];
    }
    if (size <= smallest || (alike && size <= largest)) {
      const Shade shade = alike ? parts[0].value_or(Shade::mixed) : Shade::mixed;
      trace(Action::merge, corner, static_cast<int>(shade), size);
      return shade;
    }
    for (int i = 0; i < 4; ++i) {
      if (const auto part = parts[i]) add_leaf(corner + quarters[i] * (size / 2), size / 2, *part);
    }
    trace(Action::split, corner, 0, size);
    return {};
  }

  std::optional<Shade> bottom_up(Cell corner, std::int64_t size) {
    trace(Action::call, corner, 0, size);
    if (size == 1) {
      trace(Action::check, corner, 1);
      return sheet[corner];
    }
    return combine(corner, size, [&](Cell quarter) {
      return bottom_up(corner + quarter * (size / 2), size / 2);
    });
  }

  std::optional<Shade> loop(std::int64_t root) {
    Board<std::optional<Shade>> below(sheet.rows, sheet.cols, {});
    std::ranges::copy(sheet.cells, below.cells.begin());
    trace(Action::check, {}, std::ssize(sheet.cells), root);
    for (std::int64_t size = 2; size <= root; size *= 2) {
      trace(Action::level, {}, 0, size);
      Board<std::optional<Shade>> level((below.rows + 1) / 2, (below.cols + 1) / 2, {});
      for (Cell block; block.row < level.rows; ++block.row) {
        for (block.col = 0; block.col < level.cols; ++block.col) {
          level[block] =
              combine(block * size, size, [&](Cell quarter) { return below[block * 2 + quarter]; });
        }
      }
      below = std::move(level);
    }
    return below[{0, 0}];
  }
};

}  // namespace

std::vector<Leaf> cut_sheet(const Board<Shade>& sheet, const LevelRange& range, Method method,
                            Trace& trace) {
  if (sheet.cells.empty()) return {};
  const std::int64_t root = std::int64_t{1} << range.root;
  Cutter cutter{sheet, std::int64_t{1} << range.lowest, std::int64_t{1} << range.highest, trace};
  if (method == Method::top_down) {
    cutter.top_down({}, root);
  } else if (const auto whole =
                 method == Method::loop ? cutter.loop(root) : cutter.bottom_up({}, root)) {
    // No larger block will ever make the root a leaf, so that is done here.
    cutter.add_leaf({}, root, *whole);
  }
  return std::move(cutter.leaves);
}

}  // namespace bitgrid::textbook
