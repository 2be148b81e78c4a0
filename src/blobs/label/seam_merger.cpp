#include "blobs/label/seam_merger.hpp"

#include "grid/bits.hpp"

namespace bitgrid {

void SeamMerger::add_band(const simd::BandRuns& runs, const BandSums& sums,
                          std::vector<SeamPiece>& seam_pieces) {
  equivalences_.clear();
  finished_.clear();
  next_open_.clear();
  on_seam_.assign(words_for(runs.pieces), 0);
  const bool is_last = band_ + 1 == bands_;
  next_slot_.assign(open_.size() + (is_last ? 0 : runs.pieces), -1);
  if (!open_.empty()) join_top_layer(runs, sums);
  if (!is_last) open_bottom_layer(runs, sums);
  list_seam_pieces(seam_pieces);
  for (std::int64_t slot = 0; slot < std::ssize(open_); ++slot) {
    if (next_slot_[slot] < 0 && sets_.root(slot) == slot) finished_.push_back(open_[slot]);
  }
  std::swap(open_, next_open_);
  top_pieces_ = 0;
  ++band_;
}

// The slot of the open component that a piece continues, or else a number of its own past those.
std::int64_t SeamMerger::set_of(std::uint32_t piece) {
  const std::int64_t own = std::ssize(open_) + piece;
  return piece < top_pieces_ ? sets_.root(own) : own;
}

// Afterwards the root of each set of open components holds the set's totals and its first start.
void SeamMerger::join_top_layer(const simd::BandRuns& runs, const BandSums& sums) {
  const std::int64_t open = std::ssize(open_);
  std::uint32_t top_pieces = 0;
  top_.copy(runs, 0, layer_rows_, [&](std::uint32_t piece) {
    top_pieces = std::max(top_pieces, piece + 1);
    return open + piece;
  });
  top_pieces_ = top_pieces;
  sets_.reset(open + top_pieces);
  std::pair<std::int64_t, std::int64_t> last;
  for_each_contact(seam_, top_, neighbourhood_, [&](const LabelledRun& a, const LabelledRun& b) {
    if (std::exchange(last, {a.label, b.label}) == std::pair(a.label, b.label)) return;
    if (!runs.of_values || open_[a.label].totals.value == runs.value[b.label - open])
      sets_.join(a.label, b.label);
  });

  for (std::int64_t slot = 0; slot < open; ++slot) {
    const std::int64_t root = sets_.root(slot);
    if (root == slot) continue;
    Start& kept = open_[root].start;
    Start other = open_[slot].start;
    if (other.label < kept.label) std::swap(kept, other);
    equivalences_.push_back({other.label, kept.label});
    open_[root].totals.add(open_[slot].totals);
  }

  for (std::uint32_t piece = 0; piece < top_pieces; ++piece) {
    const std::int64_t set = set_of(piece);
    if (set >= open) continue;
    set_bit(on_seam_.data(), piece);
    if (!sums.empty()) open_[set].totals.add(sums.totals(runs, piece));
  }
}

void SeamMerger::open_bottom_layer(const simd::BandRuns& runs, const BandSums& sums) {
  seam_.copy(runs, runs.rows() - layer_rows_, layer_rows_, [&](std::uint32_t piece) {
    const std::int64_t set = set_of(piece);
    if (next_slot_[set] < 0) {
      next_slot_[set] = static_cast<std::int32_t>(next_open_.size());
      next_open_.push_back(set < std::ssize(open_) ? open_[set]
                                                   : Component{{}, sums.totals(runs, piece)});
      set_bit(on_seam_.data(), piece);
    }
    return next_slot_[set];
  });
}

// The bottom layer meets its pieces in its own order, but labels are given in their reading order.
void SeamMerger::list_seam_pieces(std::vector<SeamPiece>& seam_pieces) {
  seam_pieces.clear();
  for (std::size_t w = 0; w < on_seam_.size(); ++w) {
    for (Word bits = on_seam_[w]; bits != 0; bits &= bits - 1) {
      const auto piece = static_cast<std::uint32_t>(w * 64 + std::countr_zero(bits));
      const std::int64_t set = set_of(piece);
      if (set < std::ssize(open_)) {
        seam_pieces.push_back({piece, open_[set].start.label});
        continue;
      }
      const auto inner_before = static_cast<std::uint32_t>(piece - seam_pieces.size());
      next_open_[next_slot_[set]].start = {labels_, band_, inner_before};
      seam_pieces.push_back({piece, labels_++});
    }
  }
}

}  // namespace bitgrid
