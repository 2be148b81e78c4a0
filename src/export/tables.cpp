// The table of each job's result, but for a path's.
#include "bitgrid/detail/tables.hpp"
#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/csv.hpp"
#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/io.hpp"
#include "export/cell_columns.hpp"

namespace bitgrid {

void write_table(const std::filesystem::path& path, const BlobTable& table) {
  io::write_columns(path, io::columns_of(table));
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
