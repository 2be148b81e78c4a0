// Which label of another image covers most of each blob.
#pragma once

#include <unordered_map>

#include "bitgrid/blobs.hpp"
#include "blobs/label/labelled_band.hpp"
#include "blobs/label/passes.hpp"

namespace bitgrid {

class ParentPass {
 public:
  /// Adds the column to the table. `within` has the labels, in bands like those of the blobs.
  ParentPass(BlobTable& table, const Foreground& blobs, const GridView& within, int workers);

  void visit(const Task& task, const LabelledBand& labelled);

 private:
  struct Overlap {
    std::int64_t blob, parent, cells;
  };
  struct Worker {
    LabelledBand parents;
    std::vector<LabelledRun> blob_row, parent_row;
    std::vector<Overlap> overlaps;
    std::vector<std::int64_t> last_of_piece;
  };

  static void find_overlaps(const LabelledBand& labelled, Worker& worker);
  void offer(std::int64_t blob, std::int64_t parent, std::int64_t cells);

  BlobTable& table_;
  const Foreground& blobs_;
  BlobTable::Integers& parents_;
  Foreground foreground_;
  bool unsigned_;
  std::vector<Worker> workers_;
  Buffer<std::int64_t> covered_;  // For each blob, the cells under its parent so far.
  // For the blobs that go on below the last band, the cells under each label.
  std::unordered_map<std::int64_t, std::unordered_map<std::int64_t, std::int64_t>> unfinished_;
  RunReader reader_;
  Turnstile turn_;
};

}  // namespace bitgrid
