// The textbook algorithms as they are taught: on a plain 2D array, and telling a Trace each step.
// Where the depth of a recursion would grow with the cells, its calls are kept in a vector.
#pragma once

#include <vector>

#include "bitgrid/textbook.hpp"
#include "grid/neighbourhood.hpp"
#include "quadtree/result.hpp"
#include "textbook/board.hpp"
#include "textbook/trace.hpp"

namespace bitgrid::textbook {

enum class MazeForm { check_before_call, check_on_entry };

/// The path from the first start that has one, or nothing. `goals` are in reading order.
std::vector<Cell> search_maze(Board<Mark>& maze, std::span<const Cell> starts,
                              std::span<const Cell> goals, MazeForm form, Trace& trace);

enum class Pixel : std::uint8_t { background, image, counted };

std::int64_t count_cells(Board<Pixel>& image, Cell start, Neighbourhood neighbourhood,
                         Trace& trace);
std::int64_t count_all_blobs(Board<Pixel>& image, Neighbourhood neighbourhood, Trace& trace);

/// A LeafValue in one byte.
enum class Shade : std::uint8_t {
  white = static_cast<int>(LeafValue::unselected),
  black = static_cast<int>(LeafValue::selected),
  mixed = static_cast<int>(LeafValue::mixed)
};

/// The leaves, in the order in which the method finds them.
std::vector<Leaf> cut_sheet(const Board<Shade>& sheet, const LevelRange& range, Method method,
                            Trace& trace);

enum class Ground : std::uint8_t { blocked, free, tried };

std::int64_t lay_routes(Board<Ground>& ground, Trace& trace);

}  // namespace bitgrid::textbook
