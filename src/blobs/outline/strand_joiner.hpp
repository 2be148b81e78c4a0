#pragma once

#include "blobs/outline/band_tracer.hpp"
#include "blobs/outline/parts.hpp"
#include "blobs/outline/pinches.hpp"
#include "blobs/outline/step_lists.hpp"

namespace bitgrid {

/// Joins the strands of bands into rings, from the top down. It remembers only the rings that cross
/// the last seam.
class StrandJoiner {
 public:
  StrandJoiner(Rings& rings, PartNames& parts) : rings_(rings), parts_(parts) {}

  /// Call it for each band in turn, and then for an empty one. Its strands have the names of their
  /// parts. `row` is the band's first.
  void add_band(const BandTracer& band, std::uint32_t row);

 private:
  // Comes up through the last seam on the right of one run, and goes down on the left of one.
  struct OpenRing {
    std::int64_t blob = 0, part = 0;  // The blob is 0 if there is nothing left to follow.
    std::uint32_t last_run = 0;
    StepLists::List steps{};
  };

  void link_seam(const BandTracer& band);
  void follow(std::uint32_t side, const BandTracer& band, std::uint32_t row, OpenRing& open);
  void close(const OpenRing& open);

  Rings& rings_;
  PartNames& parts_;
  PinchSplitter splitter_;
  SideLinker linker_;
  std::vector<LabelledRun> seam_;
  std::vector<OpenRing> open_rings_;  // For each run of the seam.
  // For the sides of the seam's runs, and then the top row's.
  std::vector<std::uint32_t> edges_;
  const std::uint32_t* next_ = nullptr;
  std::vector<simd::Link> links_;
  StepLists lists_;
  std::vector<bool> walked_;  // For each strand from above.
  std::vector<Ring> closed_;
  std::vector<Step> closed_steps_;
};

}  // namespace bitgrid
