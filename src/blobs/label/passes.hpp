// Passes over a grid's bands. A later pass finds the pieces and merges the seams again, exactly as
// the first did, and so gives the same provisional labels without any having been stored.
#pragma once

#include <functional>
#include <memory>

#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// Throws Error unless a later pass has found what the first did.
void expect_unchanged(bool same);

/// Gives the pieces of each band their final labels.
class Replay {
 public:
  explicit Replay(const Labelling& labelling)
      : labelling_(labelling),
        merger_(labelling.foreground().neighbourhood,
                extent_of(labelling.foreground().view).layer_rows(),
                std::ssize(labelling.bands())) {}

  void label(const Task& task, LabelledBand& labelled);

  /// For a labelling of unselected cells: finds their runs in `band` first.
  void label_spaces(const Task& task, const Band& band, LabelledBand& spaces);

 private:
  const Labelling& labelling_;
  SeamMerger merger_;
  Turnstile turn_;
};

/// Reads each band of a foreground and finds its runs and pieces.
class RunReader {
 public:
  RunReader(const Foreground& foreground, bool with_valid,
            simd::Detail detail = simd::Detail::runs);

  void read(const Task& task, LabelledBand& labelled);

  /// Whether a band's cells stay where they are after the next is read.
  [[nodiscard]] bool lends_cells() const { return reader_.grid() != nullptr && !changes_cells(); }

 private:
  void fill_holes(const Task& task, LabelledBand& labelled);
  [[nodiscard]] bool changes_cells() const { return foreground_.inverted || holes_ != nullptr; }

  BandReader reader_;
  const Foreground& foreground_;
  std::unique_ptr<Replay> holes_;
  bool with_valid_;
  simd::Detail detail_;
};

/// Calls visit(task, band) for each band, with its labels, on `workers` threads.
void revisit(const Labelling& labelling, int workers, const Work& work, const BandVisitor& visit,
             simd::Detail detail = simd::Detail::runs);

/// The same, a row at a time and in order.
void revisit_rows(const Labelling& labelling, const Work& work, const Blobs::RowVisitor& visit);

/// The value of each final label, after a 0 for the label 0.
std::vector<std::int64_t> values_by_label(const Labelling& labelling);

/// The first cell of each kept blob. Not by label.
std::vector<Cell> first_cells(const Labelling& labelling, const Work& work);

/// The label at each of `cells`, which are inside the grid and in reading order.
std::vector<std::int64_t> labels_at(const Labelling& labelling, std::span<const Cell> cells,
                                    const Work& work);

}  // namespace bitgrid
