#include "path/options.hpp"

#include <fmt/format.h>

#include <cmath>
#include <tuple>

#include "bitgrid/error.hpp"

namespace bitgrid {
namespace {

// A radius or a clearance, as `name` says, in cells or in world units.
Disc disc_of_size(const GridView& grid, const std::string& name, double cells, double world,
                  bool round_in_world, const End& start, const End& goal) {
  const auto in_world = [&] { return Option{"world_" + name}; };
  for (const double* size : {&cells, &world}) {
    if (*size >= 0 && !std::isinf(*size)) continue;
    throw InvalidArgument({size == &cells ? Option{name} : in_world(),
                           fmt::format(" is {}; give a number from 0 up", *size)});
  }
  Disc disc{.radius = cells, .cell_depth = grid.internal.volume ? 1.0 : 0.0};
  const Transform* transform = grid.transform();
  const bool has_lengths = transform != nullptr && !transform->degrees;
  if (world > 0 || (round_in_world && has_lengths)) {
    if (cells > 0) throw InvalidArgument({"give ", Option{name}, " or ", in_world(), ", not both"});
    if (!has_lengths) {
      throw InvalidArgument(
          {in_world(), " needs a cell size that is a length, which this grid does not give"});
    }
    disc = {world,       transform->cell_height(), transform->cell_width(),
            disc.walled, transform->cell_depth,    true};
  }
  for (const End* end : {&start, &goal}) {
    if (end->side) disc.walled.at(static_cast<std::size_t>(*end->side)) = false;
  }
  return disc;
}

}  // namespace

void check_moves(Moves moves, const Extent& extent) {
  if (detail::is_of_volumes(moves) == extent.is_volume) return;
  const std::string name =
      moves == Moves::forward ? "forward" : std::to_string(static_cast<int>(moves));
  throw InvalidArgument(
      name +
      (extent.is_volume
           ? " moves are for 2D grids, but this is a volume; a path takes 6, 18 or 26, and routes 6"
           : " moves are for volumes, but this grid is 2D; give 4, 8 or, for routes, forward"));
}

Rule rule_of(const PathOptions& options) {
  if (options.moves == Moves::four) return Rule::four;
  if (options.moves != Moves::eight) throw InvalidArgument("a path takes 4 or 8 moves");
  return options.cut_corners ? Rule::eight_cutting : Rule::eight;
}

void check_path_options(const PathOptions& options, const Extent& extent) {
  check_moves(options.moves, extent);
  if (!extent.is_volume) std::ignore = rule_of(options);
  if (options.max_cost != no_length) {
    if (!(options.max_cost >= 0))
      throw InvalidArgument(
          {Option{"max_cost"}, fmt::format(" is {}; give a number from 0 up", options.max_cost)});
    if (!options.cost) throw InvalidArgument({Option{"max_cost"}, " needs ", Option{"cost"}});
    if (has_clearance(options) || options.widest)
      throw InvalidArgument({Option{"max_cost"}, " cannot go with a clearance or ",
                             Option{"widest", Option::On()}, ", whose path is not the cheapest"});
  }
}

void expect_plain_search(const PathOptions& options, std::string_view what) {
  if (weighs_cells(options) || options.max_cost != no_length)
    throw InvalidArgument(fmt::format("{} takes no costs and no clearance", what));
  if (options.widest) throw InvalidArgument(fmt::format("{} does not find the widest way", what));
}

Disc disc_of(const GridView& grid, const PathOptions& options, const End& start, const End& goal) {
  if (options.widest && (options.radius > 0 || options.world_radius > 0))
    throw InvalidArgument({Option{"widest", Option::On()}, " finds the radius, so give none"});
  return disc_of_size(grid, "radius", options.radius, options.world_radius, options.widest, start,
                      goal);
}

Disc clearance_of(const GridView& grid, const PathOptions& options, const End& start,
                  const End& goal) {
  const Disc disc = disc_of_size(grid, "clearance", options.clearance, options.world_clearance,
                                 false, start, goal);
  // No cell is further from a wall, and a greater one would only scale the weights.
  const auto sides = static_cast<double>(grid.rows() + grid.cols());
  return disc.with_radius(std::min(
      disc.radius, sides * std::max({disc.cell_height, disc.cell_width, disc.cell_depth})));
}

std::vector<Note> notes_on_moves(Moves moves, bool cut_corners) {
  if (cut_corners && moves == Moves::six)
    return {
        {Note::Kind::note, {Option{"cut_corners", Option::On()}, " does nothing with 6 moves"}}};
  if (!cut_corners || moves != Moves::four) return {};
  return {{Note::Kind::note,
           {Option{"cut_corners", Option::On()}, " does nothing with 4 moves; add ",
            Option{"moves", 8}}}};
}

}  // namespace bitgrid
