// The first pass, which finds the components. docs/architecture.md explains the words.
#pragma once

#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "base/arena.hpp"
#include "blobs/label/band_record.hpp"
#include "blobs/label/labelled_band.hpp"

namespace bitgrid {

class CutParts;
class Labelling;

/// The cells whose components are wanted.
struct Foreground {
  GridView view;
  Neighbourhood neighbourhood;
  bool inverted = false;            ///< The unselected cells, in place of the selected ones.
  const Labelling* fill = nullptr;  ///< Of the unselected cells; its kept components are filled in.
  By by = By::selection;
  std::span<const std::int64_t> fill_values{};  ///< By value or label: one for each of those.
  const CutParts* parts = nullptr;              ///< Of a mask's blobs, once they are filled.
};

/// Whether final labels will be asked for. Only they need the equivalences, whose number follows
/// neither the width nor the number of components.
enum class LaterPass {
  none,
  possible,  ///< Equivalences are kept while they are few, and else found again when they are
             ///< needed.
  certain
};

using BandVisitor = std::function<void(const Task&, LabelledBand&)>;

/// What a labelling keeps, beyond the number of components.
struct Keep {
  bool totals = false;
  LaterPass later_pass = LaterPass::none;
  /// Gives each piece a weight, to be summed like the area. The weights start at zero.
  std::function<void(const LabelledBand&, double* weights)> weigh{};
  /// The cells and the piece of every run, so that labels can be painted without labelling again.
  bool pieces = false;
  bool valid_cells = false;  ///< The number of cells that are not nodata.
  /// Sees each band last, with its links, and may change it. stored_labels() can then name its
  /// pieces.
  BandVisitor visit{};
};

class Labelling {
 public:
  Labelling(const Foreground& foreground, const Keep& keep, const Work& work);

  [[nodiscard]] const Foreground& foreground() const { return foreground_; }
  [[nodiscard]] const std::vector<BandRecord>& bands() const { return bands_; }
  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t valid_cells() const { return valid_cells_; }

  /// What lists the components: the bands, or one record of them all if edges wrap.
  [[nodiscard]] const std::vector<BandRecord>& records() const {
    return joined_.empty() ? bands_ : joined_;
  }

  /// Calls visit(place among the record's components, totals) for the kept ones, in reading order.
  template <class Visit>
  void for_each_in_record(std::size_t index, Visit&& visit) const {
    const BandRecord& band = records()[index];
    const auto first_layer = static_cast<std::uint32_t>(index * layers_);
    band.inner_volume_sums.empty()
        ? for_each_in(band, band.inner_sums.data(), first_layer, visit)
        : for_each_in(band, band.inner_volume_sums.data(), first_layer, visit);
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t b = 0; b < records().size(); ++b) {
      for_each_in_record(b, [&](std::uint32_t, const Totals& totals) { visit(totals); });
    }
  }

  /// The axes along which the component at this place of the first record winds right round.
  [[nodiscard]] Wrap winding(std::size_t place) const {
    return windings_.empty() ? Wrap() : windings_[place];
  }

  /// Drops the components for which passes(totals) is false; it is asked in reading order.
  template <class Passes>
  void filter(Passes&& passes) {
    arenas_.front().expect(count_ + 16 * bands_.size());
    for (std::size_t b = 0; b < records().size(); ++b) {
      BandRecord& band = own_records()[b];
      if (band.kept.empty() && band.kept_count > 0) {
        band.kept = arenas_.front().take<std::uint8_t>(band.kept_count);
        std::ranges::fill(band.kept, 1);
      }
      for_each_in_record(b, [&](std::uint32_t place, const Totals& totals) {
        if (passes(totals)) return;
        band.kept[place] = 0;
        --band.kept_count;
      });
    }
    count_kept();
  }

  /// Readies it for later passes; again after each filter.
  void assign_final_labels(const Work& work);

  /// After that, unless edges wrap: gives each final label another.
  void renumber(std::vector<std::int64_t> labels) { renumbered_ = std::move(labels); }

  /// By label, a final label is a place among the kept labels, from 1. This is that of a value, or
  /// 0 if it was dropped, or -1 if no cell has it.
  [[nodiscard]] std::int64_t final_of_value(std::int64_t value) const {
    const std::int64_t number = label_index_.find(value);
    return number < 0 ? -1 : label_finals_[number];
  }

