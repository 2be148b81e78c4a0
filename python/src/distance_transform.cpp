#include "bitgrid/distance_transform.hpp"

#include "binding.hpp"

namespace bitgrid::python {
namespace {

// The distances, and the notes on them.
nb::tuple distance_transform_of(const View& view, int threads, nb::handle progress) {
  const DistanceTransformOptions options{threads, progress_for(progress)};
  return nb::make_tuple(
      image_of<float>(without_gil([&] { return distance_transform(view.grid, options); }),
                      view.grid),
      notes_to_list(detail::notes_on_distance_transform(view.grid)));
}

}  // namespace

void bind_distance_transform(nb::module_& module) {
  using namespace nb::literals;
  module.def("distance_transform", distance_transform_of, "view"_a, "threads"_a,
             "progress"_a.none());
}

}  // namespace bitgrid::python
