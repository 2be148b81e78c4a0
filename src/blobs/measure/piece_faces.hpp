// Counts the neighbours and the Euler number of a volume's blobs, from the runs that touch.
//
// Euler's number is the runs, less the pairs of them that meet, plus the triples, less the fours.
// Runs that all meet do so at the start of the one that starts last, so each run's share follows
// from which of the eight rows around it hold its blob there.
#pragma once

#include <array>
#include <vector>

#include "blobs/label/layers.hpp"
#include "blobs/measure/solid.hpp"

namespace bitgrid {

struct CountedLayer : Layer {
  /// For each run, a bit for each of the 3 × 3 rows around it that is known to meet its start.
  std::vector<std::uint16_t> met;
};

class FaceCounter {
 public:
  explicit FaceCounter(Neighbourhood neighbourhood) : corners_(neighbourhood.has_corners()) {
    for (unsigned met = 0; met < shares_.size(); ++met) {
      int share = 1;
      for (const int sign : {-1, 1}) share -= has(met, sign, 0) + has(met, 0, sign);
      for (const int planes : {-1, 1}) {
        for (const int rows : {-1, 1}) {
          const int a = has(met, planes, 0);
          const int b = has(met, 0, rows);
          const int across = has(met, planes, rows);
          // Without corners, only four runs that all share faces close a loop.
          share += corners_ ? a * b - across * (1 - a) * (1 - b) : a * b * across;
        }
      }
      shares_[met] = share;
    }
  }

  // In both of these, faces_of(a, b) gives the sums for two runs, or null if their blobs differ.

  /// Counts the runs of a layer that has just been copied, and their contacts within it.
  template <class FacesOf>
  void count_within(CountedLayer& layer, const FacesOf& faces_of) const {
    layer.met.assign(layer.runs.size(), 0);
    for (const LabelledRun& run : layer.runs) {
      Faces& faces = *faces_of(run, run);
      faces.pairs[next_col] += run.stop - run.start - 1;
      ++faces.euler;
    }
    count<0, 1>(layer, layer, faces_of);
  }

  template <class FacesOf>
  void count_between(CountedLayer& earlier, CountedLayer& later, const FacesOf& faces_of) const {
    count<1, -1>(earlier, later, faces_of);
    count<1, 0>(earlier, later, faces_of);
    count<1, 1>(earlier, later, faces_of);
  }

 private:
  // One bit for each of the 3 × 3 rows round a row, in reading order; offsets are from -1 to 1.
  static constexpr unsigned bit_for(int planes, int rows) { return 1U << (3 * planes + rows + 4); }
  static int has(unsigned met, int planes, int rows) {
    return (met & bit_for(planes, rows)) != 0 ? 1 : 0;
  }

  template <int Planes, int Rows, class FacesOf>
  void count(CountedLayer& earlier, CountedLayer& later, const FacesOf& faces_of) const {
    constexpr std::size_t straight = 9 * Planes + 3 * Rows - 1;
    static_assert(directions[straight] == Voxel{Planes, Rows, 0});
    const auto meet = [&](const LabelledRun& a, const LabelledRun& b) {
      Faces* faces = faces_of(a, b);
      if (faces == nullptr) return;
      for (const int shift : {-1, 0, 1}) faces->pairs[straight + shift] += overlap_of(a, b, shift);
      if (!corners_ && overlap_of(a, b, 0) == 0) return;
      const bool at_later = b.start >= a.start;
      std::uint16_t& met =
          at_later ? later.met[&b - later.runs.data()] : earlier.met[&a - earlier.runs.data()];
      faces->euler -= shares_[met];
      met |= at_later ? bit_for(-Planes, -Rows) : bit_for(Planes, Rows);
      faces->euler += shares_[met];
    };
    for (std::int64_t r = std::max(-Rows, 0); r + std::max(Rows, 0) < earlier.rows(); ++r)
      for_each_contact(earlier.row(r), later.row(r + Rows), corner_to_corner, meet);
  }

  bool corners_;
  std::array<int, 512> shares_{};
};

}  // namespace bitgrid
