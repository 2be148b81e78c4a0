#include "blobs/label/value_runs.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bitgrid/error.hpp"
#include "grid/arrays.hpp"

namespace bitgrid {
namespace {

// The kernel compares bits, and -0.0 + 0.0 has those of 0.0.
template <class T>
void merge_zeros(Band& band) {
  T* values = static_cast<T*>(band.own_values());
  for (std::int64_t i = 0, count = band.rows * band.values.cols; i < count; ++i) values[i] += T{0};
}

template <class T>
void expect_whole_numbers(const GridView& view, const Band& band, const simd::BandRuns& runs) {
  for_each_run(runs, [&](std::int64_t r, std::size_t run) {
    const T value = load<T>(address_of(band.values, r, runs.start(run)));
    const bool fits = std::abs(value) < 0x1p63;
    if (fits && static_cast<T>(static_cast<std::int64_t>(value)) == value) return;
    const detail::Message cause =
        fmt::format("the cell at {},{} holds {}, but labels and classes are whole numbers{}",
                    band.first_row + r, runs.start(run), value,
                    fits ? "; resample them by nearest neighbour" : " of up to 64 bits");
    throw InvalidArgument(cause.about(view.internal.values ? view.internal.values->file() : ""));
  });
}

// Calls visit(run, value) for each run.
template <class T, class Visit>
void for_each_value(const Band& band, const simd::BandRuns& runs, Visit&& visit) {
  const std::uint32_t* edges = runs.edges.data();
  for (std::int64_t r = 0; r < band.rows; ++r) {
    const char* row = address_of(band.values, r, 0);
    for (std::size_t run = runs.row_begin[r], end = runs.row_begin[r + 1]; run < end; ++run)
      visit(run, static_cast<std::int64_t>(load<T>(row + edges[2 * run] * sizeof(T))));
  }
}

template <class T>
void group_by_value(const Band& band, simd::BandRuns& runs, ValueIndex& index) {
  std::uint32_t* piece = runs.piece.reserve(runs.size() + 1);
  index.clear();
  for_each_value<T>(band, runs,
                    [&](std::size_t run, std::int64_t value) { piece[run] = index.add(value); });
  runs.pieces = index.values().size();
  std::ranges::copy(index.values(), runs.value.reserve(runs.pieces + 1));
}

}  // namespace

void find_pieces(const GridView& view, Band& band, By by, Neighbourhood neighbourhood,
                 LabelledBand& labelled) {
  simd::BandRuns& runs = labelled.runs;
  if (by == By::selection) {
    return simd::label_band(band.cells, band.rows, words_for(view.cols()),
                            neighbourhood.connectivity(), runs, band.upcoming);
  }
  with_type(band.values.type, [&]<class T>(T) {
    if constexpr (std::is_floating_point_v<T>) merge_zeros<T>(band);
    simd::label_values(band.values, band.cells,
                       by == By::value ? std::optional(neighbourhood.connectivity()) : std::nullopt,
                       runs);
    if constexpr (std::is_floating_point_v<T>) expect_whole_numbers<T>(view, band, runs);
    if (by == By::label) return group_by_value<T>(band, runs, labelled.index);
    std::int64_t* values = runs.value.reserve(runs.pieces + 1);
    const std::uint32_t* piece = runs.piece.data();
    for_each_value<T>(band, runs,
                      [=](std::size_t run, std::int64_t value) { values[piece[run]] = value; });
  });
}

bool has_unsigned_values(const GridView& view) {
  return BandReader(view, detail::Colour::code).value_type() == ValueType::uint64;
}

}  // namespace bitgrid
