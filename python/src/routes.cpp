#include "binding.hpp"

namespace bitgrid::python {
namespace {

void make_route_options(RouteOptions* self, int moves, bool cut_corners, int direction,
                        const View* sources, const View* targets, int threads,
                        nb::handle progress) {
  new (self) RouteOptions{
      static_cast<Moves>(moves), cut_corners, static_cast<Direction>(direction), {}, {}, threads,
      progress_for(progress)};
  if (sources != nullptr) self->sources = sources->grid;
  if (targets != nullptr) self->targets = targets->grid;
}

// In the order of the Python class's fields.
nb::tuple fields_of(Routes found, const Extent& extent) {
  nb::list routes;
  for (auto& route : found.routes) routes.append(cells_to_array(std::move(route), extent));
  return nb::make_tuple(found.count, routes, cells_to_array(std::move(found.cut), extent),
                        array_of(std::move(found.throat)), found.throats, found.world_width,
                        found.internal.world_area);
}

}  // namespace

Routes routes_from(const nb::dict& fields, const Extent& extent) {
  Routes found{.cut = copied(nb::cast<CellArray>(fields["cut"]), extent)};
  for (const nb::handle route : fields["routes"])
    found.routes.push_back(copied(nb::cast<CellArray>(route), extent));
  found.throat = nb::cast<std::vector<std::int64_t>>(fields["throat"].attr("tolist")());
  return found;
}

void bind_routes(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<RouteOptions>(module, "RouteOptions")
      .def("__init__", make_route_options, "moves"_a, "cut_corners"_a, "direction"_a,
           "sources"_a.none(), "targets"_a.none(), "threads"_a, "progress"_a.none(),
           nb::keep_alive<1, 5>(), nb::keep_alive<1, 6>(), nb::keep_alive<1, 8>());

  const nb::call_guard<nb::gil_scoped_release> released;
  module
      .def(
          "count_routes",
          [](const View& view, const RouteOptions& options) {
            return count_routes(view.grid, options);
          },
          released)
      .def(
          "greedy_routes",
          [](const View& view) { return textbook::count_routes(view.grid, progress_for()); },
          released)
      .def("notes_on_routes",
           [](const RouteOptions& options) { return notes_to_list(notes_on(options)); })
      .def("find_routes", [](const View& view, const RouteOptions& options) {
        return fields_of(without_gil([&] { return find_routes(view.grid, options); }),
                         extent_of(view.grid));
      });
}

}  // namespace bitgrid::python
