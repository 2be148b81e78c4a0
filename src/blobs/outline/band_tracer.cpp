#include "blobs/outline/band_tracer.hpp"

namespace bitgrid {
namespace {

// In place of the next side, where a side leaves the band.
constexpr std::uint32_t no_side = UINT32_MAX;

struct Walker {
  const std::uint32_t* edges;
  const std::uint32_t* next;
  std::uint8_t* walked;
  Step* out;

  // From a side that starts on the line above `row`, to a seam or all the way round. Returns the
  // last side.
  std::uint32_t walk(std::uint32_t first, std::uint32_t row) {
    const Walker own = *this;
    Step* end = out;
    std::uint32_t side = first;
    std::uint32_t col = own.edges[side];
    do {
      own.walked[side] = 1;
      const std::uint32_t after = own.next[side];
      if (after == no_side) break;
      row += 1 - 2 * (side & 1);
      *end = {row, own.edges[after]};
      end += std::exchange(col, own.edges[after]) != own.edges[after] ? 1 : 0;
      side = after;
    } while (side != first);
    out = end;
    return side;
  }
};

}  // namespace

std::uint32_t* BandTracer::link_sides(const LabelledBand& parts) {
  const simd::BandRuns& runs = parts.runs;
  on_seam_.assign(runs.pieces, 0);
  const auto value_of = [&](std::uint32_t part) -> std::int64_t {
    on_seam_[part] = 1;
    return runs.of_values ? runs.value[part] : 0;
  };
  copy_row(runs, 0, top_row, value_of);
  copy_row(runs, runs.rows() - 1, bottom_row, value_of);
  corners_.clear();
  perhaps_pinched.clear();
  for (const simd::Link corner : runs.corner_links) {
    const std::uint32_t part = runs.piece[corner.above];
    if (part == runs.piece[corner.below]) {
      corners_.push_back(corner);
    } else if ((on_seam_[part] & on_seam_[runs.piece[corner.below]]) != 0) {
      perhaps_pinched.push_back(part);
    }
  }
  std::uint32_t* next = linker_.link(runs.size(), runs.edges.data(), runs.links, corners_);
  for (std::size_t run = 0; run < top_row.size(); ++run) next[2 * run + 1] = no_side;
  for (std::size_t run = runs.size() - bottom_row.size(); run < runs.size(); ++run)
    next[2 * run] = no_side;
  return next;
}

void BandTracer::trace(const LabelledBand& parts) {
  const simd::BandRuns& runs = parts.runs;
  const auto blob_of = [&](std::size_t run) { return parts.labels[runs.part[run]]; };
  const auto top = static_cast<std::uint32_t>(parts.band.first_row);
  const std::uint32_t last_row = runs.row_begin[runs.rows() - 1];
  Step* const first = steps_.reserve(std::size_t{2} * runs.size() + 1);
  walked_.assign(std::size_t{2} * runs.size(), 0);
  Walker walker{runs.edges.data(), link_sides(parts), walked_.data(), first};

  const auto strand_from = [&](std::uint32_t side, std::uint32_t row) -> Strand {
    if (blob_of(side / 2) == 0) return {};
    const auto offset = static_cast<std::uint32_t>(walker.out - first);
    const std::uint32_t last = walker.walk(side, row);
    const bool below = last % 2 == 0;
    return {blob_of(side / 2),
            runs.piece[side / 2],
            below,
            last / 2 - (below ? last_row : 0),
            offset,
            static_cast<std::uint32_t>(walker.out - first) - offset};
  };
  from_above.resize(top_row.size());
  from_below.resize(bottom_row.size());
  for (std::uint32_t i = 0; i < top_row.size(); ++i) from_above[i] = strand_from(2 * i, top);
  for (std::uint32_t i = 0; i < bottom_row.size(); ++i)
    from_below[i] = strand_from(2 * (last_row + i) + 1, top + runs.rows());
  strand_steps = {first, walker.out};

  // The first right side of a ring leads straight to its lowest step.
  Step* const inner = walker.out;
  rings.clear();
  for_each_run(runs, [&](std::int64_t r, std::size_t run) {
    if (walker.walked[2 * run + 1] != 0 || blob_of(run) == 0) return;
    const Step* begin = walker.out;
    walker.walk(2 * run + 1, top + r + 1);
    rings.push_back({blob_of(run), runs.piece[run], *begin, begin - inner, walker.out - begin});
  });
  ring_steps = {inner, walker.out};
}

}  // namespace bitgrid
