#include "blobs/outline/rings.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "blobs/label/passes.hpp"

namespace bitgrid {

void Rings::add(std::span<const Ring> rings, std::span<const Step> steps) {
  count_ += rings.size();
  arena_.expect(count_ * sizeof(Ring));
  for (Ring& ring : unsorted_.emplace_back(arena_.keep(rings.data(), rings.size())))
    ring.offset += this->steps();
  spool_.append(std::as_bytes(steps));
}

// By counting, and then within each blob. An outer ring starts above all of its holes.
void Rings::sort(std::int64_t blobs) {
  begin_.assign(blobs + 2, 0);
  for (const Ring& ring : std::views::join(unsorted_)) ++begin_[ring.blob + 1];
  std::partial_sum(begin_.begin(), begin_.end(), begin_.begin());
  rings_ = Buffer<Ring>(begin_.back());
  for (const Ring& ring : std::views::join(unsorted_)) rings_[begin_[ring.blob]++] = ring;
  begin_.pop_back();
  unsorted_ = {};
  arena_ = {};
  for (std::int64_t blob = 0; blob < blobs; ++blob) {
    expect_unchanged(begin_[blob] < begin_[blob + 1]);
    if (begin_[blob] + 1 == begin_[blob + 1]) continue;
    std::sort(&rings_[begin_[blob]], rings_.data() + begin_[blob + 1],
              [](const Ring& a, const Ring& b) {
                return a.part != b.part ? a.part < b.part : a.first.place() < b.first.place();
              });
  }
}

std::span<const Step> Rings::steps_of(const Ring& ring, std::vector<Step>& space) const {
  const auto offset_of = [](const Ring& of) { return of.offset * std::int64_t{sizeof(Step)}; };
  // Rings are read in their order, which is not that of their steps.
  if (constexpr int ahead = 6; rings_.end() - &ring > ahead) {
    if (const auto* soon = static_cast<const char*>(spool_.in_memory(offset_of((&ring)[ahead])))) {
      for (std::int64_t i = 0; i < std::min<std::int64_t>((&ring)[ahead].steps, 64); i += 8)
        __builtin_prefetch(soon + i * sizeof(Step));
    }
  }
  const std::int64_t offset = offset_of(ring);
  if (const void* kept = spool_.in_memory(offset))
    return {static_cast<const Step*>(kept), static_cast<std::size_t>(ring.steps)};
  space.resize(ring.steps);
  spool_.read(offset, std::as_writable_bytes(std::span(space)));
  return space;
}

}  // namespace bitgrid
