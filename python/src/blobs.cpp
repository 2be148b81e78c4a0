#include "binding.hpp"
#include "bitgrid/detail/outlines.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/volume_blobs.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

using Count = std::optional<std::int64_t>;
using Size = std::optional<double>;

void make_blob_options(BlobOptions* self, int connectivity, int threads, nb::handle progress,
                       int by, const Numbers& shape, bool fill_holes, bool clear_border,
                       Count min_area, Count max_area, Size world_min_area, Size world_max_area,
                       Count largest, const std::vector<End>& touching, Count min_volume,
                       Count max_volume, Size world_min_volume, Size world_max_volume,
                       const std::vector<std::string>& wrap, bool split, Size split_depth) {
  const Extent extent = extent_from(shape);
  BlobOptions options{static_cast<Connectivity>(connectivity),
                      fill_holes,
                      clear_border,
                      min_area,
                      max_area,
                      world_min_area,
                      world_max_area,
                      largest,
                      threads,
                      progress_for(progress),
                      static_cast<By>(by),
                      touching};
  options.split = split;
  options.split_depth = split_depth;
  for (const std::string& axis : wrap) detail::add_wrap(options.wrap, axis);
  detail::take_limits(options,
                      {.min_volume = min_volume,
                       .max_volume = max_volume,
                       .world_min_volume = world_min_volume,
                       .world_max_volume = world_max_volume},
                      extent);
  detail::check_blob_options(options, extent);
  new (self) BlobOptions(std::move(options));
}

template <class T>
nb::tuple labels_in_fortran_order(const GridView& grid, const BlobOptions& options) {
  const auto [planes, rows, cols, is_volume] = extent_of(grid);
  Buffer<T> labels(planes * rows * cols);
  const auto size = static_cast<std::int64_t>(sizeof(T));
  const ArrayView out =
      VolumeAccess::stacked(VolumeArray{labels.data(), value_type_of<T>(), planes, rows, cols, size,
                                        planes * size, planes * rows * size});
  const std::int64_t count =
      without_gil([&] { return detail::paint_labels(grid, out, true, options); });
  const nb::object flat = array_of(std::move(labels));
  return nb::make_tuple(flat.attr("reshape")(cols, rows, planes).attr("T"), count);
}

// `like` is an array of the labels' type.
nb::tuple new_labels(const View& view, const BlobOptions& options, nb::handle like) {
  nb::tuple result;
  with_type(HeldArray(like).view.type, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      if (detail::labels_in_fortran_order(view.grid, options)) {
        result = labels_in_fortran_order<T>(view.grid, options);
        return;
      }
      Labels<T> found = without_gil([&] { return label<T>(view.grid, options); });
      result = nb::make_tuple(image_of<T>(std::move(found.labels), view.grid), found.count);
    }
  });
  return result;
}

void make_measurements(Measurements* self, const std::vector<std::string>& features,
                       const nb::dict& intensities, const View* within,
                       const BlobOptions& options) {
  Measurements wanted;
  for (const std::string& name : features)
    std::ranges::copy(features_named(name, options.connectivity),
                      std::back_inserter(wanted.features));
  for (const auto& [name, image] : intensities)
    wanted.intensities.push_back({nb::cast<std::string>(name), nb::cast<const View&>(image).grid});
  if (within != nullptr) wanted.within = within->grid;
  new (self) Measurements(std::move(wanted));
}

// The table, and the list of WKB.
nb::tuple outlines_of(const View& view, const BlobOptions& options) {
  Outlines outlines = without_gil([&] { return Outlines(view.grid, options); });
  nb::list all;
  const std::function<char*(std::size_t)> room = [&](std::size_t size) {
    const nb::object bytes =
        nb::steal(PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(size)));
    if (!bytes) throw nb::python_error();
    all.append(bytes);
    return PyBytes_AS_STRING(bytes.ptr());
  };
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    OutlinesAccess::write_wkb(outlines, i, room);
    if (i % 256 == 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  return nb::make_tuple(table_to_dict(OutlinesAccess::take_table(std::move(outlines))), all);
}

void bind_blob_options(nb::module_& module) {
  nb::class_<BlobOptions>(module, "BlobOptions")
      .def("__init__", make_blob_options, "connectivity"_a, "threads"_a, "progress"_a.none(),
           "by"_a, "shape"_a, "fill_holes"_a = false, "clear_border"_a = false,
           "min_area"_a = nb::none(), "max_area"_a = nb::none(), "world_min_area"_a = nb::none(),
           "world_max_area"_a = nb::none(), "largest"_a = nb::none(), "touching"_a = nb::list(),
           "min_volume"_a = nb::none(), "max_volume"_a = nb::none(),
           "world_min_volume"_a = nb::none(), "world_max_volume"_a = nb::none(),
           "wrap"_a = nb::list(), "split"_a = false, "split_depth"_a = nb::none(),
           nb::keep_alive<1, 4>());

  nb::class_<Measurements>(module, "Measurements")
      .def("__init__", make_measurements, "features"_a, "intensities"_a, "within"_a.none(),
           "options"_a, nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>());
}

}  // namespace

void bind_blobs(nb::module_& module) {
  bind_blob_options(module);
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
      .def("measure",
           [](const View& view, const BlobOptions& options, const Measurements& wanted) {
             return table_to_dict(without_gil([&] { return measure(view.grid, options, wanted); }));
           })
      .def("notes_on_images",
           [](const View& view, const Measurements& wanted) {
             return notes_to_list(notes_on(view.grid, wanted));
           })
      .def("outlines", outlines_of)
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
          [](const View& view, const Numbers& cell, const BlobOptions& options, bool classic) {
            const Cell at = extent_of(view.grid).cell_of(cell, "the cell");
            return (classic ? textbook::blob_area : blob_area)(view.grid, at, options);
          },
          released);
}

}  // namespace bitgrid::python
