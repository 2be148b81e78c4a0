#include <nanobind/stl/shared_ptr.h>

#include "binding.hpp"
#include "bitgrid/detail/array_axes.hpp"
#include "bitgrid/detail/file_values.hpp"
#include "bitgrid/detail/packing.hpp"
#include "bitgrid/generate.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

// Tells the library what a Map of the Python package knows of its file.
void describe_view(View& view, std::string selection, const std::vector<Pair>& starts,
                   const std::vector<Pair>& goals, bool is_picture,
                   const std::vector<Pair>& unselected_markers, std::string select, bool inverted,
                   bool by_default, bool has_many_values, bool has_own_rule,
                   const Numbers& array_shape) {
  const auto details = std::make_shared<Map>();
  details->selection = std::move(selection);
  for (const auto& [row, col] : starts) details->markers.start.push_back({row, col});
  for (const auto& [row, col] : goals) details->markers.goal.push_back({row, col});
  for (const auto& [row, col] : unselected_markers)
    details->internal.unselected_markers.push_back({row, col});
  details->internal.is_picture = is_picture;
  details->internal.select = std::move(select);
  details->internal.inverted = inverted;
  details->internal.by_default = by_default;
  details->internal.has_many_values = has_many_values;
  details->internal.has_own_rule = has_own_rule;
  details->internal.array_shape = array_shape;
  view.grid.internal.owner = details;
  view.grid.internal.map = details.get();
}

void take_array(View& view, nb::handle array, const std::optional<std::string>& nodata) {
  view.values = std::make_shared<HeldArray>(array);
  view.grid.internal.values =
      std::make_shared<detail::ArrayValues>(view.values->view, number_from(nodata));
}

void bind_view(nb::module_& module) {
  nb::class_<View>(module, "View")
      .def("__init__",
           [](View* self, nb::handle array) {
             const auto held = std::make_shared<HeldArray>(array);
             new (self) View{held, held->view};
             self->grid.internal.volume = held->volume;
           })
      .def(
          "__init__",
          [](View* self, const Grid& grid, const Grid* valid, const Transform* transform,
             const Numbers& shape) {
            new (self) View{nullptr, {grid, valid, transform}};
            if (shape.size() == 3) self->grid.internal.volume = extent_from(shape);
          },
          "grid"_a, "valid"_a.none(), "transform"_a.none(), "shape"_a, nb::keep_alive<1, 2>(),
          nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>())
      .def("describe", describe_view, "selection"_a, "starts"_a, "goals"_a, "is_picture"_a,
           "unselected_markers"_a, "select"_a = "", "inverted"_a = false, "by_default"_a = false,
           "has_many_values"_a = false, "has_own_rule"_a = false, "array_shape"_a = Numbers())
      .def("take_values",
           [](View& self, const std::shared_ptr<io::FileValues>& values) {
             self.grid.internal.values = values;
           })
      .def("take_values", take_array, "array"_a, "nodata"_a.none())
      .def(
          "take_place",
          [](View& self, const Transform& place) { self.grid.internal.place = &place; },
          nb::keep_alive<1, 2>())
      .def_prop_ro("shape", [](const View& self) { return shape_of(extent_of(self.grid)); })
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
}

}  // namespace

void bind_grid(nb::module_& module) {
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

  bind_view(module);
  module.def("grid_axes",
             [](const Numbers& shape, bool of_bytes, bool as_volume, const std::string& what) {
               return detail::grid_axes(shape, of_bytes, as_volume, what);
             });
  module.def("doubt_on_colours", [](const Numbers& shape) {
    return in_python(detail::doubt_on_colours(extent_from(shape)).value_or(""));
  });
  module.def("generate", [](int pattern, Pair shape, std::uint64_t seed, double density) {
    const GenerateOptions options{seed, density, progress_for()};
    return without_gil([&] {
      return generate(static_cast<Pattern>(pattern), shape.first, shape.second, options);
    });
  });
}

}  // namespace bitgrid::python
