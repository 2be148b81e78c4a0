#include <nanobind/stl/shared_ptr.h>

#include "binding.hpp"
#include "bitgrid/detail/file_values.hpp"
#include "bitgrid/detail/formats.hpp"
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
      own.inverted, own.by_default, own.has_many_values, own.has_own_rule);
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

nb::tuple fields_of(const Scenario& scenario) {
  return nb::make_tuple(cells_to_array(scenario.starts), cells_to_array(scenario.goals),
                        array_of(scenario.lengths));
}

// In the order of the Python class's fields.
nb::tuple score(const nb::bytes& name, const View& view, bool cut_corners, int threads,
                nb::handle progress) {
  const std::string path = string_in(name);
  const ScenarioOptions options{cut_corners, threads, progress_for(progress)};
  ScenarioScore found = without_gil(
      [&] { return score_scenario(read_scenario(path, view.grid), view.grid, options); });
  return nb::make_tuple(fields_of(found.scenario), array_of(std::move(found.lengths)),
                        found.skipped, found.mismatches, notes_to_list(found.notes));
}

template <auto write_blobs>
void write_from_blobs(const nb::bytes& name, const View& view, const BlobOptions& options) {
  const std::string path = string_in(name);
  without_gil([&] { write_blobs(path, Blobs(view.grid, options)); });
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
      .def("info", describe)
      .def("note_on_old_sidecars",
           [](const nb::bytes& name) {
             const std::optional<Note> note = io::note_on_old_sidecars(string_in(name));
             return note ? in_python(note->internal) : "";
           })
      .def("write_mask", write_from_blobs<write_mask>)
      .def("write_labels", write_from_blobs<write_labels>)
      .def("write_outlines",
           [](const nb::bytes& name, const View& view, const BlobOptions& options,
              const Measurements& wanted) {
             const std::string path = string_in(name);
             without_gil([&] {
               const Blobs blobs(view.grid, options);
               write_outlines(path, blobs, blobs.table(wanted));
             });
           })
      .def("write_sieved",
           [](const nb::bytes& name, const View& view, const SieveOptions& options) {
             const std::string path = string_in(name);
             return notes_to_list(
                 without_gil([&] { return write_sieved(path, view.grid, options); }).notes);
           })
      .def("write",
           [](const nb::bytes& name, const View& view) {
             const std::string path = string_in(name);
             without_gil([&] { write(path, view.grid, progress_for()); });
           })
      .def("write_distances",
           [](const nb::bytes& name, const Reals& distances, const View& view) {
             const std::string path = string_in(name);
             without_gil([&] {
               write_distances(path, {distances.data(), distances.size()}, view.grid);
             });
           })
      .def("score_scenario", score, "path"_a, "view"_a, "cut_corners"_a, "threads"_a,
           "progress"_a.none())
      .def("read_scenario", [](const nb::bytes& name, const View& view) {
        return fields_of(read_scenario(string_in(name), view.grid));
      });
}

}  // namespace bitgrid::python
