#include "blobs/outline/rings.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "blobs/label/passes.hpp"

namespace bitgrid {

void Rings::add(std::span<Ring> rings, std::span<const Step> steps) {
  for (Ring& ring : rings) ring.offset += this->steps();
  unsorted_.append(std::as_bytes(rings));
  spool_.append(std::as_bytes(steps));
}

// By counting, and then within each blob. An outer ring starts above all of its holes.
void Rings::sort(std::int64_t blobs, const std::function<void(Ring&)>& rename) {
  const auto for_each_ring = [&](const auto& visit) {
    std::array<Ring, 1024> some{};
    for (std::int64_t done = 0; done < unsorted_.size(); done += sizeof some) {
      const std::span<Ring> rings(some.data(),
                                  std::min(some.size(), (unsorted_.size() - done) / sizeof(Ring)));
      unsorted_.read(done, std::as_writable_bytes(rings));
      for (Ring& ring : rings) {
        rename(ring);
        visit(ring);
      }
    }
  };
  begin_.assign(blobs + 2, 0);
  for_each_ring([&](const Ring& ring) { ++begin_[ring.blob + 1]; });
  std::partial_sum(begin_.begin(), begin_.end(), begin_.begin());
  rings_ = Buffer<Ring>(begin_.back());
  for_each_ring([&](const Ring& ring) { rings_[begin_[ring.blob]++] = ring; });
  begin_.pop_back();
  unsorted_ = Spool(0);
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
