#include "morphology/blob_box.hpp"

#include "grid/bits.hpp"
#include "grid/steps.hpp"
#include "simd/slopes.hpp"

namespace bitgrid {
namespace {

constexpr std::int64_t overrun = simd::Surroundings::overrun;

}  // namespace

// The box has a cell of ground on each side where the grid has one. A cell of another blob counts
// as ground too, which changes nothing, since true ground always lies nearer.
void BlobBox::fit(std::span<const BlobRun> runs) {
  Voxel low{grid_.voxel({runs.front().row, 0}).plane, grid_.rows, grid_.cols};
  Voxel high{grid_.voxel({runs.back().row, 0}).plane, 0, 0};
  cells_ = 0;
  for (const BlobRun& run : runs) {
    const std::int64_t row = grid_.voxel({run.row, 0}).row;
    low = {low.plane, std::min(low.row, row), std::min<std::int64_t>(low.col, run.start)};
    high = {high.plane, std::max(high.row, row), std::max<std::int64_t>(high.col, run.stop - 1)};
    cells_ += run.stop - run.start;
  }
  const auto before = [](std::int64_t first) { return std::max<std::int64_t>(first - 1, 0); };
  corner_ = {before(low.plane), before(low.row), before(low.col)};
  const Voxel size = Voxel{std::min(high.plane + 2, grid_.planes),
                           std::min(high.row + 2, grid_.rows), std::min(high.col + 2, grid_.cols)} -
                     corner_;
  field_.extent = {size.plane, size.row, size.col, grid_.is_volume};
  // Spare columns, a spare row in each plane, and the lead at each end stay zero.
  field_.row_stride = divide_up(size.col, overrun) * overrun + overrun;
  field_.layer_stride = field_.row_stride * (grid_.is_volume ? size.row + 1 : 1);
  lead_ = field_.layer_stride + 4 * field_.row_stride;
  origin_ = lead_ + overrun;
  const std::size_t room =
      2 * origin_ + field_.layer_stride * (grid_.is_volume ? size.plane : size.row);
  if (heights_.size() < room) {
    const auto touch = cells_ < static_cast<std::int64_t>(room / 64) ? detail::Touch::sparsely
                                                                     : detail::Touch::densely;
    heights_ = {};
    marks_ = {};
    heights_ = Buffer<float>(room + room / 4, touch);
    marks_ = Buffer<std::uint8_t>(heights_.size(), touch);
  }
  field_.distances = heights_.data() + origin_;
}

// Runs share a stretch unless a whole vector fits between them.
void BlobBox::list_stretches(std::span<const BlobRun> runs) {
  std::size_t words = 0;
  for (const BlobRun& run : runs) words += 2 + (run.stop - run.start) / 64;
  bits_.assign(words + runs.size(), 0);
  stretches_.clear();
  stretches_.reserve(runs.size());
  Word* bits = bits_.data();
  for (const BlobRun& run : runs) {
    const Voxel at = grid_.voxel({run.row, run.start}) - corner_;
    const std::int64_t stop =
        std::min(divide_up(run.stop - corner_.col, 8) * 8, field_.extent.cols);
    Stretch own{nullptr, static_cast<std::uint32_t>(grid_.is_volume ? at.plane : at.row),
                static_cast<std::uint32_t>(grid_.is_volume ? at.row : 0),
                static_cast<std::uint32_t>(at.col & ~7), static_cast<std::uint32_t>(stop)};
    Stretch* last = stretches_.empty() ? nullptr : &stretches_.back();
    if (last != nullptr && last->layer == own.layer && last->row == own.row &&
        own.start < last->stop + overrun) {
      last->stop = own.stop;
    } else {
      bits += last == nullptr ? 0 : words_for(last->stop - last->start);
      own.bits = reinterpret_cast<const std::uint8_t*>(bits);
      last = &stretches_.emplace_back(own);
    }
    set_run(bits, at.col - last->start, run.stop - corner_.col - last->start);
  }
  field_.stretches = stretches_;
}

void BlobBox::measure(std::span<const BlobRun> runs, const Work& work) {
  fit(runs);
  list_stretches(runs);
  transform_.run(field_, work);
}

void BlobBox::clear() {
  for (const Stretch& stretch : stretches_)
    std::fill_n(&heights_[index_of(stretch)], stretch.stop - stretch.start, 0);
}

std::int64_t BlobBox::index_of(const BlobRun& run) const {
  return origin_ + offset_of(grid_.voxel({run.row, run.start}) - corner_);
}

std::int64_t BlobBox::offset_of(Voxel step) const {
  return step.plane * field_.layer_stride + step.row * field_.row_stride + step.col;
}

}  // namespace bitgrid
