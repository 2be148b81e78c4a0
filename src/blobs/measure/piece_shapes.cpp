#include "blobs/measure/piece_shapes.hpp"

#include <numeric>

#include "blobs/label/seam.hpp"
#include "blobs/measure/hull.hpp"
#include "grid/arrays.hpp"

namespace bitgrid {
namespace {

template <class T, class Value>
Brightness brightness_of(std::int64_t count, Value&& value_at) {
  // Whole numbers of up to 32 bits add up exactly, and in any order, so that loop is vectorised.
  std::conditional_t<std::is_integral_v<T> && sizeof(T) <= 4,
                     std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>, double>
      sum = 0;
  T low = value_at(0);
  T high = low;
  bool has_nan = false;
  for (std::int64_t i = 0; i < count; ++i) {
    const T value = value_at(i);
    sum += value;
    low = std::min(low, value);
    high = std::max(high, value);
    if constexpr (std::is_floating_point_v<T>) has_nan |= std::isnan(value);
  }
  return {static_cast<double>(sum), static_cast<double>(low), static_cast<double>(high), has_nan};
}

}  // namespace

void PieceShapes::sum_outlines(const LabelledBand& labelled, Neighbourhood neighbourhood) {
  outlines.assign(labelled.runs.pieces, {});
  above_.clear();
  for (std::size_t r = 0; r < labelled.runs.rows(); ++r) {
    copy_row(labelled.runs, r, row_, [&](std::uint32_t piece) {
      ++outlines[piece].runs;
      return piece;
    });
    // At connectivity 4, cells that share a corner may or may not be of one blob.
    for_each_contact(
        above_, row_, Connectivity::eight, [&](const LabelledRun& a, const LabelledRun& b) {
          if (neighbourhood.has_corners() || labelled.labels[a.label] == labelled.labels[b.label]) {
            add_contact(outlines[b.label], a, b, neighbourhood);
          }
        });
    std::swap(above_, row_);
  }
}

void PieceShapes::sum_brightness(const LabelledBand& labelled, const ArrayView& values) {
  const simd::BandRuns& runs = labelled.runs;
  brightness.assign(runs.pieces, {});
  with_type(values.type, [&]<class T>(T) {
    const bool plain = values.col_stride == sizeof(T) && !values.swapped;
    for_each_run(runs, [&](std::int64_t r, std::size_t run) {
      const char* first = address_of(values, r, runs.start(run));
      const std::int64_t count = runs.stop(run) - runs.start(run);
      const auto next_door = [&](std::int64_t i) { return load<T>(first + i * sizeof(T)); };
      const auto strided = [&](std::int64_t i) {
        return load<T>(first + i * values.col_stride, values.swapped);
      };
      brightness[runs.piece[run]].add(plain ? brightness_of<T>(count, next_door)
                                            : brightness_of<T>(count, strided));
    });
  });
}

void PieceShapes::sum_moments(const LabelledBand& labelled, const BlobTable& table) {
  const simd::BandRuns& runs = labelled.runs;
  const auto sum_into = [&](auto& moments) {
    moments.assign(runs.pieces, {});
    for_each_run(runs, [&](std::int64_t r, std::size_t run) {
      const std::int64_t index = labelled.labels[runs.piece[run]] - 1;
      if (index < 0) return;
      moments[runs.piece[run]].add_run(labelled.band.first_row + r - table.row_start[index],
                                       runs.start(run) - table.col_start[index],
                                       runs.stop(run) - runs.start(run));
    });
  };
  // A band has at most 2²² cells, so 64 bits do while rows and columns stay below 2²⁰.
  std::int64_t reach = labelled.band.first_row + labelled.band.rows;
  for (std::size_t r = 1; r <= runs.rows(); ++r) {
    if (runs.row_begin[r] > 0)
      reach = std::max<std::int64_t>(reach, runs.stop(runs.row_begin[r] - 1));
  }
  narrow_moments_.clear();
  reach < (1 << 20) ? sum_into(narrow_moments_) : sum_into(wide_moments_);
}

Moments<Wide> PieceShapes::moments(std::uint32_t piece) const {
  if (narrow_moments_.empty()) return wide_moments_[piece];
  Moments<Wide> wide;
  wide.add(narrow_moments_[piece]);
  return wide;
}

// A counting sort by piece, which keeps each piece's runs in reading order.
void PieceShapes::group_runs(const LabelledBand& labelled) {
  const simd::BandRuns& runs = labelled.runs;
  group_begin_.assign(runs.pieces + 2, 0);
  for (std::size_t run = 0; run < runs.size(); ++run) ++group_begin_[runs.piece[run] + 2];
  std::partial_sum(group_begin_.begin(), group_begin_.end(), group_begin_.begin());
  grouped_.resize(runs.size());
  for_each_run(runs, [&](std::int64_t r, std::size_t run) {
    grouped_[group_begin_[runs.piece[run] + 1]++] = {static_cast<std::uint32_t>(r), runs.start(run),
                                                     runs.stop(run)};
  });
}

// Keeps the outermost two corners on each line between rows.
std::span<const Cell> PieceShapes::hull(const LabelledBand& labelled, std::uint32_t piece) {
  corners_.clear();
  const std::uint32_t end = group_begin_[piece + 1];
  for (std::uint32_t i = group_begin_[piece]; i < end; ++i) {
    const std::int64_t row = labelled.band.first_row + grouped_[i].row;
    const std::int64_t left = grouped_[i].start;
    while (i + 1 < end && grouped_[i + 1].row == grouped_[i].row) ++i;
    const std::int64_t right = grouped_[i].stop;
    if (corners_.empty()) corners_ = {{row, left}, {row, right}};
    Cell* above = &corners_[corners_.size() - 2];
    above[0].col = std::min(above[0].col, left);
    above[1].col = std::max(above[1].col, right);
    corners_.push_back({row + 1, left});
    corners_.push_back({row + 1, right});
  }
  convex_hull(corners_, hull_);
  return hull_;
}

}  // namespace bitgrid
