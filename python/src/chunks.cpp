#include "bitgrid/detail/chunks.hpp"
#include "binding.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::python {
namespace {

nb::bytes summarise(const View& view, Pair origin, int connectivity, bool with_totals) {
  const std::string summary = without_gil([&] {
    return detail::summarise_chunk(view.grid, {origin.first, origin.second},
                                   static_cast<Connectivity>(connectivity), with_totals,
                                   progress_for());
  });
  return nb::bytes(summary.data(), summary.size());
}

detail::JoinedChunks join(const nb::list& summaries, int connectivity) {
  std::vector<std::string_view> views;
  for (const nb::handle summary : summaries) {
    const auto bytes = nb::cast<nb::bytes>(summary);
    views.emplace_back(bytes.c_str(), bytes.size());
  }
  return without_gil(
      [&] { return detail::join_chunks(views, static_cast<Connectivity>(connectivity)); });
}

// `numbers` is one row, of the labels' type: the final label of each of the chunk's own.
nb::object paint(const View& view, int connectivity, nb::handle numbers) {
  const HeldArray held(numbers);
  nb::object image;
  with_type(held.view.type, [&]<class T>(T) {
    Buffer<T> labels(view.grid.rows() * view.grid.cols());
    without_gil([&] {
      const Blobs blobs(view.grid,
                        {.connectivity = static_cast<Connectivity>(connectivity), .threads = 1});
      if (blobs.count() + 1 != held.view.cols)
        throw InvalidArgument("a chunk gave other cells when it was read again");
      blobs.for_each_row([&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
        T* cells = labels.data() + row * view.grid.cols();
        for (const LabelledRun& run : runs)
          std::fill(cells + run.start, cells + run.stop,
                    static_cast<const T*>(held.view.data)[run.label]);
      });
    });
    image = image_of<T>(std::move(labels), view.grid);
  });
  return image;
}

}  // namespace

void bind_chunks(nb::module_& module) {
  module.def("summarise_chunk", summarise)
      .def("paint_chunk", paint)
      .def("join_labels",
           [](const nb::list& summaries, int connectivity) {
             detail::JoinedChunks joined = join(summaries, connectivity);
             nb::list numbers;
             for (auto& labels : joined.labels) numbers.append(array_of(std::move(labels)));
             return nb::make_tuple(numbers, joined.count);
           })
      .def("join_tables", [](const nb::list& summaries, int connectivity) {
        return table_to_dict(join(summaries, connectivity).table);
      });
}

}  // namespace bitgrid::python
