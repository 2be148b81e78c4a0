// What is likely wrong with the costs that a search is given.
#include "bitgrid/detail/paths.hpp"
#include "bitgrid/map.hpp"
#include "grid/band_reader.hpp"
#include "grid/places.hpp"

namespace bitgrid {
namespace {

std::optional<Message> doubt_on_place(const GridView& grid, const GridView& costs) {
  if (grid.transform() == nullptr && costs.transform() != nullptr)
    return Message{
        "only its costs have a cell size, so steps are measured in cells; give it one with ",
        Option{"cell_size"}};
  if (!lie_together(grid, costs, 1.0 / 16))
    return "its costs lie elsewhere in the world, but are taken cell for cell; resample them";
  return {};
}

}  // namespace

std::vector<Note> detail::notes_on_costs(const GridView& grid, const Costs& costs) {
  std::vector<Note> notes;
  const GridView& source = costs.values ? *costs.values : grid;
  if (const std::optional<Message> doubt = doubt_on_place(grid, source))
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
