#include "blobs/outline/strand_joiner.hpp"

namespace bitgrid {

void StrandJoiner::link_seam(const BandTracer& band) {
  const std::span<const LabelledRun> below = band.top_row;
  edges_.clear();
  for (const std::span<const LabelledRun> row : {std::span<const LabelledRun>(seam_), below}) {
    for (const LabelledRun& run : row) {
      edges_.push_back(run.start);
      edges_.push_back(run.stop);
    }
  }
  links_.clear();
  const auto link = [&](const LabelledRun& a, const LabelledRun& b) {
    if (a.label != b.label) return;
    const auto above = static_cast<std::uint32_t>(&a - seam_.data());
    if (a.stop != b.start && b.stop != a.start) {
      links_.push_back({above, static_cast<std::uint32_t>(&b - below.data() + std::ssize(seam_))});
    } else if (open_rings_[above].blob != 0) {
      parts_.may_be_pinched(open_rings_[above].part);
    }
  };
  for_each_contact(seam_, below, corner_to_corner, link);
  next_ = linker_.link(edges_.size() / 2, edges_.data(), links_, {});
}

// From a side that has just reached the seam, until the band's bottom or round to that side again.
void StrandJoiner::follow(std::uint32_t side, const BandTracer& band, std::uint32_t row,
                          OpenRing& open) {
  const auto above = static_cast<std::uint32_t>(seam_.size());
  const std::uint32_t first = side;
  do {
    const std::uint32_t after = next_[side];
    if (const Step step{row, edges_[after]}; step.col != edges_[side])
      lists_.append(open.steps, {&step, 1});
    if (after / 2 < above) {
      OpenRing& old = open_rings_[after / 2];
      lists_.join(open.steps, old.steps);
      old.blob = 0;
      side = 2 * old.last_run;
    } else {
      const Strand& strand = band.from_above[after / 2 - above];
      lists_.append(open.steps, band.strand_steps.subspan(strand.offset, strand.steps));
      walked_[after / 2 - above] = true;
      open.last_run = strand.last_run;
      if (strand.leaves_below) return;
      side = 2 * (above + strand.last_run) + 1;
    }
  } while (side != first);
}

void StrandJoiner::close(const OpenRing& open) {
  std::int64_t offset = std::ssize(closed_steps_);
  lists_.take(open.steps, closed_steps_);
  const std::span<Step> steps = std::span(closed_steps_).subspan(offset);
  const std::size_t whole = steps.size();
  const bool pinched = parts_.is_perhaps_pinched(open.part);
  for (const std::size_t length : pinched ? splitter_.split(steps) : std::span(&whole, 1)) {
    const std::span<Step> ring = std::span(closed_steps_).subspan(offset, length);
    std::rotate(ring.begin(), std::ranges::min_element(ring, {}, &Step::place), ring.end());
    closed_.push_back({open.blob, open.part, ring.front(), offset, std::ssize(ring)});
    offset += std::ssize(ring);
  }
}

void StrandJoiner::add_band(const BandTracer& band, std::uint32_t row) {
  const auto above = static_cast<std::uint32_t>(seam_.size());
  link_seam(band);
  closed_.clear();
  closed_steps_.clear();
  walked_.assign(band.top_row.size(), false);

  std::vector<OpenRing> open(band.from_below.size());
  for (std::size_t i = 0; i < open.size(); ++i) {
    const Strand& strand = band.from_below[i];
    if (strand.blob == 0) continue;
    open[i] = {strand.blob, strand.part, strand.last_run};
    lists_.append(open[i].steps, band.strand_steps.subspan(strand.offset, strand.steps));
    if (!strand.leaves_below) follow(2 * (above + strand.last_run) + 1, band, row, open[i]);
  }

  // What the bottom does not lead to is closed.
  const auto close_from = [&](std::uint32_t side, std::int64_t blob, std::int64_t part) {
    OpenRing ring{blob, part};
    follow(side, band, row, ring);
    close(ring);
  };
  for (const OpenRing& old : open_rings_) {
    if (old.blob != 0) close_from(2 * old.last_run, old.blob, old.part);
  }
  for (std::size_t i = 0; i < walked_.size(); ++i) {
    const Strand& strand = band.from_above[i];
    if (strand.blob != 0 && !walked_[i])
      close_from(2 * (above + strand.last_run) + 1, strand.blob, strand.part);
  }
  rings_.add(closed_, closed_steps_);
  open_rings_ = std::move(open);
  seam_ = band.bottom_row;
}

}  // namespace bitgrid
