#include "binding.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

void make_blob_options(BlobOptions* self, int connectivity, int threads, nb::handle progress,
                       bool fill_holes, bool clear_border, std::optional<std::int64_t> min_area,
                       std::optional<std::int64_t> max_area, std::optional<double> world_min_area,
                       std::optional<double> world_max_area, std::optional<std::int64_t> largest) {
  new (self) BlobOptions{static_cast<Connectivity>(connectivity),
                         fill_holes,
                         clear_border,
                         min_area,
                         max_area,
                         world_min_area,
                         world_max_area,
                         largest,
                         threads,
                         progress_for(progress)};
}

// `like` is an array of the labels' type.
nb::tuple new_labels(const View& view, const BlobOptions& options, nb::handle like) {
  nb::tuple result;
  with_type(HeldArray(like).view.type, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      Labels<T> found = without_gil([&] { return label<T>(view.grid, options); });
      result = nb::make_tuple(image_of<T>(std::move(found.labels), view.grid), found.count);
    }
  });
  return result;
}

nb::dict measure_blobs(const View& view, const BlobOptions& options,
                       const std::vector<std::string>& features, const View* intensity) {
  Measurements measurements;
  for (const std::string& name : features)
    std::ranges::copy(features_named(name), std::back_inserter(measurements.features));
  if (intensity != nullptr) measurements.intensity = intensity->array->view;
  return table_to_dict(without_gil([&] { return measure(view.grid, options, measurements); }));
}

}  // namespace

void bind_blobs(nb::module_& module) {
  nb::class_<BlobOptions>(module, "BlobOptions")
      .def("__init__", make_blob_options, "connectivity"_a, "threads"_a, "progress"_a.none(),
           "fill_holes"_a = false, "clear_border"_a = false, "min_area"_a = nb::none(),
           "max_area"_a = nb::none(), "world_min_area"_a = nb::none(),
           "world_max_area"_a = nb::none(), "largest"_a = nb::none(), nb::keep_alive<1, 4>());

  const nb::call_guard<nb::gil_scoped_release> released;
  module.def("label", new_labels)
      .def(
          "label_into",
          [](const View& view, const BlobOptions& options, const View& out) {
            return detail::paint_labels(view.grid, out.array->view, false, options);
          },
          released)
      .def("notes_on_blobs",
           [](const View& view, BlobOptions options) {
             options.progress = progress_for();
             return notes_to_list(without_gil([&] { return notes_on(Blobs(view.grid, options)); }));
           })
      .def("measure", measure_blobs, "view"_a, "options"_a, "features"_a, "intensity"_a.none())
      .def(
          "count_blobs",
          [](const View& view, const BlobOptions& options) {
            return count_blobs(view.grid, options);
          },
          released)
      .def(
          "filter_blobs",
          [](const View& view, const BlobOptions& options) {
            return filter_blobs(view.grid, options);
          },
          released)
      .def(
          "blob_area",
          [](const View& view, Pair cell, const BlobOptions& options, bool classic) {
            return (classic ? textbook::blob_area : blob_area)(view.grid, {cell.first, cell.second},
                                                               options);
          },
          released);
}

}  // namespace bitgrid::python
