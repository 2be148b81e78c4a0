#include "blobs/measure/parents.hpp"

#include "blobs/label/value_runs.hpp"
#include "blobs/measure/band_span.hpp"

namespace bitgrid {
namespace {

Foreground labels_in(GridView view) {
  view.internal.shown = detail::Shown::nonzero;
  return {
      .view = view, .neighbourhood = detail::usual_connectivity(extent_of(view)), .by = By::label};
}

}  // namespace

ParentPass::ParentPass(BlobTable& table, const Foreground& blobs, const GridView& within,
                       int workers)
    : table_(table),
      blobs_(blobs),
      parents_(table.parent.emplace(table.size())),
      foreground_(labels_in(within)),
      unsigned_(has_unsigned_values(within)),
      workers_(workers),
      covered_(table.size()),
      reader_(foreground_, false) {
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
    for_each_contact(worker.blob_row, worker.parent_row, side_by_side, add);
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
  const BandSpan span(table_, blobs_, labelled.band);
  task.in_order(turn_, [&] {
    for (const auto [blob, parent, cells] : worker.overlaps) {
      offer(blob, parent, span.holds(blob) ? cells : unfinished_[blob][parent] += cells);
    }
    for (const std::int64_t label : labelled.labels) {
      if (label != 0 && !span.holds(label - 1) && span.ends(label - 1))
        unfinished_.erase(label - 1);
    }
  });
}

}  // namespace bitgrid
