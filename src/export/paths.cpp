// A path or its waypoints, as a table or as a line in GeoJSON (RFC 7946).
#include "bitgrid/detail/paths.hpp"

#include "bitgrid/detail/json.hpp"
#include "bitgrid/detail/tables.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/io.hpp"
#include "export/cell_columns.hpp"
#include "export/geojson.hpp"
#include "formats/geo/lonlat.hpp"
#include "grid/steps.hpp"

namespace bitgrid {
namespace io {
namespace {

std::vector<Cell> turning_cells(std::span<const Cell> cells) {
  std::vector<Cell> turns;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i == 0 || i + 1 == cells.size() || cells[i + 1] - cells[i] != cells[i] - cells[i - 1])
      turns.push_back(cells[i]);
  }
  return turns;
}

std::vector<WorldPoint> points_of_line(std::span<const Cell> cells, const Transform* place) {
  std::vector<WorldPoint> points;
  if (!detail::is_placed(place)) {
    for (const Cell cell : cells)
      points.push_back({static_cast<double>(cell.col) + 0.5, static_cast<double>(cell.row) + 0.5});
    return points;
  }
  const double middle = LonLat(*place, {}, "", LonLat::Shape::line).convert(cells, 0, points);
  for (WorldPoint& point : points) point.x += shift_into_range(middle);
  return points;
}

// With no cells it has no feature, and one cell is a point.
void write_line(const std::filesystem::path& path, const Path& found, const Transform* place) {
  OutputFile file(path);
  file.write(collection_start);
  if (!found.cells.empty()) {
    Json properties{{"length", found.length}};
    add_if_known(properties, "world_length", found.world_length);
    if (found.world_length && place != nullptr && !detail::length_unit(*place).empty())
      properties["world_unit"] = valid_utf8(detail::length_unit(*place));
    add_if_known(properties, "cost", found.cost);
    const std::vector<WorldPoint> points = points_of_line(turning_cells(found.cells), place);
    const bool is_line = points.size() > 1;
    file.write(feature_start);
    file.write(properties.dump());
    file.write(is_line ? R"(,"geometry":{"type":"LineString","coordinates":[)"
                       : R"(,"geometry":{"type":"Point","coordinates":)");
    for (const WorldPoint& point : points)
      file.write(fmt::format("{}[{},{}]", &point == points.data() ? "" : ",", point.x, point.y));
    file.write(is_line ? "]}}" : "}}");
  }
  file.write(collection_end);
  file.commit();
}

void write_cells(const std::filesystem::path& path, const Path& found, const detail::Extent& extent,
                 const Transform* place, bool with_yaw) {
  if (names_a_line(path)) {
    extent.expect_flat("a line in GeoJSON");
    return write_line(path, found, place);
  }
  const bool placed = detail::is_placed(place);
  const std::vector<double> yaws =
      placed && with_yaw ? detail::yaws_along(found.cells, *place) : std::vector<double>();
  CsvWriter csv(path);
  add_cell_names(csv, extent);
  if (placed) {
    csv.add("world_x");
    csv.add("world_y");
    if (with_yaw) csv.add("yaw");
  }
  csv.end_row();
  for (std::size_t i = 0; i < found.cells.size(); ++i) {
    const Cell cell = found.cells[i];
    add_cell(csv, extent, cell);
    if (placed) {
      const WorldPoint point =
          place->to_world(static_cast<double>(cell.row), static_cast<double>(cell.col));
      csv.add(point.x);
      csv.add(point.y);
    }
    yaws.empty() ? csv.end_row() : csv.row(yaws[i]);
  }
  csv.commit();
}

}  // namespace

bool names_a_line(const std::filesystem::path& path) { return extension_of(path) == ".geojson"; }

void write_path(const std::filesystem::path& path, const Path& found, const detail::Extent& extent,
                const Transform* place) {
  write_cells(path, found, extent, place, false);
}

}  // namespace io

void write_table(const std::filesystem::path& path, const Path& found, const GridView& grid) {
  io::write_path(path, found, detail::extent_of(grid), grid.transform());
}

void write_table(const std::filesystem::path& path, const Waypoints& points, const GridView& grid) {
  io::write_cells(
      path, {.length = points.length, .world_length = points.world_length, .cells = points.cells},
      detail::extent_of(grid), grid.transform(), true);
}

}  // namespace bitgrid