  /// The final label of each piece of a band, 0 for those dropped. Returns the highest so far, as
  /// the bands count them.
  template <class Label>
  std::int64_t final_labels(std::size_t index, std::span<const SeamPiece> seam_pieces,
                            std::vector<Label>& labels) const {
    if (renumbered_.empty()) return labels_in_bands(index, seam_pieces, labels);
    std::vector<std::int64_t> own;
    const std::int64_t last = labels_in_bands(index, seam_pieces, own);
    labels.resize(own.size());
    std::ranges::transform(own, labels.begin(), [&](std::int64_t label) {
      return static_cast<Label>(renumbered_[label]);
    });
    return last;
  }

  /// The same from what the first pass stored.
  template <class Label>
  void stored_labels(std::size_t index, std::vector<Label>& labels) const {
    if (foreground_.by != By::label) {
      final_labels(index, bands_[index].seam_pieces, labels);
      return;
    }
    labels.clear();
    for (const std::int64_t value : bands_[index].piece_values)
      labels.push_back(static_cast<Label>(final_of_value(value)));
  }

 private:
  struct Worker;

  template <class Label>
  std::int64_t labels_in_bands(std::size_t index, std::span<const SeamPiece> seam_pieces,
                               std::vector<Label>& labels) const {
    const BandRecord& band = bands_[index];
    labels.resize(band.inner + seam_pieces.size());
    Label* out = labels.data();
    std::int64_t last = band.labels_before;
    std::size_t place = 0;
    auto crossing = band.crossing.begin();
    const auto number_inner = [&](std::uint32_t begin, std::uint32_t end) {
      if (band.kept.empty()) {
        std::iota(out + begin, out + end, static_cast<Label>(last + 1));
        last += end - begin;
        return;
      }
      for (std::uint32_t piece = begin; piece < end; ++piece) {
        const std::int64_t kept = band.kept[place++];
        last += kept;
        out[piece] = static_cast<Label>(last & -kept);
      }
    };
    // A seam piece either starts the next component, or belongs to one with a lower label.
    const auto look_up = [&](const SeamPiece& on_seam) {
      const std::int64_t label = equivalences_.final_of(on_seam.label);
      out[on_seam.piece] = static_cast<Label>(label);
      last = std::max(last, label);
      const bool starts = crossing != band.crossing.end() && crossing->label == on_seam.label;
      crossing += starts ? 1 : 0;
      place += starts ? 1 : 0;
    };
    for_each_inner_range(seam_pieces, labels.size(), number_inner, look_up);
    return last;
  }

  void record(const SeamMerger& merger, std::size_t index, const Keep& keep);
  void record_equivalences(const SeamMerger& merger, LaterPass later_pass);
  void store(Worker& worker, std::size_t index, const Keep& keep, bool lends_cells, Arena& arena);
  void sort_crossing();
  void count_kept();
  void find_components(const Keep& keep, const Work& work);
  std::vector<BandRecord>& own_records() { return joined_.empty() ? bands_ : joined_; }

  // These are in by_label.cpp.
  void record_labels(const simd::BandRuns& runs, const BandSums& sums);
  void sort_labels();
  void number_labels();

  // These are in wrap.cpp.
  void join_across_edges(const Work& work);
  void centre_labels_across_edges(const Work& work);
  void number_joined();

  Foreground foreground_;
  std::int64_t layers_;  // In a band.
  std::vector<BandRecord> bands_, joined_;
  std::vector<Arena> arenas_;
  Equivalences equivalences_;
  bool has_equivalences_ = false;
  std::size_t compacted_entries_ = 0;
  // By label: the number of each value, and the final label of each number.
  ValueIndex label_index_;
  std::vector<std::int64_t> label_finals_;
  // For each label that the bands give, the final one; empty unless edges wrap or renumber() ran.
  std::vector<std::int64_t> renumbered_;
  // If edges wrap: the place in `joined_` of each label that the bands give, and how each winds.
  std::vector<std::int64_t> blob_of_;
  std::vector<Wrap> windings_;
  std::int64_t count_ = 0;
  std::int64_t valid_cells_ = 0;
};

}  // namespace bitgrid
