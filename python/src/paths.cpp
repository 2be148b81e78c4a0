#include "bitgrid/detail/paths.hpp"
#include "binding.hpp"
#include "bitgrid/detail/maps.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

Reason reason_named(const std::optional<std::string>& name) {
  using enum Reason;
  for (const Reason reason : {start_blocked, goal_blocked, disconnected, too_costly}) {
    if (name == to_string(reason)) return reason;
  }
  return none;
}

// In the order of the Python class's fields.
nb::tuple fields_of(Path path, const Extent& extent = {}) {
  const auto numbers = [&](const std::optional<Cell>& cell) -> nb::object {
    if (!cell) return nb::none();
    const auto [plane, row, col] = extent.voxel(*cell);
    return extent.is_volume ? nb::make_tuple(plane, row, col) : nb::make_tuple(row, col);
  };
  const nb::object reason = path ? nb::none() : nb::cast(std::string(to_string(path.reason)));
  return nb::make_tuple(
      nb::make_tuple(path.found, reason, path.length, cells_to_array(std::move(path.cells), extent),
                     path.world_length, numbers(path.nearest_open), path.max_radius,
                     path.world_max_radius, numbers(path.gap)),
      path.geodesic_tortuosity, path.cost);
}

// The search's own progress is over.
Waypoints waypoints_of(const nb::dict& fields, const View& view, PathOptions options) {
  const Path path = path_from(fields, extent_of(view.grid));
  options.progress = progress_for();
  return without_gil([&] { return waypoints(path, view.grid, options); });
}

void bind_finder(nb::module_& module) {
  nb::class_<PathFinder>(module, "PathFinder")
      .def("__init__",
           [](PathFinder* self, const View& view, const PathOptions& options) {
             new (self) PathFinder(without_gil([&] { return PathFinder(view.grid, options); }));
           })
      .def("prepare", &PathFinder::prepare, nb::call_guard<nb::gil_scoped_release>())
      .def("find",
           [](const PathFinder& self, const End& start, const End& goal) {
             return fields_of(without_gil([&] { return self.find(start, goal); }));
           })
      .def("lengths", [](const PathFinder& self, const CellArray& starts, const CellArray& goals) {
        return array_of(
            without_gil([&] { return self.lengths(cells_in(starts), cells_in(goals)); }));
      });
}

void bind_path_options(nb::module_& module) {
  nb::class_<PathOptions>(module, "PathOptions")
      .def(
          "__init__",
          [](PathOptions* self, int moves, bool cut_corners, double radius, double world_radius,
             int threads, nb::handle progress, bool widest) {
            new (self)
                PathOptions{static_cast<Moves>(moves), cut_corners, radius, world_radius, threads,
                            progress_for(progress),    widest};
          },
          "moves"_a, "cut_corners"_a, "radius"_a, "world_radius"_a, "threads"_a,
          "progress"_a.none(), "widest"_a, nb::keep_alive<1, 7>())
      .def(
          "take_costs",
          [](PathOptions& self, const View& values) { self.cost = {.values = values.grid}; },
          nb::keep_alive<1, 2>())
      .def("take_own_costs",
           [](PathOptions& self, const View& view, const std::string& spec) {
             self.cost.emplace();
             if (spec != "values") self.cost->table = io::cost_table(spec, view.grid);
           })
      .def_rw("max_cost", &PathOptions::max_cost)
      .def_rw("clearance", &PathOptions::clearance)
      .def_rw("world_clearance", &PathOptions::world_clearance);
}

}  // namespace

Path path_from(const nb::dict& fields, const Extent& extent) {
  const auto cell = [&](const char* name) {
    const auto numbers = nb::cast<std::optional<Numbers>>(fields[name]);
    return numbers ? std::optional(extent.cell_of(*numbers, name)) : std::nullopt;
  };
  const auto real = [&](const char* name) {
    return fields.contains(name) ? nb::cast<std::optional<double>>(fields[name]) : std::nullopt;
  };
  return {.found = nb::cast<bool>(fields["found"]),
          .reason = reason_named(nb::cast<std::optional<std::string>>(fields["reason"])),
          .length = nb::cast<double>(fields["length"]),
          .world_length = real("world_length"),
          .cells = copied(nb::cast<CellArray>(fields["cells"]), extent),
          .nearest_open = cell("nearest_open"),
          .max_radius = real("max_radius"),
          .world_max_radius = real("world_max_radius"),
          .gap = cell("gap"),
          .cost = real("cost")};
}

void bind_paths(nb::module_& module) {
  nb::class_<End>(module, "End")
      .def("__init__",
           [](End* self, const Numbers& cell, const Numbers& shape, const std::string& what) {
             new (self) End(extent_from(shape).cell_inside(cell, what));
           })
      .def("__init__", [](End* self, int side) { new (self) End(static_cast<Side>(side)); })
      .def("__init__", [](End* self, const CellArray& cells, const Numbers& shape) {
        new (self) End(copied(cells, extent_from(shape)));
      });

  bind_path_options(module);
  bind_finder(module);
  module
      .def("default_ends",
           [](const View& view) {
             Ends ends = default_ends(view.grid);
             return std::pair(std::move(ends.start), std::move(ends.goal));
           })
      .def("notes_on_path", [](const nb::dict& fields, const View& view, const End& start,
                               const End& goal, const PathOptions& options) {
        const Path path = path_from(fields, extent_of(view.grid));
        return notes_to_list(
            without_gil([&] { return notes_on(path, view.grid, start, goal, options); }));
      });
  module
      .def("find_path",
           [](const View& view, const End& start, const End& goal, const PathOptions& options) {
             return fields_of(
                 without_gil([&] { return find_path(view.grid, start, goal, options); }),
                 extent_of(view.grid));
           })
      .def("centre_of",
           [](const View& view, const PathOptions& options, bool of_maze) {
             return End(without_gil([&] {
               return of_maze ? centre_of_maze(view.grid, options) : centre_of(view.grid, options);
             }));
           })
      .def("waypoints",
           [](const nb::dict& fields, const View& view, const PathOptions& options) {
             return cells_to_array(waypoints_of(fields, view, options).cells);
           })
      .def("write_waypoints",
           [](const nb::bytes& name, const nb::dict& fields, const View& view,
              const PathOptions& options) {
             write_table(string_in(name), waypoints_of(fields, view, options), view.grid);
           })
      .def("yaws",
           [](const CellArray& cells, const Transform& world) {
             return array_of(detail::yaws_along(cells_in(cells), world));
           })
      .def("solve_maze",
           [](const View& view, const End& start, const End& goal, const PathOptions& options) {
             textbook::MarkedPath path =
                 without_gil([&] { return textbook::solve_maze(view.grid, start, goal, options); });
             const nb::object marks = image_of<std::uint8_t>(std::move(path.marks), view.grid);
             return nb::make_tuple(fields_of(std::move(path)), marks);
           })
      .def("distances",
           [](const View& view, const End& sources, const PathOptions& options) {
             return image_of<double>(
                 without_gil([&] { return distances(view.grid, sources, options); }), view.grid);
           })
      .def(
          "find_maze",
          [](const View& view, const std::optional<End>& start, const std::optional<End>& goal,
             const PathOptions& options) {
            Maze maze = without_gil([&] { return find_maze(view.grid, start, goal, options); });
            return nb::make_tuple(std::move(maze.inside), cells_to_array(maze.start.cells),
                                  cells_to_array(maze.goal.cells), notes_to_list(maze.notes));
          },
          "view"_a, "start"_a.none(), "goal"_a.none(), "options"_a);
}

}  // namespace bitgrid::python
