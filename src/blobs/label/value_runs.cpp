#include "blobs/label/value_runs.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bitgrid/error.hpp"
#include "grid/arrays.hpp"
#include "grid/steps.hpp"

namespace bitgrid {
namespace {

void link_runs(const GridView& view, const ArrayView& values, const Word* cells,
               const simd::ValueRule& rule, simd::BandRuns& runs) {
  const std::optional<Extent>& volume = view.internal.volume;
  runs.log.reset();
  volume ? simd::label_planes(values, cells, volume->rows, rule, runs)
         : simd::label_values(values, cells, rule, runs);
}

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
    const auto [plane, row, col] =
        view.internal.origin + extent_of(view).voxel({band.first_row + r, runs.start(run)});
    detail::Message cause =
        fmt::format("the cell at {}{},{} holds {}, but labels and classes are whole numbers",
                    view.internal.volume ? fmt::format("{},", plane) : "", row, col, value);
    cause += fits ? "; resample those by nearest neighbour, and split measurements at a threshold"
                  : ", and in floats they end at 2^63";
    throw InvalidArgument(cause.about(view.internal.values ? view.internal.values->file() : ""));
  });
}

// Calls visit(run, value) for each run, except in the rows that are farther from both seams than
// `seam_rows`.
template <class T, class Visit>
void for_each_value(const Band& band, const simd::BandRuns& runs, std::int64_t seam_rows,
                    Visit&& visit) {
  const std::uint32_t* edges = runs.edges.data();
  for (std::int64_t r = 0; r < band.rows; ++r) {
    if (r == seam_rows) r = std::max(r, band.rows - seam_rows);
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
  for_each_value<T>(band, runs, band.rows,
                    [&](std::size_t run, std::int64_t value) { piece[run] = add(value); });
  runs.pieces = index.values().size();
  std::ranges::copy(index.values(), runs.value.reserve(runs.pieces + 1));
}

template <class T>
void find_values(const Band& band, simd::BandRuns& runs, std::int64_t seam_rows) {
  std::int64_t* values = runs.value.reserve(runs.pieces + 1);
  const std::uint32_t* piece = runs.piece.data();
  for_each_value<T>(band, runs, seam_rows,
                    [=](std::size_t run, std::int64_t value) { values[piece[run]] = value; });
}

}  // namespace

void find_mask_pieces(const GridView& view, const Word* cells, std::int64_t rows,
                      Neighbourhood neighbourhood, simd::Detail detail, simd::BandRuns& runs) {
  if (view.internal.volume || detail == simd::Detail::links) {
    return link_runs(view, {.rows = rows, .cols = view.cols()}, cells,
                     {neighbourhood.connectivity(), detail}, runs);
  }
  simd::label_band(cells, rows, words_for(view.cols()), neighbourhood.connectivity(), detail, runs);
}

void find_pieces(const GridView& view, By by, Neighbourhood neighbourhood, simd::Detail detail,
                 LabelledBand& labelled) {
  Band& band = labelled.band;
  simd::BandRuns& runs = labelled.runs;
  if (by == By::selection)
    return find_mask_pieces(view, band.cells, band.rows, neighbourhood, detail, runs);
  simd::ValueRule rule{neighbourhood.connectivity(), detail, band.cells == nullptr};
  if (by == By::label) rule.connectivity.reset();
  if (by == By::label || is_float(band.values.type))
    rule.detail = std::max(detail, simd::Detail::runs);
  with_type(band.values.type, [&]<class T>(T) {
    if constexpr (std::is_floating_point_v<T>) merge_zeros<T>(band);
    link_runs(view, band.values, rule.skips_zeros ? band.valid : band.cells, rule, runs);
    if (rule.skips_zeros) band.cells = runs.cells.data();
    if constexpr (std::is_floating_point_v<T>) expect_whole_numbers<T>(view, band, runs);
    by == By::label
        ? group_by_value<T>(band, runs, labelled.index)
        : find_values<T>(band, runs,
                         detail < simd::Detail::runs ? extent_of(view).layer_rows() : band.rows);
  });
}

void swap_in_parts(LabelledBand& labelled) {
  simd::BandRuns& runs = labelled.runs;
  std::swap(runs.piece, runs.part);
  std::swap(runs.pieces, runs.parts);
  if (!runs.of_values) return;
  with_type(labelled.band.values.type, [&]<class T>(T) { find_values<T>(labelled.band, runs, 1); });
}

}  // namespace bitgrid
