// The table of each job's result.
#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/csv.hpp"
#include "bitgrid/io.hpp"

namespace bitgrid {

void write_table(const std::filesystem::path& path, const BlobTable& table) {
  io::write_columns(path, io::columns_of(table));
}

void write_table(const std::filesystem::path& path, const Path& found, const GridView& grid) {
  const Transform* place = grid.transform();
  const bool placed = place != nullptr && place->placed;
  io::CsvWriter csv(path);
  placed ? csv.row("row", "col", "world_x", "world_y") : csv.row("row", "col");
  for (const auto [row, col] : found.cells) {
    if (placed) {
      const WorldPoint point = place->to_world(static_cast<double>(row), static_cast<double>(col));
      csv.row(row, col, point.x, point.y);
    } else {
      csv.row(row, col);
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
  csv.row("row", "col", "size", "value");
  tree.for_each_leaf(
      [&](const Leaf& leaf) {
        csv.row(leaf.row, leaf.col, leaf.size, static_cast<int>(leaf.value));
      },
      progress);
  csv.commit();
}

void write_table(const std::filesystem::path& path, const Routes& found) {
  io::CsvWriter csv(path);
  csv.row("route", "row", "col");
  for (std::size_t i = 0; i < found.routes.size(); ++i) {
    for (const Cell cell : found.routes[i]) csv.row(i + 1, cell.row, cell.col);
  }
  csv.commit();
}

void write_cut(const std::filesystem::path& path, const Routes& found) {
  check_same_length("cells in the cut", found.cut.size(), "numbers of throats",
                    found.throat.size());
  io::CsvWriter csv(path);
  csv.row("row", "col", "throat");
  for (std::size_t i = 0; i < found.cut.size(); ++i)
    csv.row(found.cut[i].row, found.cut[i].col, found.throat[i]);
  csv.commit();
}

}  // namespace bitgrid
