// A *layer* is a plane of a volume, or a row of a flat grid. Bands are made of whole layers, so
// what joins them need not know which of the two it has.
#pragma once

#include <span>
#include <vector>

#include "blobs/label/seam.hpp"

namespace bitgrid {

struct Layer {
  std::vector<LabelledRun> runs;
  std::vector<std::uint32_t> row_begin{0};

  [[nodiscard]] std::int64_t rows() const { return std::ssize(row_begin) - 1; }
  [[nodiscard]] std::span<const LabelledRun> row(std::int64_t index) const {
    return {runs.data() + row_begin[index], runs.data() + row_begin[index + 1]};
  }

  /// Takes `count` rows of a band, with each run labelled label_of(piece).
  template <class LabelOf>
  void copy(const simd::BandRuns& band, std::size_t first_row, std::size_t count,
            LabelOf&& label_of) {
    const std::uint32_t* begins = &band.row_begin[first_row];
    row_begin.resize(count + 1);
    for (std::size_t r = 0; r <= count; ++r) row_begin[r] = begins[r] - begins[0];
    copy_runs(band, begins[0], begins[count], runs, label_of);
  }
};

/// Calls visit(a, b) for each run a of a layer that touches a run b of the next. Edges do not wrap.
template <class Visit>
void for_each_contact(const Layer& before, const Layer& after, Neighbourhood neighbourhood,
                      Visit&& visit) {
  const int beside = neighbourhood.reach(2);
  for (std::int64_t r = 0; r < before.rows(); ++r) {
    for_each_contact(before.row(r), after.row(r), neighbourhood.reach(), visit);
    if (r == 0 || beside < 0) continue;
    for_each_contact(before.row(r - 1), after.row(r), beside, visit);
    for_each_contact(before.row(r), after.row(r - 1), beside, visit);
  }
}

/// Finds where runs of one kind touch those of another, in layers that come in turn.
class ContactFinder {
 public:
  enum class Wanted { all, across_edges };

  ContactFinder(const detail::Extent& extent, Neighbourhood neighbourhood, Wanted wanted)
      : extent_(extent), neighbourhood_(neighbourhood), wanted_(wanted) {}

  /// Calls visit(one, other, turns). Across an edge that wraps, `turns` says along which axes, and
  /// which way, the other lies a whole grid further on than it is stored.
  template <class Visit>
  void add(const Layer& ones, const Layer& others, const Visit& visit) {
    const bool wraps =
        extent_.is_volume ? neighbourhood_.wrap().planes : neighbourhood_.wrap().rows;
    if (added_ == 0 && wraps) first_ = {ones, others};
    compare(ones, others, 0, 0, visit);
    if (added_ > 0) {
      compare(ones, last_.others, 1, 0, visit);
      compare(last_.ones, others, 1, 0, visit);
    }
    if (++added_ * extent_.layer_rows() == extent_.stacked_rows() && wraps) {
      compare(ones, first_.others, 1, 1, visit);
      compare(first_.ones, others, 1, -1, visit);
    }
    last_.ones = ones;
    last_.others = others;
  }

 private:
  struct Both {
    Layer ones, others;
  };

  template <class Visit>
  void compare(const Layer& ones, const Layer& others, int apart, int layer_turns,
               const Visit& visit) const {
    const std::int64_t rows = ones.rows();
    const int most = extent_.is_volume ? 1 : 0;
    for (int step = -most; step <= most; ++step) {
      const int reach = neighbourhood_.reach(apart + std::abs(step));
      for (std::int64_t r = 0; reach >= 0 && r < rows; ++r) {
        const int row_turns = r + step < 0 || r + step == rows ? step : 0;
        if (row_turns != 0 && !neighbourhood_.wrap().rows) continue;
        compare_rows(ones.row(r), others.row(r + step - row_turns * rows), reach,
                     extent_.is_volume ? Voxel{layer_turns, row_turns} : Voxel{0, layer_turns},
                     visit);
      }
    }
  }

  template <class Visit>
  void compare_rows(std::span<const LabelledRun> ones, std::span<const LabelledRun> others,
                    int reach, Voxel turns, const Visit& visit) const {
    if (ones.empty() || others.empty()) return;
    if (wanted_ == Wanted::all || turns != Voxel()) {
      for_each_contact(ones, others, reach,
                       [&](const LabelledRun& a, const LabelledRun& b) { visit(a, b, turns); });
    }
    if (reach == 0 || !neighbourhood_.wrap().cols) return;
    if (ones.back().stop == extent_.cols && others.front().start == 0)
      visit(ones.back(), others.front(), Voxel{turns.plane, turns.row, 1});
    if (ones.front().start == 0 && others.back().stop == extent_.cols)
      visit(ones.front(), others.back(), Voxel{turns.plane, turns.row, -1});
  }

  detail::Extent extent_;
  Neighbourhood neighbourhood_;
  Wanted wanted_;
  Both first_, last_;
  std::int64_t added_ = 0;
};

}  // namespace bitgrid
