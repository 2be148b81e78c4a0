#include "binding.hpp"
#include "bitgrid/detail/formats.hpp"

namespace bitgrid::python {
namespace {

template <auto write_blobs>
void write_from_blobs(const nb::bytes& name, const View& view, const BlobOptions& options) {
  const std::string path = string_in(name);
  without_gil([&] { write_blobs(path, Blobs(view.grid, options)); });
}

}  // namespace

void bind_writers(nb::module_& module) {
  module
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
      .def("write_distances", [](const nb::bytes& name, const Reals& distances, const View& view) {
        const std::string path = string_in(name);
        without_gil([&] {
          write_distances(path, {distances.data(), distances.size()}, view.grid);
        });
      });
}

}  // namespace bitgrid::python
