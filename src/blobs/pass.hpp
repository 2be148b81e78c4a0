// Passes over a grid's bands. A later pass labels and stitches them again, exactly as the census
// did, and so finds each piece's birth without anything having been stored for it.
#pragma once

#include <functional>
#include <memory>

#include "blobs/census.hpp"

namespace bitgrid {

/// Gives the pieces of each band their final labels.
class Replay {
 public:
  explicit Replay(const Census& census) : census_(census), stitcher_(census.subject().diagonal) {}

  void label(const Task& task, LabelledBand& labelled);

 private:
  const Census& census_;
  Stitcher stitcher_;
  Turnstile turn_;
};

/// Reads each band of a subject and finds its runs and pieces.
class RunReader {
 public:
  RunReader(const Subject& subject, bool with_valid);

  void read(const Task& task, LabelledBand& labelled);

  /// Whether a band's cells stay where they are after the next is read.
  [[nodiscard]] bool lends_cells() const { return reader_.grid() != nullptr && !changes_cells(); }

 private:
  [[nodiscard]] bool changes_cells() const { return subject_.background || holes_ != nullptr; }

  BandReader reader_;
  const Subject& subject_;
  std::unique_ptr<Replay> holes_;
  bool with_valid_;
};

/// Calls visit(task, band) for each band, with its labels, on `workers` threads.
void revisit(const Census& census, int workers, const Work& work,
             const std::function<void(const Task&, const LabelledBand&)>& visit);

/// The same, a row at a time and in order.
void revisit_rows(const Census& census, const Work& work, const Blobs::RowVisitor& visit);

/// The first cell of each kept blob.
std::vector<Cell> first_cells(const Census& census, const Work& work);

/// The label at each of `cells`, which are inside the grid and in reading order.
std::vector<std::int64_t> labels_at(const Census& census, std::span<const Cell> cells,
                                    const Work& work);

/// Calls visit(row in the band, run) for each run of a band.
template <class Visit>
void for_each_run(const simd::BandRuns& runs, Visit&& visit) {
  for (std::size_t r = 0; r < runs.rows(); ++r) {
    for (std::size_t run = runs.row_begin[r]; run < runs.row_begin[r + 1]; ++run) {
      visit(static_cast<std::int64_t>(r), run);
    }
  }
}

}  // namespace bitgrid
