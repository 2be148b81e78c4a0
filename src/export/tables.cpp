// The table of each job's result.
#include "bitgrid/detail/tables.hpp"
#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/csv.hpp"
#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/io.hpp"

namespace bitgrid {
namespace {

void add_cell_names(io::CsvWriter& csv, const detail::Extent& extent) {
  if (extent.is_volume) csv.add("plane");
  csv.add("row");
  csv.add("col");
}

void add_cell(io::CsvWriter& csv, const detail::Extent& extent, Cell cell) {
  const auto [plane, row, col] = extent.voxel(cell);
  if (extent.is_volume) csv.add(plane);
  csv.add(row);
  csv.add(col);
}

}  // namespace

void write_table(const std::filesystem::path& path, const BlobTable& table) {
  io::write_columns(path, io::columns_of(table));
}

void write_table(const std::filesystem::path& path, const Path& found, const GridView& grid) {
  io::write_path(path, found, detail::extent_of(grid), grid.transform());
}

void io::write_path(const std::filesystem::path& path, const Path& found,
                    const detail::Extent& extent, const Transform* place) {
  const bool placed = place != nullptr && place->placed;
  io::CsvWriter csv(path);
  add_cell_names(csv, extent);
  placed ? csv.row("world_x", "world_y") : csv.end_row();
  for (const Cell cell : found.cells) {
    add_cell(csv, extent, cell);
    if (placed) {
      const WorldPoint point =
          place->to_world(static_cast<double>(cell.row), static_cast<double>(cell.col));
      csv.row(point.x, point.y);
    } else {
      csv.end_row();
    }
  }
  csv.commit();
}

void write_table(const std::filesystem::path& path, const ScenarioScore& score) {
  const Scenario& given = score.scenario;
  check_same_length("starts", given.starts.size(), "goals", given.goals.size());
  for (const auto* lengths : {&given.lengths, &score.lengths})
    check_same_length("starts", given.starts.size(), "lengths", lengths->size());
  io::CsvWriter csv(path);
  csv.row("start_row", "start_col", "goal_row", "goal_col", "length", "expected");
  for (std::size_t i = 0; i < score.lengths.size(); ++i) {
    const Cell start = given.starts[i];
    const Cell goal = given.goals[i];
    csv.row(start.row, start.col, goal.row, goal.col, score.lengths[i], given.lengths[i]);
  }
  csv.commit();
}

void write_table(const std::filesystem::path& path, const Quadtree& tree,
                 const Progress& progress) {
  io::CsvWriter csv(path);
  const detail::Extent extent = QuadtreeAccess::extent_of(tree);
  add_cell_names(csv, extent);
  csv.row("size", "value");
  tree.for_each_leaf(
      [&](const Leaf& leaf) {
        add_cell(csv, extent, {leaf.row, leaf.col});
        csv.row(leaf.size, static_cast<int>(leaf.value));
      },
      progress);
  csv.commit();
}

void write_table(const std::filesystem::path& path, const Routes& found) {
  io::write_routes(path, found, {});
}

void write_cut(const std::filesystem::path& path, const Routes& found) {
  io::write_cut(path, found, {});
}

void io::write_routes(const std::filesystem::path& path, const Routes& found,
                      const detail::Extent& extent) {
  io::CsvWriter csv(path);
  csv.add("route");
  add_cell_names(csv, extent);
  csv.end_row();
  for (std::size_t i = 0; i < found.routes.size(); ++i) {
    for (const Cell cell : found.routes[i]) {
      csv.add(i + 1);
      add_cell(csv, extent, cell);
      csv.end_row();
    }
  }
  csv.commit();
}

void io::write_cut(const std::filesystem::path& path, const Routes& found,
                   const detail::Extent& extent) {
  check_same_length("cells in the cut", found.cut.size(), "numbers of throats",
                    found.throat.size());
  io::CsvWriter csv(path);
  add_cell_names(csv, extent);
  csv.row("throat");
  for (std::size_t i = 0; i < found.cut.size(); ++i) {
    add_cell(csv, extent, found.cut[i]);
    csv.row(found.throat[i]);
  }
  csv.commit();
}

}  // namespace bitgrid
