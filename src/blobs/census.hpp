// The first pass: finds every blob, and keeps a record for each birth.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/arena.hpp"
#include "blobs/stitcher.hpp"
#include "grid/band_reader.hpp"

namespace bitgrid {

class Census;

/// The cells whose blobs are wanted.
struct Subject {
  GridView view;
  bool diagonal = true;
  bool background = false;       ///< The unselected cells, in place of the selected ones.
  const Census* fill = nullptr;  ///< A census of the background, whose kept blobs are filled in.
};

/// A band with its runs. In a later pass it also knows each piece's final label.
struct LabelledBand {
  Band band;
  simd::BandRuns runs;
  Lineage lineage;
  std::vector<std::int64_t> labels;
  Scratch<Word> changed_cells;
};

/// What a census keeps, beyond the number of births and which of them are one blob.
struct Keep {
  bool totals = false;
  /// Gives each piece a weight, to be summed like the area. The weights start at zero.
  std::function<void(const LabelledBand&, double* weights)> weigh{};
  /// The cells and the piece of every run, so that labels can be painted without labelling again.
  bool pieces = false;
};

struct BandCensus {
  std::uint32_t births = 0;
  std::span<std::uint8_t>
      kept;  ///< For each birth: it is a blob's first, and no filter dropped it.
  std::int64_t kept_count = 0;
  std::int64_t labels_before = 0;
  std::span<std::int64_t> labels;  ///< For each birth, after Census::assign_labels().

  /// For each birth. An area of 0 says that twice_col_sum is an index into `spanning`.
  std::span<simd::PieceSums> sums;
  std::span<double> weights;
  std::vector<Stitcher::OpenBlob> spanning;
  std::vector<std::pair<std::uint32_t, Birth>> absorbed;

  const Word* cells = nullptr;  ///< These three with Keep::pieces.
  std::span<std::uint32_t> run_pieces;
  Lineage lineage;
};

class Census {
 public:
  Census(const Subject& subject, const Keep& keep, const Work& work);

  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] const std::vector<BandCensus>& bands() const { return bands_; }
  [[nodiscard]] std::int64_t count() const { return count_; }

  /// Calls visit(birth index, totals) for the kept blobs that were born in a band, in order.
  template <class Visit>
  void for_each_in_band(std::size_t index, Visit&& visit) const {
    const BandCensus& band = bands_[index];
    const auto first_row = static_cast<std::uint32_t>(index * height_);
    for (std::uint32_t i = 0; i < band.births; ++i) {
      if (band.kept[i] == 0) continue;
      const simd::PieceSums& sums = band.sums[i];
      if (sums.area == 0) [[unlikely]] {
        visit(i, band.spanning[sums.twice_col_sum].totals);
      } else {
        visit(i, Totals::of(sums, first_row, band.weights.empty() ? 0 : band.weights[i]));
      }
    }
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t b = 0; b < bands_.size(); ++b) {
      for_each_in_band(b, [&](std::uint32_t, const Totals& totals) { visit(totals); });
    }
  }

  /// Drops the blobs for which passes(totals) is false; it is asked in reading order.
  template <class Passes>
  void filter(Passes&& passes) {
    for (std::size_t b = 0; b < bands_.size(); ++b) {
      for_each_in_band(b, [&](std::uint32_t birth, const Totals& totals) {
        if (passes(totals)) return;
        bands_[b].kept[birth] = 0;
        --bands_[b].kept_count;
      });
    }
    count_kept();
  }

  /// Readies the census for later passes. No filter may follow.
  void assign_labels();

  /// The final label of each piece of a band, 0 for those dropped.
  template <class Label>
  void labels_of(const Lineage& lineage, std::vector<Label>& labels) const {
    const std::span<const std::int64_t> own = bands_[lineage.band].labels;
    const std::size_t top = lineage.top.size();
    labels.resize(own.size() + lineage.continued);
    for (std::size_t i = 0; i < top; ++i) {
      labels[i] = bands_[lineage.top[i].band].labels[lineage.top[i].index];
    }
    for (std::size_t i = top; i < labels.size(); ++i) labels[i] = own[i - lineage.continued];
  }

 private:
  struct Worker;
  void record(const Stitcher& stitcher, bool totals);
  void store(Worker& worker, const Keep& keep, bool cells_last, Arena& arena);
  void settle();
  void count_kept();

  Subject subject_;
  std::int64_t height_;
  std::vector<BandCensus> bands_;
  std::vector<Arena> arenas_;
  std::int64_t count_ = 0;
};

}  // namespace bitgrid
