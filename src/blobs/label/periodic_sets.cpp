#include "blobs/label/periodic_sets.hpp"

#include <cmath>

#include "grid/steps.hpp"

namespace bitgrid {

// Afterwards the member, and each on the way, has the root for its parent.
std::int64_t PeriodicSets::root(std::int64_t member) {
  std::int64_t top = member;
  Voxel turns;
  for (; members_[top].parent != top; top = members_[top].parent)
    turns = turns + members_[top].turns;
  while (member != top) {
    const Member before = members_[member];
    members_[member] = {top, turns};
    turns = turns - before.turns;
    member = before.parent;
  }
  return top;
}

void PeriodicSets::join(std::int64_t a, std::int64_t b, Voxel turns) {
  const std::int64_t root_of_a = root(a);
  const std::int64_t root_of_b = root(b);
  const Voxel apart = members_[a].turns + turns - members_[b].turns;
  Wrap& kept = winding(std::min(root_of_a, root_of_b));
  if (root_of_a == root_of_b) {
    kept = kept | Wrap{apart.row != 0, apart.col != 0, apart.plane != 0};
    return;
  }
  kept = winding(root_of_a) | winding(root_of_b);
  if (root_of_a < root_of_b) {
    members_[root_of_b] = {root_of_a, apart};
  } else {
    members_[root_of_a] = {root_of_b, Voxel() - apart};
  }
}

void turn_inside(Totals& blob, const detail::Extent& extent) {
  const auto settle = [&](Wide& sum, std::int64_t size) {
    const Wide period = Wide{blob.area} * size;
    if (sum < 0 || sum >= period) sum = (sum % period + period) % period;
  };
  settle(blob.plane_sum, extent.planes);
  settle(blob.row_sum, extent.rows);
  settle(blob.col_sum, extent.cols);
}

void turn_towards(Totals& blob, const Totals& other, const detail::Extent& extent, Wrap wrap) {
  const auto along = [&](Wide Totals::*sum, std::int64_t size, bool wraps) -> std::int64_t {
    const double apart = to_double(other.*sum) / static_cast<double>(other.area) -
                         to_double(blob.*sum) / static_cast<double>(blob.area);
    return wraps ? std::llround(apart / static_cast<double>(size)) : 0;
  };
  turn(blob,
       {along(&Totals::plane_sum, extent.planes, wrap.planes),
        along(&Totals::row_sum, extent.rows, wrap.rows),
        along(&Totals::col_sum, extent.cols, wrap.cols)},
       extent);
}

}  // namespace bitgrid
