#include "blobs/measure/parents.hpp"

#include "blobs/label/value_runs.hpp"

namespace bitgrid {
namespace {

Foreground labels_in(GridView view) {
  view.internal.shown = detail::Shown::nonzero;
  return {.view = view, .neighbourhood = Connectivity::four, .by = By::label};
}

}  // namespace

ParentPass::ParentPass(BlobTable& table, const GridView& within, int workers)
    : table_(table),
      parents_(table.parent.emplace(table.size())),
      foreground_(labels_in(within)),
      reader_(foreground_, false),
      unsigned_(has_unsigned_values(within)),
      workers_(workers),
      covered_(table.size()) {
  if (unsigned_) table.unsigned_columns.emplace_back("parent");
}

// Leaves one entry for each blob and label that overlap in the band, in that order.
void ParentPass::find_overlaps(const LabelledBand& labelled, Worker& worker) {
  std::vector<Overlap>& overlaps = worker.overlaps;
  const simd::BandRuns& parents = worker.parents.runs;
  overlaps.clear();
  worker.last_of_piece.assign(labelled.runs.pieces, -1);
  const auto add = [&](const LabelledRun& piece, const LabelledRun& parent) {
    const std::int64_t blob = labelled.labels[piece.label] - 1;
    if (blob < 0) return;
    std::int64_t& last = worker.last_of_piece[piece.label];
    if (last < 0 || overlaps[last].parent != parent.label) {
      last = std::ssize(overlaps);
      overlaps.push_back({blob, parent.label, 0});
    }
    overlaps[last].cells += std::min(piece.stop, parent.stop) - std::max(piece.start, parent.start);
  };
  for (std::size_t r = 0; r < parents.rows(); ++r) {
    copy_row(labelled.runs, r, worker.blob_row, std::identity());
    copy_row(parents, r, worker.parent_row, [&](std::uint32_t own) { return parents.value[own]; });
    for_each_contact(worker.blob_row, worker.parent_row, Connectivity::four, add);
  }
  const auto key = [](const Overlap& overlap) { return std::pair(overlap.blob, overlap.parent); };
  std::ranges::sort(overlaps, {}, key);
  std::size_t kept = 0;
  for (const Overlap& overlap : overlaps) {
    if (kept > 0 && key(overlaps[kept - 1]) == key(overlap)) {
      overlaps[kept - 1].cells += overlap.cells;
    } else {
      overlaps[kept++] = overlap;
    }
  }
  overlaps.resize(kept);
}

void ParentPass::offer(std::int64_t blob, std::int64_t parent, std::int64_t cells) {
  const bool lower = as_number(parent, unsigned_) < as_number(parents_[blob], unsigned_);
  if (cells < covered_[blob] || (cells == covered_[blob] && !lower)) return;
  covered_[blob] = cells;
  parents_[blob] = parent;
}

void ParentPass::visit(const Task& task, const LabelledBand& labelled) {
  Worker& worker = workers_[task.worker];
  reader_.read(task, worker.parents);
  find_overlaps(labelled, worker);
  const std::int64_t top = labelled.band.first_row;
  const std::int64_t bottom = top + labelled.band.rows;
  task.in_order(turn_, [&] {
    for (const auto [blob, parent, cells] : worker.overlaps) {
      const bool inner = table_.row_start[blob] >= top && table_.row_stop[blob] <= bottom;
      offer(blob, parent, inner ? cells : unfinished_[blob][parent] += cells);
    }
    for (const std::int64_t label : labelled.labels) {
      if (label != 0 && table_.row_start[label - 1] < top && table_.row_stop[label - 1] <= bottom)
        unfinished_.erase(label - 1);
    }
  });
}

}  // namespace bitgrid
