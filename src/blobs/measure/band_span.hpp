// A later pass finishes a blob that lies in one band at once. It adds the others up in the order of
// the bands, and finishes each when its last layer has passed.
#pragma once

#include <unordered_map>
#include <vector>

#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// Where the blobs of a table lie, as seen from one band.
class BandSpan {
 public:
  BandSpan(const BlobTable& table, const Foreground& foreground, const Band& band)
      : starts_((table.of_volume ? table.plane_start : table.row_start).data()),
        stops_((table.of_volume ? table.plane_stop : table.row_stop).data()),
        first_(band.first_row / extent_of(foreground.view).layer_rows()),
        end_(first_ + band.rows / extent_of(foreground.view).layer_rows()),
        wraps_(foreground.neighbourhood.wraps()) {}

  /// Whether the blob is sure to be one piece of this band.
  [[nodiscard]] bool holds(std::int64_t index) const {
    return starts_[index] >= first_ && ends(index) && !wraps_;
  }
  [[nodiscard]] bool ends(std::int64_t index) const { return stops_[index] <= end_; }

 private:
  const std::int64_t *starts_, *stops_;
  std::int64_t first_, end_;
  bool wraps_;
};

/// The sums of the blobs that are in several pieces.
template <class Sums>
class UnfinishedSums {
 public:
  UnfinishedSums(const BlobTable& table, const Foreground& foreground)
      : table_(table), foreground_(foreground) {}

  /// Calls whole(index in the table, piece) for each piece that is a whole blob. Then, in the order
  /// of the bands: add(sums, piece) for the others, at_seam(), and finish(index, sums) for each
  /// blob that ends.
  template <class Whole, class Add, class AtSeam, class Finish>
  void visit(const Task& task, const LabelledBand& labelled, const Whole& whole, const Add& add,
             const AtSeam& at_seam, const Finish& finish) {
    const BandSpan span(table_, foreground_, labelled.band);
    std::vector<std::uint32_t> crossing;
    for (std::uint32_t piece = 0; piece < labelled.runs.pieces; ++piece) {
      const std::int64_t index = labelled.labels[piece] - 1;
      if (index >= 0) span.holds(index) ? whole(index, piece) : crossing.push_back(piece);
    }
    task.in_order(turn_, [&] {
      for (const std::uint32_t piece : crossing) add(of(labelled.labels[piece]), piece);
      at_seam();
      for (const std::uint32_t piece : crossing) {
        const std::int64_t index = labelled.labels[piece] - 1;
        if (!span.ends(index)) continue;
        if (const auto blob = sums_.extract(index)) finish(index, blob.mapped());
      }
    });
  }

  /// Only from at_seam().
  Sums& of(std::int64_t label) { return sums_[label - 1]; }

 private:
  const BlobTable& table_;
  const Foreground& foreground_;
  std::unordered_map<std::int64_t, Sums> sums_;
  Turnstile turn_;
};

}  // namespace bitgrid
