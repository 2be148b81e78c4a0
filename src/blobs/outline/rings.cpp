#include "blobs/outline/rings.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace bitgrid {

void Rings::add(std::span<const Ring> rings, std::span<const Step> steps) {
  const std::int64_t base = this->steps();
  for (const Ring& ring : rings) rings_.emplace_back(ring).offset += base;
  spool_.append(std::as_bytes(steps));
}

// An outer ring starts above all of its holes.
void Rings::sort() {
  std::ranges::sort(rings_, {}, [](const Ring& ring) {
    return std::tuple(ring.blob, ring.part, ring.first.place());
  });
  begin_.assign(rings_.empty() ? 1 : rings_.back().blob + 1, 0);
  for (const Ring& ring : rings_) ++begin_[ring.blob];
  std::partial_sum(begin_.begin(), begin_.end(), begin_.begin());
}

}  // namespace bitgrid
