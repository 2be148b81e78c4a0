#include <nanobind/stl/shared_ptr.h>

#include "binding.hpp"
#include "bitgrid/detail/file_values.hpp"
#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/text.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;

void make_file_options(ReadOptions* self, const std::string& select, bool invert,
                       std::optional<std::int64_t> page, std::optional<std::int64_t> channel,
                       std::optional<double> cell_size, const std::string& cell_sizes,
                       std::optional<std::int64_t> max_cells, bool colour_markers, int threads,
                       std::optional<bool> header, std::optional<bool> index,
                       std::optional<std::int64_t> time, const std::string& raw,
                       const std::optional<std::vector<nb::bytes>>& slices, double smooth,
                       double background, int ground) {
  new (self) ReadOptions{select, invert, page, channel, cell_size};
  self->max_cells = max_cells.value_or(self->max_cells);
  self->colour_markers = colour_markers;
  self->threads = threads;
  self->cell_sizes = cell_sizes;
  self->header = header;
  self->index = index;
  self->time = time;
  self->raw = raw;
  self->smooth = smooth;
  self->background = background;
  self->ground = static_cast<GroundShade>(ground);
  self->stack = slices.has_value();
  for (const nb::bytes& slice : slices.value_or(std::vector<nb::bytes>()))
    self->slices.emplace_back(string_in(slice));
  self->internal.dimensions = detail::Dimensions::two_or_three;
  self->progress = progress_for();
}

nb::dict details_of(const MapDetails& details, const detail::Origin& origin) {
  nb::dict fields;
  fields["format"] = details.format;
  fields["selection"] = io::valid_utf8(details.selection);
  fields["transform"] = nb::cast(details.transform, nb::rv_policy::copy);
  fields["notes"] = notes_to_list(origin.notes);
  return fields;
}

nb::tuple fields_of(Map map) {
  const detail::Origin& own = map.internal;
  nb::list to_warn_of;
  for (const Note& note : own.notes) {
    if (note.kind != Note::Kind::hint) to_warn_of.append(in_python(note.internal));
  }
  const nb::tuple origin = nb::make_tuple(
      own.is_picture, cells_to_array(own.unselected_markers).attr("tolist")(), own.select,
      own.inverted, own.by_default, own.has_many_values, own.has_own_rule, own.array_shape);
  const nb::tuple doubts = nb::make_tuple(in_python(own.why_no_selection),
                                          in_python(own.like_labels.value_or(detail::Message())));
  const nb::dict details = details_of(map, own);
  details["shape"] = shape_of(extent_of(map));
  return nb::make_tuple(details, origin, doubts, to_warn_of,
                        std::dynamic_pointer_cast<io::FileValues>(own.values), std::move(map.grid),
                        std::move(map.valid), cells_to_array(map.markers.start),
                        cells_to_array(map.markers.goal));
}

nb::tuple read_map(const nb::bytes& name, const ReadOptions& options) {
  const std::string path = string_in(name);
  return fields_of(without_gil([&] { return io::read_for_values(path, options); }));
}

nb::tuple map_of_array(const View& array, const View* valid, const std::string& select,
                       const std::string& cell_sizes, const std::optional<Transform>& transform,
                       const std::string& crs, const std::optional<std::string>& nodata,
                       double smooth, double background, int ground) {
  ArrayOptions options{select, cell_sizes, transform, crs, number_from(nodata)};
  if (valid != nullptr) options.valid = valid->array->view;
  options.progress = progress_for();
  options.smooth = smooth;
  options.background = background;
  options.ground = static_cast<GroundShade>(ground);
  return fields_of(without_gil(
      [&] { return io::map_of_array(array.array->view, array.array->volume, options); }));
}

nb::dict fields_of(const FileInfo& file) {
  nb::dict fields = details_of(file, file.internal);
  nb::dict values;
  for (const auto& [value, count] : file.values) values[io::valid_utf8(value).c_str()] = count;
  if (const auto& why = file.internal.why_no_selection; !why.parts.empty())
    fields["selection"] = in_python(why);
  fields["rows"] = file.rows;
  fields["cols"] = file.cols;
  fields["pages"] = file.pages;
  fields["channels"] = file.channels;
  fields["type"] = file.value_type;
  fields["values"] = values;
  fields["min"] = file.min;
  fields["max"] = file.max;
  fields["nodata"] = file.nodata;
  fields["selected"] = file.selected;
  fields["crs"] = file.crs.empty() ? std::nullopt : std::optional(file.crs);
  fields["axes"] = file.axes;
  fields["planes"] = file.planes;
  fields["times"] = file.times;
  return fields;
}

nb::dict describe(const nb::bytes& name, const ReadOptions& options) {
  const std::string path = string_in(name);
  const FileInfo file = without_gil([&] { return info(path, options); });
  nb::dict fields = fields_of(file);
  if (file.volume) fields["volume"] = fields_of(*file.volume);
  return fields;
}

}  // namespace

void bind_files(nb::module_& module) {
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def("__init__", make_file_options, "select"_a, "invert"_a, "page"_a.none(),
           "channel"_a.none(), "cell_size"_a.none(), "cell_sizes"_a, "max_cells"_a.none(),
           "colour_markers"_a, "threads"_a, "header"_a.none(), "index"_a.none(), "time"_a.none(),
           "raw"_a, "slices"_a.none(), "smooth"_a = 0, "background"_a = 0, "ground"_a = 0);

  module.def("read", read_map)
      .def("from_array", map_of_array, "array"_a, "valid"_a.none(), "select"_a, "cell_sizes"_a,
           "transform"_a.none(), "crs"_a, "nodata"_a.none(), "smooth"_a, "background"_a, "ground"_a)
      .def("info", describe);
}

}  // namespace bitgrid::python
