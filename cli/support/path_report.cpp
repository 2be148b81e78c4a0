#include "support/path_report.hpp"

#include <cmath>

namespace bitgrid::cli {
namespace {

WorldPoint in_world(const GridView& grid, Cell cell) {
  return grid.transform()->to_world(static_cast<double>(cell.row), static_cast<double>(cell.col));
}

std::string place_of(const GridView& grid, Cell cell) {
  if (!detail::is_placed(grid.transform())) return detail::extent_of(grid).text_of(cell);
  const WorldPoint point = in_world(grid, cell);
  return fmt::format("{} (world {},{})", to_text(cell), rounded(point.x), rounded(point.y));
}

std::vector<std::string> marks_of(const textbook::MarkedPath& path, std::int64_t cols) {
  std::vector<std::string> rows;
  for (std::int64_t i = 0; i < std::ssize(path.marks); ++i) {
    if (i % cols == 0) rows.emplace_back();
    rows.back() += static_cast<char>('0' + static_cast<int>(path.marks[i]));
  }
  return rows;
}

// Never rounded up, so that the radius as printed passes.
std::string rounded_down(double radius) {
  const std::string near = rounded(radius);
  return std::stod(near) <= radius * (1 + 1e-10) ? near : rounded(radius * (1 - 6e-6));
}

std::string failure_in_words(const GridView& grid, const Path& path, const PathOptions& search) {
  if (path.reason == Reason::too_costly)
    return fmt::format("None costs {} or less.\n", rounded(search.max_cost));
  const bool with_radius = search.radius > 0 || search.world_radius > 0;
  const char* closed = with_radius ? "is closed, or too near a wall" : "is closed";
  std::string text = "The start and the goal are not connected.";
  if (path.reason != Reason::disconnected)
    text =
        fmt::format("The {} {}.", path.reason == Reason::start_blocked ? "start" : "goal", closed);
  if (path.nearest_open)
    text += fmt::format(" The nearest open cell is {}.", place_of(grid, *path.nearest_open));
  return text + '\n';
}

// With oblong cells, only the radius in the search's own unit is the largest.
std::string radius_in_words(const GridView& grid, const Path& path, const PathOptions& search) {
  std::string cells = rounded_down(path.max_radius.value_or(0)) + " cells";
  if (!path.world_max_radius) return cells;
  std::string world = rounded_down(*path.world_max_radius) + unit_of(grid);
  const Transform& sizes = *grid.transform();
  const auto is_as_wide = [&](double side) {
    return std::abs(side / sizes.cell_width() - 1) < 1e-6;
  };
  if (is_as_wide(sizes.cell_height()) && (!grid.internal.volume || is_as_wide(sizes.cell_depth)))
    return fmt::format("{} ({})", cells, world);
  return search.radius > 0 ? std::move(cells) : std::move(world);
}

void describe_widest(Answer& answer, const GridView& grid, const Path& path,
                     const PathOptions& search) {
  if (!path.max_radius || !path.gap) return;
  answer.json["max_radius"] = *path.max_radius;
  io::add_if_known(answer.json, "world_max_radius", path.world_max_radius);
  answer.json["gap"] = io::json_of(*path.gap, detail::extent_of(grid));
  if (detail::is_placed(grid.transform())) {
    const WorldPoint gap = in_world(grid, *path.gap);
    answer.json["world_gap"] = std::vector{gap.x, gap.y};
  }
  answer.summary +=
      fmt::format("The largest radius that passes is {}; the tightest gap is at {}.\n",
                  radius_in_words(grid, path, search), place_of(grid, *path.gap));
}

std::string length_in_words(const GridView& grid, double cells, std::optional<double> world) {
  return rounded(cells) + (world ? fmt::format(" ({}{})", rounded(*world), unit_of(grid)) : "");
}

std::string coloured(char symbol) {
  const char* code = symbol == '#' || symbol == '.' ? "2" : (symbol == 'x' ? "36" : "1;33");
  return prints_in_colour() ? fmt::format("\x1b[{}m{}\x1b[0m", code, symbol)
                            : std::string(1, symbol);
}

}  // namespace

void describe_path(Answer& answer, const GridView& grid, const Ends& ends,
                   const textbook::MarkedPath& path, const PathOptions& search,
                   const std::string& rules) {
  const detail::Extent extent = detail::extent_of(grid);
  answer.json["found"] = path.found;
  if (path) {
    answer.json["length"] = path.length;
    io::add_if_known(answer.json, "world_length", path.world_length);
    answer.json["cells"] = io::long_list(path.cells, extent);
    io::add_if_known(answer.json, "cost", path.cost);
    const std::string cost = path.cost ? fmt::format("cost {}, ", rounded(*path.cost)) : "";
    answer.summary +=
        fmt::format("Path from {} to {} ({}): {}length {}, {}\n",
                    extent.text_of(path.cells.front()), extent.text_of(path.cells.back()), rules,
                    cost, length_in_words(grid, path.length, path.world_length),
                    counted(std::ssize(path.cells), "cell"));
    io::add_if_known(answer.json, "geodesic_tortuosity", path.geodesic_tortuosity);
    if (path.geodesic_tortuosity)
      answer.summary +=
          fmt::format("Geodesic tortuosity: {}\n", rounded(*path.geodesic_tortuosity));
  } else {
    answer.json["reason"] = to_string(path.reason);
    if (path.nearest_open) answer.json["nearest_open"] = io::json_of(*path.nearest_open, extent);
    answer.summary +=
        fmt::format("No path from {} to {} ({}).\n{}", to_text(ends.start, grid),
                    to_text(ends.goal, grid), rules, failure_in_words(grid, path, search));
  }
  describe_widest(answer, grid, path, search);
  if (!path.marks.empty()) answer.json["marks"] = marks_of(path, grid.cols());
}

void describe_waypoints(Answer& answer, const GridView& grid, const Waypoints& points) {
  if (points.cells.empty()) return;
  answer.json["waypoint_length"] = points.length;
  io::add_if_known(answer.json, "world_waypoint_length", points.world_length);
  answer.summary += fmt::format("Pulled taut: length {}, {}\n",
                                length_in_words(grid, points.length, points.world_length),
                                counted(std::ssize(points.cells), "waypoint"));
}

std::string sketch(const Map& map, const textbook::MarkedPath& path) {
  const Grid& grid = map.grid;
  if (grid.rows() > 100 || grid.cols() > 100) return "";
  std::vector<std::string> rows(grid.rows(), std::string(grid.cols(), '#'));
  for (std::int64_t i = 0; i < grid.rows() * grid.cols(); ++i) {
    if (grid.at({i / grid.cols(), i % grid.cols()})) rows[i / grid.cols()][i % grid.cols()] = '.';
  }
  for (const Cell cell : map.internal.unselected_markers) rows[cell.row][cell.col] = '.';
  for (std::int64_t i = 0; i < std::ssize(path.marks); ++i) {
    if (path.marks[i] == textbook::Mark::dead_end) rows[i / grid.cols()][i % grid.cols()] = 'x';
  }
  for (const Cell cell : path.cells) {
    rows[cell.row][cell.col] =
        cell == path.cells.front() ? 'S' : (cell == path.cells.back() ? 'E' : '*');
  }
  const bool narrow = grid.cols() <= 25;
  const std::vector<std::string> marks = marks_of(path, grid.cols());
  std::string text;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    text += '\n';
    for (const char& symbol : rows[r])
      text += (narrow && &symbol != rows[r].data() ? " " : "") + coloured(symbol);
    if (narrow && !marks.empty()) text += "    " + marks[r];
  }
  if (narrow && !marks.empty())
    text += "\n\nThe marks are 0 unvisited, 1 wall, 2 dead end and 3 path.";
  return text + '\n';
}

}  // namespace bitgrid::cli
