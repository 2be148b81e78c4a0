#pragma once

#include "blobs/label/labelled_band.hpp"
#include "blobs/label/seam.hpp"
#include "blobs/outline/rings.hpp"
#include "blobs/outline/sides.hpp"

namespace bitgrid {

/// A stretch of a ring, from one of a band's seams to the same or the other.
struct Strand {
  std::int64_t blob = 0, part = 0;  ///< The blob is 0 if it was dropped; nothing else is then set.
  bool leaves_below = false;
  std::uint32_t last_run = 0;  ///< Its place in the row at that seam.
  std::uint32_t offset = 0, steps = 0;
};

/// Traces one band. Each thread keeps one.
class BandTracer {
 public:
  /// The band has its links, and its parts for pieces; its labels are still those of `runs.part`.
  /// Rings and strands get those labels for their blobs, and the numbers of their parts.
  void trace(const LabelledBand& parts);

  std::vector<Ring> rings;  ///< Those that meet no seam.
  std::span<const Step> ring_steps, strand_steps;

  /// Parts that reach a seam, and meet another such at a corner.
  std::vector<std::uint32_t> perhaps_pinched;

  std::vector<LabelledRun> top_row, bottom_row;  ///< Labelled by their values.
  std::vector<Strand> from_above, from_below;    ///< One for each run of those rows.

 private:
  std::uint32_t* link_sides(const LabelledBand& parts);

  SideLinker linker_;
  std::vector<simd::Link> corners_;
  std::vector<std::uint8_t> on_seam_, walked_;
  Scratch<Step> steps_;
};

}  // namespace bitgrid
