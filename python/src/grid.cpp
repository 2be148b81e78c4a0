#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include "binding.hpp"
#include "bitgrid/detail/packing.hpp"
#include "bitgrid/generate.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

// Tells the library what a Map of the Python package knows of its file.
void describe_view(View& view, std::string selection, const std::vector<Pair>& starts,
                   const std::vector<Pair>& goals, bool is_picture,
                   const std::vector<Pair>& unselected_markers, std::string select, bool inverted) {
  const auto details = std::make_shared<Map>();
  details->selection = std::move(selection);
  for (const auto& [row, col] : starts) details->markers.start.push_back({row, col});
  for (const auto& [row, col] : goals) details->markers.goal.push_back({row, col});
  for (const auto& [row, col] : unselected_markers)
    details->internal.unselected_markers.push_back({row, col});
  details->internal.is_picture = is_picture;
  details->internal.select = std::move(select);
  details->internal.inverted = inverted;
  view.grid.internal = {details, details.get()};
}

void bind_transform(nb::module_& module) {
  using Tags =
      std::tuple<std::vector<std::uint16_t>, std::vector<double>, nb::bytes, std::optional<double>>;
  using State = std::tuple<std::array<double, 6>, bool, bool, std::string, std::optional<Tags>>;
  // Pickles of version 1 have only the five values of State. A system follows them.
  using System = std::tuple<std::string, double, double, double>;
  nb::class_<Transform>(module, "Transform",
                        "The size of a map's cells, and perhaps their place, in the world.")
      .def_prop_ro(
          "coefficients",
          [](const Transform& self) { return nb::tuple(nb::cast(self.coefficients)); },
          "(a, b, c, d, e, f): a cell's top-left corner is at x = a*col + b*row + c, y = d*col + "
          "e*row + f.")
      .def_ro("placed", &Transform::placed, "False if only the size of cells is known.")
      .def_ro("degrees", &Transform::degrees, "Whether x and y are longitude and latitude.")
      .def_ro("unit", &Transform::unit)
      .def_prop_ro("cell_width", &Transform::cell_width)
      .def_prop_ro("cell_height", &Transform::cell_height)
      .def(
          "to_world",
          [](const Transform& self, double row, double col) {
            const WorldPoint point = self.to_world(row, col);
            return std::pair(point.x, point.y);
          },
          "row"_a, "col"_a, "The (x, y) of a cell's centre.")
      .def(
          "to_cell",
          [](const Transform& self, double x, double y) {
            const Cell cell = self.to_cell({x, y});
            return Pair(cell.row, cell.col);
          },
          "x"_a, "y"_a, "The (row, col) that holds a point. It may lie outside the grid.")
      .def("__repr__",
           [](nb::handle self) {
             return nb::str("<Transform {0.coefficients}, unit={0.unit!r}, placed={0.placed}>")
                 .format(self);
           })
      .def("__getstate__",
           [](const Transform& self) {
             std::optional<Tags> tags;
             if (const auto& own = self.geo_tags)
               tags.emplace(own->keys, own->doubles, nb::bytes(own->text.data(), own->text.size()),
                            own->nodata);
             const auto& [name, semi_major, flattening, degrees_per_unit] = self.internal;
             return nb::make_tuple(self.coefficients, self.placed, self.degrees, self.unit, tags,
                                   System(name, semi_major, flattening, degrees_per_unit));
           })
      .def("__setstate__", [](Transform* self, const nb::tuple& state) {
        const auto [coefficients, placed, degrees, unit, tags] =
            nb::cast<State>(nb::handle(state)[nb::slice(5)]);
        new (self) Transform{coefficients, placed, degrees, unit};
        if (state.size() > 5) {
          const auto [name, semi_major, flattening, degrees_per_unit] = nb::cast<System>(state[5]);
          self->internal = {name, semi_major, flattening, degrees_per_unit};
        }
        if (tags)
          self->geo_tags = {std::get<0>(*tags), std::get<1>(*tags), string_in(std::get<2>(*tags)),
                            std::get<3>(*tags)};
      });
}

}  // namespace

void bind_grid(nb::module_& module) {
  bind_transform(module);

  nb::class_<Grid>(module, "Grid")
      .def(nb::init<std::int64_t, std::int64_t, bool>())
      .def_prop_ro("shape", [](const Grid& self) { return Pair(self.rows(), self.cols()); })
      .def("count", &Grid::count)
      .def("unpack",
           [](const Grid& self) {
             return image_of<bool>(without_gil([&] { return self.unpack(); }), self);
           })
      .def(
          "words",
          [](Grid& self) {
            const auto rows = static_cast<std::size_t>(self.rows());
            static Word nothing = 0;
            Word* first = self.row(0).data();
            return nb::ndarray<nb::numpy, Word>(first == nullptr ? &nothing : first,
                                                {rows, self.row(0).size()}, nb::find(self));
          },
          nb::rv_policy::reference);

  nb::class_<View>(module, "View")
      .def("__init__",
           [](View* self, nb::handle array) {
             const auto held = std::make_shared<HeldArray>(array);
             new (self) View{held, held->view};
           })
      .def(
          "__init__",
          [](View* self, const Grid& grid, const Grid* valid, const Transform* transform) {
            new (self) View{nullptr, {grid, valid, transform}};
          },
          "grid"_a, "valid"_a.none(), "transform"_a.none(), nb::keep_alive<1, 2>(),
          nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>())
      .def("describe", describe_view, "selection"_a, "starts"_a, "goals"_a, "is_picture"_a,
           "unselected_markers"_a, "select"_a = "", "inverted"_a = false)
      .def_prop_ro("shape",
                   [](const View& self) { return Pair(self.grid.rows(), self.grid.cols()); })
      .def_prop_ro(
          "transform",
          [](const View& self) {
            const Transform* own = self.grid.transform();
            return own == nullptr ? std::nullopt : std::optional(*own);
          },
          nb::rv_policy::move)
      .def("valid",
           [](const View& self) {
             const Progress progress = progress_for();
             return without_gil([&] { return detail::valid_cells(self.grid, Work(1, &progress)); });
           })
      .def("pack", [](const View& self, int threads) {
        const Progress progress = progress_for();
        return without_gil([&] { return detail::packed(self.grid, Work(threads, &progress)); });
      });

  module.def("generate", [](int pattern, Pair shape, std::uint64_t seed, double density) {
    const GenerateOptions options{seed, density, progress_for()};
    return without_gil([&] {
      return generate(static_cast<Pattern>(pattern), shape.first, shape.second, options);
    });
  });
}

}  // namespace bitgrid::python
