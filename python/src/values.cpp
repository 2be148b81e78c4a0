// The stored values of a map that was read from a file.
#include <nanobind/stl/tuple.h>

#include "binding.hpp"
#include "bitgrid/detail/file_values.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::python {
namespace {

nb::object values_to_array(io::FileValues& self) {
  const ArrayView values = without_gil([&] { return self.array(detail::Colour::code); });
  return with_type(values.type, [&]<class T>(T) {
    const nb::ndarray<nb::numpy, const T> array(
        values.data, {static_cast<std::size_t>(values.rows), static_cast<std::size_t>(values.cols)},
        nb::find(self));
    return with_usual_type<T>(nb::cast(array, nb::rv_policy::reference));
  });
}

// A pickle has the file's name, path, content (or None), stamp, page, channel, header and index.
using KeptState = std::tuple<nb::bytes, nb::bytes, std::optional<nb::bytes>, std::string,
                             std::optional<std::int64_t>, std::optional<std::int64_t>,
                             std::optional<bool>, std::optional<bool>>;

// Its time, raw form, dimensions and slices may follow, and then as_stored.
using SeriesState =
    std::tuple<std::optional<std::int64_t>, std::string, int, std::vector<nb::bytes>>;

nb::object state_of(const io::FileValues& self) {
  constexpr std::int64_t most_bytes = 256 << 20;
  const auto& [name, path, kept, stamp, page, channel, header, index, time, raw, dimensions, slices,
               as_stored] = self.kept();
  const io::File file = self.kept().open();
  std::optional<nb::bytes> content;
  if (file && slices.empty() && (kept || file->size() <= most_bytes))
    content = bytes_of(file->head(file->size()));
  std::vector<nb::bytes> names;
  names.reserve(slices.size());
  for (const std::filesystem::path& slice : slices) names.push_back(bytes_of(slice.native()));
  return nb::make_tuple(bytes_of(name), bytes_of(path.native()), content, stamp, page, channel,
                        header, index, SeriesState(time, raw, static_cast<int>(dimensions), names),
                        as_stored);
}

void restore(io::FileValues* self, const nb::tuple& state) {
  const auto [name, path, content, stamp, page, channel, header, index] =
      nb::cast<KeptState>(nb::handle(state)[nb::slice(8)]);
  const io::File file =
      content ? std::make_shared<io::InputFile>(string_in(name), string_in(*content)) : nullptr;
  io::KeptFile kept{string_in(name), string_in(path), file, stamp, page, channel, header, index};
  if (state.size() > 8) {
    const auto [time, raw, dimensions, slices] = nb::cast<SeriesState>(state[8]);
    kept.time = time;
    kept.raw = raw;
    kept.dimensions = static_cast<detail::Dimensions>(dimensions);
    for (const nb::bytes& slice : slices) kept.slices.emplace_back(string_in(slice));
  }
  kept.as_stored = state.size() > 9 && nb::cast<bool>(state[9]);
  new (self) io::FileValues(std::move(kept));
}

}  // namespace

void bind_values(nb::module_& module) {
  nb::class_<io::FileValues>(module, "FileValues")
      .def("array", values_to_array)
      .def("__getstate__", state_of)
      .def("__setstate__", restore);
}

}  // namespace bitgrid::python
