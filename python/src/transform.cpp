#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include "binding.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

// Applies `convert` to two numbers, or to two arrays as NumPy broadcasts them.
template <class Convert>
nb::object pairwise(nb::handle first, nb::handle second, const Convert& convert) {
  const auto is_number = [](nb::handle given) { return !PySequence_Check(given.ptr()); };
  if (is_number(first) && is_number(second)) {
    double a = 0;
    double b = 0;
    if (!nb::try_cast(first, a) || !nb::try_cast(second, b))
      throw nb::type_error("give two numbers, or two arrays of them");
    return nb::cast(convert(a, b));
  }
  const nb::module_ numpy = nb::module_::import_("numpy");
  const nb::object both = numpy.attr("broadcast_arrays")(first, second);
  const auto flat = [&](int i) {
    return nb::cast<Reals>(numpy.attr("array")(both[i], "f8", "order"_a = "C"));
  };
  const Reals a = flat(0);
  const Reals b = flat(1);
  using Result = typename decltype(convert(0, 0))::first_type;
  std::array<Buffer<Result>, 2> results{Buffer<Result>(a.size()), Buffer<Result>(a.size())};
  for (std::size_t i = 0; i < a.size(); ++i)
    std::tie(results[0][i], results[1][i]) = convert(a.data()[i], b.data()[i]);
  const auto shaped = [&](int i) {
    nb::object array = array_of(std::move(results[i])).attr("reshape")(both[0].attr("shape"));
    return a.ndim() == 0 ? array.attr("item")() : array;
  };
  return nb::make_tuple(shaped(0), shaped(1));
}

nb::object to_world(const Transform& self, nb::handle rows, nb::handle cols) {
  return pairwise(rows, cols, [&](double row, double col) {
    const WorldPoint point = self.to_world(row, col);
    return std::pair(point.x, point.y);
  });
}

nb::object to_cell(const Transform& self, nb::handle xs, nb::handle ys) {
  return pairwise(xs, ys, [&](double x, double y) {
    const Cell cell = self.to_cell({x, y});
    return Pair(cell.row, cell.col);
  });
}

}  // namespace

void bind_transform(nb::module_& module) {
  using Tags =
      std::tuple<std::vector<std::uint16_t>, std::vector<double>, nb::bytes, std::optional<double>>;
  using State = std::tuple<std::array<double, 6>, bool, bool, std::string, std::optional<Tags>>;
  // Pickles of version 1 have only the five values of State. A system and a depth follow.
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
      .def_prop_ro(
          "cell_depth",
          [](const Transform& self) {
            return self.cell_depth > 0 ? std::optional(self.cell_depth) : std::nullopt;
          },
          "From one plane of a volume to the next; None for a 2D grid.")
      .def("to_world", to_world, "row"_a, "col"_a,
           "The (x, y) of a cell's centre. Arrays give arrays.")
      .def("to_cell", to_cell, "x"_a, "y"_a,
           "The (row, col) that holds a point. It may lie outside the grid. Arrays give arrays.")
      .def(
          "__repr__",
          [](nb::handle self) {
            const bool is_deep = nb::cast<const Transform&>(self).cell_depth > 0;
            return nb::str(is_deep
                               ? "<Transform of cells {0.cell_depth} deep, {0.cell_height} high "
                                 "and {0.cell_width} wide, unit={0.unit!r}>"
                               : "<Transform {0.coefficients}, unit={0.unit!r}, placed={0.placed}>")
                .format(self);
          })
      .def("__getstate__",
           [](const Transform& self) {
             std::optional<Tags> tags;
             if (const auto& own = self.geo_tags)
               tags.emplace(own->keys, own->doubles, bytes_of(own->text), own->nodata);
             const auto& [name, semi_major, flattening, degrees_per_unit] = self.internal;
             return nb::make_tuple(self.coefficients, self.placed, self.degrees, self.unit, tags,
                                   System(name, semi_major, flattening, degrees_per_unit),
                                   self.cell_depth);
           })
      .def("__setstate__", [](Transform* self, const nb::tuple& state) {
        const auto [coefficients, placed, degrees, unit, tags] =
            nb::cast<State>(nb::handle(state)[nb::slice(5)]);
        new (self) Transform{coefficients, placed, degrees, unit};
        if (state.size() > 5) {
          const auto [name, semi_major, flattening, degrees_per_unit] = nb::cast<System>(state[5]);
          self->internal = {name, semi_major, flattening, degrees_per_unit};
        }
        if (state.size() > 6) self->cell_depth = nb::cast<double>(state[6]);
        if (tags)
          self->geo_tags = {std::get<0>(*tags), std::get<1>(*tags), string_in(std::get<2>(*tags)),
                            std::get<3>(*tags)};
      });
  module.def("placed_by", [](const std::array<double, 6>& coefficients) {
    return Transform{.coefficients = coefficients, .placed = true};
  });
}

}  // namespace bitgrid::python
