// A chunk's summary travels as plain bytes, which Dask can weigh and send as they are.
#include "blobs/chunks.hpp"

#include <cstring>

#include "binding.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::python {
namespace {

template <class T>
nb::bytes bytes_of(const std::vector<T>& items) {
  return nb::bytes(items.data(), items.size() * sizeof(T));
}

template <class T>
void take(nb::handle bytes, std::vector<T>& items) {
  const auto given = nb::cast<nb::bytes>(bytes);
  items.resize(given.size() / sizeof(T));
  if (!items.empty())
    std::memcpy(static_cast<void*>(items.data()), given.data(), items.size() * sizeof(T));
}

nb::tuple summarise(const View& view, Pair origin, int connectivity, bool with_totals) {
  const ChunkSummary chunk = without_gil([&] {
    return summarise_chunk(view.grid, {origin.first, origin.second},
                           static_cast<Connectivity>(connectivity), with_totals, progress_for());
  });
  return nb::make_tuple(origin, Pair(chunk.rows, chunk.cols), bytes_of(chunk.first_cells),
                        bytes_of(chunk.totals), bytes_of(chunk.sides[0]), bytes_of(chunk.sides[1]),
                        bytes_of(chunk.sides[2]), bytes_of(chunk.sides[3]));
}

JoinedChunks join(const nb::list& summaries, int connectivity) {
  std::vector<ChunkSummary> chunks;
  for (const nb::handle parts : summaries) {
    ChunkSummary& chunk = chunks.emplace_back();
    std::tie(chunk.origin.row, chunk.origin.col) = nb::cast<Pair>(parts[0]);
    std::tie(chunk.rows, chunk.cols) = nb::cast<Pair>(parts[1]);
    take(parts[2], chunk.first_cells);
    take(parts[3], chunk.totals);
    for (std::size_t side = 0; side < chunk.sides.size(); ++side)
      take(parts[4 + side], chunk.sides[side]);
  }
  return without_gil([&] { return join_chunks(chunks, static_cast<Connectivity>(connectivity)); });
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
             JoinedChunks joined = join(summaries, connectivity);
             nb::list numbers;
             for (auto& labels : joined.labels) numbers.append(array_of(std::move(labels)));
             return nb::make_tuple(numbers, joined.count);
           })
      .def("join_tables", [](const nb::list& summaries, int connectivity) {
        return table_to_dict(join(summaries, connectivity).table);
      });
}

}  // namespace bitgrid::python
