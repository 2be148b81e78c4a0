#pragma once

#include <cstdint>
#include <vector>

namespace bitgrid {

/// Counted from 0 over the whole grid, in the reading order of the pieces that get them.
using ProvisionalLabel = std::int64_t;

/// Which provisional labels are of one component, as a forest whose roots are the lowest labels.
/// One entry can stand for a range of labels, so a comb whose teeth all join takes next to no room.
class Equivalences {
 public:
  /// Makes each new label below `end` a root.
  void extend_to(ProvisionalLabel end);

  /// Both are roots, and `lower` stays one.
  void merge(ProvisionalLabel higher, ProvisionalLabel lower) {
    entries_[index_of(higher)].parent = lower;
  }

  [[nodiscard]] std::size_t entries() const { return entries_.size(); }

  /// Makes one entry of neighbours that have one root.
  void compact();

  void clear_finals() { finals_.clear(); }
  /// Once nothing more is merged: gives a root its final label. Those that get none have 0.
  void set_final(ProvisionalLabel root, std::int64_t label);
  /// Then hands each root's final label on to its tree.
  void spread_finals();

  [[nodiscard]] std::int64_t final_of(ProvisionalLabel label) const {
    return finals_[index_of(label)];
  }

 private:
  struct Entry {
    ProvisionalLabel first;  ///< It stands for the labels up to the next entry's.
    ProvisionalLabel parent;
  };

  [[nodiscard]] std::size_t index_of(ProvisionalLabel label) const {
    // Since the last compact(), every label has had an entry of its own.
    return label >= first_single_ ? entries_.size() - (end_ - label)
                                  : search(label, entries_.size());
  }
  [[nodiscard]] std::size_t search(ProvisionalLabel label, std::size_t entries) const;

  std::vector<Entry> entries_;
  std::vector<std::int64_t> finals_;
  ProvisionalLabel first_single_ = 0;
  ProvisionalLabel end_ = 0;
};

}  // namespace bitgrid
