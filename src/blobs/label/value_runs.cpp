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
    detail::Message cause =
        fmt::format("the cell at {},{} holds {}, but labels and classes are whole numbers",
                    view.internal.origin.row + band.first_row + r,
                    view.internal.origin.col + runs.start(run), value);
    cause += fits ? "; resample those by nearest neighbour, and split measurements at a threshold"
                  : ", and in floats they end at 2^63";
    throw InvalidArgument(cause.about(view.internal.values ? view.internal.values->file() : ""));
  });
}

// Calls visit(run, value) for each run, or only for those of the first and the last row.
template <class T, class Visit>
void for_each_value(const Band& band, const simd::BandRuns& runs, bool only_seams, Visit&& visit) {
  const std::uint32_t* edges = runs.edges.data();
  const std::int64_t step = only_seams ? std::max<std::int64_t>(band.rows - 1, 1) : 1;
  for (std::int64_t r = 0; r < band.rows; r += step) {
    const char* row = address_of(band.values, r, 0);
    for (std::size_t run = runs.row_begin[r], end = runs.row_begin[r + 1]; run < end; ++run)
      visit(run, static_cast<std::int64_t>(load<T>(row + edges[2 * run] * sizeof(T))));
  }
}

template <class T>
void group_by_value(const Band& band, simd::BandRuns& runs, ValueIndex& index) {
  std::uint32_t* piece = runs.piece.data();
  index.clear();
  ValueIndex::Adder add(index);
  for_each_value<T>(band, runs, false,
                    [&](std::size_t run, std::int64_t value) { piece[run] = add(value); });
  runs.pieces = index.values().size();
  std::ranges::copy(index.values(), runs.value.reserve(runs.pieces + 1));
}

template <class T>
void find_values(const Band& band, simd::BandRuns& runs, bool only_seams) {
  std::int64_t* values = runs.value.reserve(runs.pieces + 1);
  const std::uint32_t* piece = runs.piece.data();
  for_each_value<T>(band, runs, only_seams,
                    [=](std::size_t run, std::int64_t value) { values[piece[run]] = value; });
}

}  // namespace

void find_pieces(const GridView& view, By by, Neighbourhood neighbourhood, simd::Detail detail,
                 LabelledBand& labelled) {
  Band& band = labelled.band;
  simd::BandRuns& runs = labelled.runs;
  simd::ValueRule rule{neighbourhood.connectivity(), detail, band.cells == nullptr};
  if (by == By::selection && detail == simd::Detail::links)
    return simd::label_values({.rows = band.rows, .cols = view.cols()}, band.cells, rule, runs);
  if (by == By::selection) {
    return simd::label_band(band.cells, band.rows, words_for(view.cols()),
                            neighbourhood.connectivity(), runs, band.upcoming);
  }
  if (by == By::label) rule.connectivity.reset();
  if (by == By::label || is_float(band.values.type))
    rule.detail = std::max(detail, simd::Detail::runs);
  with_type(band.values.type, [&]<class T>(T) {
    if constexpr (std::is_floating_point_v<T>) merge_zeros<T>(band);
    simd::label_values(band.values, rule.skips_zeros ? band.valid : band.cells, rule, runs);
    if (rule.skips_zeros) band.cells = runs.cells.data();
    if constexpr (std::is_floating_point_v<T>) expect_whole_numbers<T>(view, band, runs);
    by == By::label ? group_by_value<T>(band, runs, labelled.index)
                    : find_values<T>(band, runs, detail == simd::Detail::seams);
  });
}

void swap_in_parts(LabelledBand& labelled) {
  simd::BandRuns& runs = labelled.runs;
  std::swap(runs.piece, runs.part);
  std::swap(runs.pieces, runs.parts);
  if (!runs.of_values) return;
  with_type(labelled.band.values.type,
            [&]<class T>(T) { find_values<T>(labelled.band, runs, true); });
}

bool has_unsigned_values(const GridView& view) {
  return BandReader(view, detail::Colour::code).value_type() == ValueType::uint64;
}

}  // namespace bitgrid
