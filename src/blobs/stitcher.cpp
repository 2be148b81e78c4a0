#include "blobs/stitcher.hpp"

namespace bitgrid {

void Stitcher::stitch(const simd::BandRuns& runs, const Pieces& pieces, Lineage& lineage) {
  absorbed_.clear();
  closed_.clear();
  lineage.band = band_++;
  join_top_row(runs, pieces, lineage);
  open_bottom_row(runs, pieces, lineage);
}

void Stitcher::finish() {
  absorbed_.clear();
  closed_ = std::exchange(open_, {});
}

// Afterwards the root of each set of open blobs holds the set's totals and its earliest birth.
void Stitcher::join_top_row(const simd::BandRuns& runs, const Pieces& pieces, Lineage& lineage) {
  const std::int64_t open = std::ssize(open_);
  std::uint32_t top_pieces = 0;
  copy_row(runs, 0, top_row_, [&](std::uint32_t piece) {
    top_pieces = std::max(top_pieces, piece + 1);
    return open + piece;
  });
  sets_.reset(open + top_pieces);
  join_seam(seam_, top_row_, diagonal_, sets_);

  for (std::int64_t slot = 0; slot < open; ++slot) {
    const std::int64_t root = sets_.root(slot);
    if (root == slot) continue;
    const auto [elder, younger] = std::minmax({open_[root].birth, open_[slot].birth});
    absorbed_.emplace_back(younger, elder);
    open_[root].birth = elder;
    open_[root].totals.add(open_[slot].totals);
  }

  lineage.top.resize(top_pieces);
  lineage.continued = 0;
  for (std::uint32_t piece = 0; piece < top_pieces; ++piece) {
    const std::int64_t root = sets_.root(open + piece);
    if (root < open) {
      lineage.top[piece] = open_[root].birth;
      ++lineage.continued;
      if (pieces.sums != nullptr) open_[root].totals.add(pieces.totals(piece));
    } else {
      lineage.top[piece] = {lineage.band, piece - lineage.continued};
    }
  }
}

void Stitcher::open_bottom_row(const simd::BandRuns& runs, const Pieces& pieces,
                               const Lineage& lineage) {
  const std::int64_t open = std::ssize(open_);
  next_open_.clear();
  next_slot_.assign(open + runs.pieces, -1);
  copy_row(runs, runs.rows() - 1, seam_, [&](std::uint32_t piece) {
    const std::int64_t root = piece < lineage.top.size() ? sets_.root(open + piece) : open + piece;
    if (next_slot_[root] < 0) {
      next_slot_[root] = static_cast<std::int32_t>(next_open_.size());
      next_open_.push_back(root < open ? open_[root]
                                       : OpenBlob{lineage.birth_of(piece), pieces.totals(piece)});
    }
    return next_slot_[root];
  });
  for (std::int64_t slot = 0; slot < open; ++slot) {
    if (next_slot_[slot] < 0 && sets_.root(slot) == slot) closed_.push_back(open_[slot]);
  }
  std::swap(open_, next_open_);
}

}  // namespace bitgrid
