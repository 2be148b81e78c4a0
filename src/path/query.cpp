#include "path/query.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"

namespace bitgrid {
namespace {

double world_length_of(std::span<const Cell> cells, const Transform& transform) {
  double across = 0;
  double down = 0;
  double diagonal = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const bool same_row = cells[i].row == cells[i - 1].row;
    ++(same_row ? across : (cells[i].col == cells[i - 1].col ? down : diagonal));
  }
  const double width = transform.cell_width();
  const double height = transform.cell_height();
  return across * width + down * height + diagonal * std::sqrt(width * width + height * height);
}

}  // namespace

std::string_view to_string(Reason reason) {
  constexpr std::array names{"none", "start_blocked", "goal_blocked", "disconnected"};
  return names.at(static_cast<std::size_t>(reason));
}

Rule rule_of(const PathOptions& options) {
  if (options.moves == Moves::four) return Rule::four;
  if (options.moves != Moves::eight) throw InvalidArgument("a path takes 4 or 8 moves");
  return options.cut_corners ? Rule::eight_cutting : Rule::eight;
}

Disc disc_of(const GridView& grid, const PathOptions& options, const End& start, const End& goal) {
  for (const double radius : {options.radius, options.world_radius}) {
    if (!(radius >= 0) || std::isinf(radius)) {
      throw InvalidArgument(fmt::format("the radius is {}; give a number from 0 up", radius));
    }
  }
  Disc disc{.radius = options.radius};
  if (options.world_radius > 0) {
    const Transform* transform = grid.transform();
    if (options.radius > 0) throw InvalidArgument("give a radius or a world radius, not both");
    if (transform == nullptr || transform->degrees) {
      throw InvalidArgument(
          "a world radius needs a cell size that is a length, which this grid does not give");
    }
    disc = {options.world_radius, transform->cell_height(), transform->cell_width()};
  }
  for (const End* end : {&start, &goal}) {
    if (end->side) disc.walled.at(static_cast<std::size_t>(*end->side)) = false;
  }
  return disc;
}

std::vector<Cell> cells_of(const End& end, const GridView& grid, std::string_view what) {
  std::vector<Cell> cells = end.cells;
  for (const Cell cell : cells) check_inside(cell, grid.rows(), grid.cols(), what);
  if (end.side && grid.rows() > 0 && grid.cols() > 0) {
    const bool upright = end.side == Side::left || end.side == Side::right;
    const std::int64_t row = end.side == Side::bottom ? grid.rows() - 1 : 0;
    const std::int64_t col = end.side == Side::right ? grid.cols() - 1 : 0;
    for (std::int64_t i = 0; i < (upright ? grid.rows() : grid.cols()); ++i) {
      cells.push_back(upright ? Cell{i, col} : Cell{row, i});
    }
  }
  std::ranges::sort(cells);
  return cells;
}

std::vector<Cell> open_among(std::span<const Cell> cells, const Grid& grid, Cell origin) {
  std::vector<Cell> open;
  for (const Cell cell : cells) {
    if (grid.at(cell - origin)) open.push_back(cell - origin);
  }
  return open;
}

Box box_around(std::span<const Cell> cells, Box box) {
  for (const Cell cell : cells) box = box.with(cell);
  return box;
}

Path path_of(Found found, const Transform* transform) {
  if (found.cost == unreachable) return {.reason = found.reason, .length = no_length};
  Path path{.found = true, .length = length_of(found.cost), .cells = std::move(found.cells)};
  if (transform != nullptr && !transform->degrees) {
    path.world_length = world_length_of(path.cells, *transform);
  }
  return path;
}

}  // namespace bitgrid
