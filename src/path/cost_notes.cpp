// What is likely wrong with the costs that a search is given.
#include <cmath>

#include "bitgrid/detail/paths.hpp"
#include "bitgrid/map.hpp"
#include "grid/band_reader.hpp"

namespace bitgrid {
namespace {

// By over a tenth of a cell, at some corner.
bool lie_apart(const Transform& own, const Transform& other, const GridView& grid) {
  const double slack = std::min(own.cell_width(), own.cell_height()) / 10;
  const auto rows = static_cast<double>(grid.rows());
  const auto cols = static_cast<double>(grid.cols());
  return std::ranges::any_of(
      std::array{std::pair(0.0, 0.0), std::pair(rows, 0.0), std::pair(0.0, cols)},
      [&](auto corner) {
        const WorldPoint a = own.to_world(corner.first, corner.second);
        const WorldPoint b = other.to_world(corner.first, corner.second);
        return std::hypot(a.x - b.x, a.y - b.y) > slack;
      });
}

std::optional<Message> doubt_on_place(const GridView& grid, const Transform* other) {
  const Transform* own = grid.transform();
  if (other == nullptr) return {};
  if (own == nullptr)
    return Message{
        "only its costs have a cell size, so steps are measured in cells; give it one with ",
        Option{"cell_size"}};
  if (own->placed && other->placed && lie_apart(*own, *other, grid))
    return "its costs lie elsewhere in the world, but are taken cell for cell; resample them";
  return {};
}

}  // namespace

std::vector<Note> detail::notes_on_costs(const GridView& grid, const Costs& costs) {
  std::vector<Note> notes;
  const GridView& source = costs.values ? *costs.values : grid;
  if (const std::optional<Message> doubt = doubt_on_place(grid, source.transform()))
    notes.push_back({Note::Kind::warning, *doubt});
  if (!costs.table.empty() || !source.internal.values) return notes;
  const std::shared_ptr<const Grid> letters = source.internal.values->storage().letters;
  const Map* map = source.internal.map;
  const std::size_t markers =
      map == nullptr ? 0 : map->markers.start.size() + map->markers.goal.size();
  if (letters && letters->count() > static_cast<std::int64_t>(markers)) {
    notes.push_back({Note::Kind::note,
                     {"cells that are empty or no number have no cost, and are closed; to give "
                      "each symbol one, write a table such as ",
                      Option{"cost", ".=1,w=5"}}});
  }
  return notes;
}

}  // namespace bitgrid
