#include "binding.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

DrawOptions stoppable() { return {.progress = progress_for()}; }

// `found` has the fields of a Path of the Python package.
Picture picture_of_path(const View& view, const End& start, const End& goal, const nb::dict& found,
                        const PathOptions& options, const View* image,
                        const std::optional<CellArray>& waypoints) {
  DrawOptions under = stoppable();
  if (waypoints) under.waypoints = copied(*waypoints);
  under.cost = options.cost;
  if (image != nullptr) under.image = image->grid;
  const Path path = path_from(found, extent_of(view.grid));
  if (!found.contains("marks"))
    return without_gil([&] { return draw_path(view.grid, start, goal, path, under); });
  const auto marks = nb::cast<nb::ndarray<const std::uint8_t, nb::c_contig>>(found["marks"]);
  const auto* first = reinterpret_cast<const textbook::Mark*>(marks.data());
  return draw_path(view.grid, start, goal,
                   textbook::MarkedPath{path, {first, first + marks.size()}}, under);
}

Picture picture_of_routes(const View& view, const nb::dict& fields) {
  const Routes found = routes_from(fields, extent_of(view.grid));
  return without_gil([&] { return draw_routes(view.grid, found, stoppable()); });
}

}  // namespace

void bind_pictures(nb::module_& module) {
  nb::class_<Picture>(module, "Picture")
      .def("png", [](const Picture& self) { return bytes_of(self.png()); })
      .def("save", [](const Picture& self, const nb::bytes& name) { self.save(string_in(name)); });

  const nb::call_guard<nb::gil_scoped_release> released;
  module
      .def("draw_path", picture_of_path, "view"_a, "start"_a, "goal"_a, "path"_a, "options"_a,
           "image"_a.none(), "waypoints"_a.none())
      .def(
          "draw_openings",
          [](const View& view, const CellArray& openings, const View* image) {
            DrawOptions under = stoppable();
            under.numbered = copied(openings);
            if (image != nullptr) under.image = image->grid;
            return without_gil([&] { return draw_grid(view.grid, under); });
          },
          "view"_a, "openings"_a, "image"_a.none())
      .def("draw_routes", picture_of_routes)
      .def(
          "draw_grid", [](const View& view) { return draw_grid(view.grid, stoppable()); }, released)
      .def(
          "draw_blobs",
          [](const View& view, const BlobOptions& options, const View* image) {
            BlobOptions quiet = options;
            quiet.progress = progress_for();
            DrawOptions under = stoppable();
            if (image != nullptr) under.image = image->grid;
            return draw_blobs(Blobs(view.grid, quiet), under);
          },
          "view"_a, "options"_a, "image"_a = nb::none(), released)
      .def(
          "draw_quadtree",
          [](const View& view, const QuadtreeOptions& limits) {
            return draw_quadtree(view.grid, limits, stoppable());
          },
          released)
      .def("explain_maze",
           [](const View& view, const End& start, const End& goal) {
             return textbook::explain_maze(view.grid, start, goal);
           })
      .def(
          "explain_blobs",
          [](const View& view, const std::optional<Numbers>& cell, int connectivity) {
            const auto at = cell ? std::optional(extent_of(view.grid).cell_of(*cell, "the cell"))
                                 : std::nullopt;
            return textbook::explain_blobs(view.grid, at, static_cast<Connectivity>(connectivity));
          },
          "view"_a, "cell"_a.none(), "connectivity"_a)
      .def("explain_quadtree",
           [](const View& view, int method) {
             return textbook::explain_quadtree(view.grid, static_cast<textbook::Method>(method));
           })
      .def("explain_routes", [](const View& view) { return textbook::explain_routes(view.grid); });
}

}  // namespace bitgrid::python
