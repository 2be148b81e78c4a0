#include "blobs/measure/piece_shapes.hpp"

#include <numeric>

#include "blobs/label/seam.hpp"
#include "blobs/measure/hull.hpp"

namespace bitgrid {

void PieceShapes::sum_outlines(const LabelledBand& labelled, Neighbourhood neighbourhood) {
  outlines.assign(labelled.runs.pieces, {});
  above_.clear();
  for (std::size_t r = 0; r < labelled.runs.rows(); ++r) {
    copy_row(labelled.runs, r, row_, [&](std::uint32_t piece) {
      ++outlines[piece].runs;
      return piece;
    });
    // Runs that touch may be of two values, or share only a corner at connectivity 4.
    for_each_contact(
        above_, row_, corner_to_corner, [&](const LabelledRun& a, const LabelledRun& b) {
          if (a.label == b.label || labelled.labels[a.label] == labelled.labels[b.label]) {
            add_contact(outlines[b.label], a, b, neighbourhood);
          }
        });
    std::swap(above_, row_);
  }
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
    if (corners_.empty() || corners_.back().row != row)
      corners_.insert(corners_.end(), {{row, left}, {row, right}});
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
