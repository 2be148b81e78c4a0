// Joins what was labelled apart: the bands of threads and streams, and the chunks of Dask.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "bitgrid/blobs.hpp"
#include "grid/neighbourhood.hpp"
#include "simd/runs.hpp"

namespace bitgrid {

/// How far apart the columns of two runs that touch may be, as Neighbourhood::reach() gives it.
inline constexpr int side_by_side = 0;
inline constexpr int corner_to_corner = 1;

/// Calls visit(a, b) for each run a of one line that touches a run b of the next.
template <class Visit>
void for_each_contact(std::span<const LabelledRun> before, std::span<const LabelledRun> after,
                      int reach, Visit&& visit) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < before.size() && j < after.size()) {
    const LabelledRun& a = before[i];
    const LabelledRun& b = after[j];
    if (std::max(a.start, b.start) < std::min(a.stop, b.stop) + reach) visit(a, b);
    // Runs of values may have no gap between them, and then four meet at this corner.
    if (a.stop == b.stop && reach > 0) {
      if (j + 1 < after.size() && after[j + 1].start == b.stop) visit(a, after[j + 1]);
      if (i + 1 < before.size() && before[i + 1].start == a.stop) visit(before[i + 1], b);
    }
    i += a.stop <= b.stop ? 1 : 0;
    j += a.stop >= b.stop ? 1 : 0;
  }
}

/// The columns that two runs share, once the first is moved right by `shift`.
inline std::int64_t overlap_of(const LabelledRun& a, const LabelledRun& b, std::int64_t shift) {
  return std::max<std::int64_t>(
      0, std::min(a.stop + shift, b.stop) - std::max(a.start + shift, b.start));
}

/// Runs [begin, end) of a band, each labelled label_of(piece).
template <class LabelOf>
void copy_runs(const simd::BandRuns& runs, std::size_t begin, std::size_t end,
               std::vector<LabelledRun>& out, LabelOf&& label_of) {
  out.resize(end - begin);
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = {runs.start(begin + i), runs.stop(begin + i), label_of(runs.piece[begin + i])};
  }
}

template <class LabelOf>
void copy_row(const simd::BandRuns& runs, std::size_t row, std::vector<LabelledRun>& out,
              LabelOf&& label_of) {
  copy_runs(runs, runs.row_begin[row], runs.row_begin[row + 1], out, label_of);
}

}  // namespace bitgrid
