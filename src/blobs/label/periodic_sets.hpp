#pragma once

#include <cstdint>
#include <vector>

#include "blobs/label/totals.hpp"

namespace bitgrid {

/// Union-find for the parts of blobs in a grid whose edges wrap. It knows how many whole grids each
/// member must be moved to lie next to the rest of its set. A set's root is its lowest member.
class PeriodicSets {
 public:
  /// Adds members, each a set of its own.
  void grow_to(std::int64_t size) {
    while (std::ssize(members_) < size) members_.push_back({std::ssize(members_)});
  }

  /// `b` touches `a` once it is moved by `turns`.
  void join(std::int64_t a, std::int64_t b, Voxel turns);

  std::int64_t root(std::int64_t member);

  /// How far it must be moved if its root stays.
  Voxel turns_of(std::int64_t member) {
    root(member);
    return members_[member].turns;
  }

  /// The axes along which a root's set winds right round, and so meets itself.
  Wrap& winding(std::int64_t root) { return members_[root].winding; }

 private:
  struct Member {
    std::int64_t parent;
    Voxel turns{};  // From its parent.
    Wrap winding{};
  };

  std::vector<Member> members_;
};

inline Wrap operator|(Wrap a, Wrap b) {
  return {a.rows || b.rows, a.cols || b.cols, a.planes || b.planes};
}

/// Moves a blob's centroid by whole grids.
inline void turn(Totals& blob, Voxel turns, const detail::Extent& extent) {
  blob.move_centroid(
      {turns.plane * extent.planes, turns.row * extent.rows, turns.col * extent.cols});
}

/// The same, so that it lies in the grid.
void turn_inside(Totals& blob, const detail::Extent& extent);

/// The same, so that it lies as near to that of `other` as it can.
void turn_towards(Totals& blob, const Totals& other, const detail::Extent& extent, Wrap wrap);

}  // namespace bitgrid
