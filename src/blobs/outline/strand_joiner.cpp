#include "blobs/outline/strand_joiner.hpp"

namespace bitgrid {

void StrandJoiner::Arch::append(std::span<const Step> more) {
  if (more.empty()) return;
  if (steps.empty()) steps.emplace_back();
  steps.back().insert(steps.back().end(), more.begin(), more.end());
}

// From a side that has just reached the seam, until the band's bottom or round to that side again.
void StrandJoiner::follow(std::uint32_t side, const BandTracer& band, std::uint32_t row,
                          Arch& arch) {
  const auto above = static_cast<std::uint32_t>(seam_.size());
  const auto col_of = [&](std::uint32_t of) {
    const LabelledRun& run = of / 2 < above ? seam_[of / 2] : band.top_row[of / 2 - above];
    return static_cast<std::uint32_t>(of % 2 == 0 ? run.start : run.stop);
  };
  const std::uint32_t first = side;
  do {
    const std::uint32_t after = next_[side];
    if (const Step step{row, col_of(after)}; step.col != col_of(side)) arch.append({&step, 1});
    if (after / 2 < above) {
      Arch& old = arches_[after / 2];
      arch.steps.splice(arch.steps.end(), old.steps);
      old.blob = 0;
      side = 2 * old.last_run;
    } else {
      const Strand& strand = band.from_above[after / 2 - above];
      arch.append(band.strand_steps.subspan(strand.offset, strand.steps));
      walked_[after / 2 - above] = true;
      arch.last_run = strand.last_run;
      if (strand.leaves_below) return;
      side = 2 * (above + strand.last_run) + 1;
    }
  } while (side != first);
}

void StrandJoiner::close(const Arch& arch) {
  ring_.clear();
  for (const std::vector<Step>& steps : arch.steps)
    ring_.insert(ring_.end(), steps.begin(), steps.end());
  std::ranges::rotate(ring_, std::ranges::min_element(ring_, {}, &Step::place));
  const Ring ring{arch.blob, arch.part, ring_.front(), 0, std::ssize(ring_)};
  rings_.add({&ring, 1}, ring_);
}

void StrandJoiner::add_band(const BandTracer& band, std::uint32_t row) {
  const auto above = static_cast<std::uint32_t>(seam_.size());
  next_.resize(2 * (above + band.top_row.size()));
  linker_.link(seam_, band.top_row, 0, next_.data());
  walked_.assign(band.top_row.size(), false);

  std::vector<Arch> open(band.from_below.size());
  for (std::size_t i = 0; i < open.size(); ++i) {
    const Strand& strand = band.from_below[i];
    if (strand.blob == 0) continue;
    open[i] = {strand.blob, strand.part, strand.last_run};
    open[i].append(band.strand_steps.subspan(strand.offset, strand.steps));
    if (!strand.leaves_below) follow(2 * (above + strand.last_run) + 1, band, row, open[i]);
  }

  // What the bottom does not lead to is closed.
  const auto close_from = [&](std::uint32_t side, std::int64_t blob, std::int64_t part) {
    Arch ring{blob, part};
    follow(side, band, row, ring);
    close(ring);
  };
  for (const Arch& old : arches_) {
    if (old.blob != 0) close_from(2 * old.last_run, old.blob, old.part);
  }
  for (std::size_t i = 0; i < walked_.size(); ++i) {
    const Strand& strand = band.from_above[i];
    if (strand.blob != 0 && !walked_[i])
      close_from(2 * (above + strand.last_run) + 1, strand.blob, strand.part);
  }
  arches_ = std::move(open);
  seam_ = band.bottom_row;
}

}  // namespace bitgrid
