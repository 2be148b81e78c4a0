#include "path/volume/search.hpp"

#include <cmath>
#include <numeric>

#include "bitgrid/error.hpp"
#include "grid/bits.hpp"
#include "grid/neighbourhood.hpp"
#include "grid/steps.hpp"
#include "path/cost.hpp"

namespace bitgrid {
namespace {

// One closed row follows each plane, and so comes before the next.
Grid framed_volume(const detail::Extent& extent) {
  return {(extent.planes + 2) * (extent.rows + 1) + 3, extent.cols + 2};
}

// Roughly in the order of memory, so that a cell finds its neighbours in the cache.
void sort_by_place(std::vector<simd::Reached>& cells, std::int64_t size,
                   std::vector<simd::Reached>& spare) {
  constexpr int digits = 11;
  if (cells.size() < 1 << digits) return;
  const int shift = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size) >> digits));
  std::array<std::size_t, (1 << digits) + 1> begins{};
  for (const simd::Reached at : cells) ++begins[(at.cell >> shift) + 1];
  std::partial_sum(begins.begin(), begins.end(), begins.begin());
  spare.resize(cells.size());
  for (const simd::Reached at : cells) spare[begins[at.cell >> shift]++] = at;
  cells.swap(spare);
}

}  // namespace

VolumeSearch::VolumeSearch(const Grid& open, const detail::Extent& extent, const CellSides& sides,
                           const PathOptions& options)
    : extent_(extent), open_(framed_volume(extent)), open_cells_(open.count()) {
  constexpr double most_oblong = 1e4;
  const auto [shortest, longest] = std::minmax({sides.plane, sides.row, sides.col});
  if (longest > most_oblong * shortest)
    throw InvalidArgument("for a path, no side of a cell may be over 10,000 times another");
  const std::int64_t row_bits = 64 * open_.words_per_row();
  for (std::int64_t r = 0; r < open.rows(); ++r) {
    const std::span<Word> out = open_.row(place_of({r, 0}).bit / row_bits);
    for (std::int64_t w = 0; w < std::ssize(out); ++w) out[w] = word_at(open.row(r), 64 * w - 1);
  }
  unsettled_ = open_;
  spread_.open = reinterpret_cast<const std::uint8_t*>(open_.row(0).data());
  spread_.unsettled = reinterpret_cast<std::uint8_t*>(unsettled_.row(0).data());
  spread_.cuts_corners = options.cut_corners;
  // A little narrower than the shortest step, so that rounding keeps no step within a bucket.
  spread_.buckets_per_length = 1.001 / shortest;
  const int most_axes = Neighbourhood(static_cast<Connectivity>(options.moves)).axes();
  for (int i = 0; i < simd::step_count; ++i) {
    const Voxel step = step_numbered(i);
    spread_.offsets[i] = {(step.plane * extent.rows + step.row) * extent.cols + step.col,
                          (step.plane * (extent.rows + 1) + step.row) * row_bits + step.col};
    spread_.costs[i] = sides.length_of(step);
    const auto axes = std::abs(step.plane) + std::abs(step.row) + std::abs(step.col);
    if (axes >= 1 && axes <= most_axes) spread_.moves |= 1U << i;
  }
  spread_.buckets.resize(
      std::bit_ceil(static_cast<std::size_t>(spread_.costs[0] * spread_.buckets_per_length) + 3));
}

simd::Reached VolumeSearch::place_of(Cell cell) const {
  const Voxel at = extent_.voxel(cell);
  const std::int64_t row = (at.plane + 1) * (extent_.rows + 1) + at.row + 1;
  return {cell.row * extent_.cols + cell.col, row * 64 * open_.words_per_row() + at.col + 1};
}

std::optional<Cell> VolumeSearch::run(std::span<const Cell> starts, std::span<const Cell> goals,
                                      const Work& work) {
  constexpr std::size_t few = 1000;
  spread_.lengths = lengths_ = Buffer<double>(
      extent_.cells(), starts.size() > few ? detail::Touch::densely : detail::Touch::sparsely);
  spread_.untouched = no_length;
  return spread(starts, goals, work);
}

std::optional<Cell> VolumeSearch::spread(std::span<const Cell> starts, std::span<const Cell> goals,
                                         const Work& work) {
  constexpr std::size_t cells_at_once = 1 << 16;
  Grid is_goal = goals.empty() ? Grid() : framed_volume(extent_);
  for (const Cell goal : goals) set_bit(is_goal.row(0).data(), place_of(goal).bit);
  for (const Cell start : starts) {
    spread_.buckets[0].push_back(place_of(start));
    lengths_[place_of(start).cell] = spread_.coded(0);
  }
  std::vector<simd::Reached> spare;
  Pulse pulse(work, 1.2 * static_cast<double>(open_cells_));
  for (std::int64_t bucket = 0, waiting = std::ssize(starts); waiting > 0; ++bucket) {
    std::vector<simd::Reached>& cells = spread_.buckets[bucket & (std::ssize(spread_.buckets) - 1)];
    std::optional<std::pair<double, std::int64_t>> nearest;
    for (std::size_t i = 0; !goals.empty() && i < cells.size(); ++i) {
      if (!test_bit(is_goal.row(0).data(), cells[i].bit)) continue;
      const std::pair goal(length_at(cells[i].cell), cells[i].cell);
      if (!nearest || goal < *nearest) nearest = goal;
    }
    if (nearest) return Cell{nearest->second / extent_.cols, nearest->second % extent_.cols};
    sort_by_place(cells, extent_.cells(), spare);
    for (std::size_t first = 0; first < cells.size(); first += cells_at_once) {
      const auto some =
          std::span(cells).subspan(first, std::min(cells_at_once, cells.size() - first));
      waiting += simd::settle(spread_, bucket, some) - std::ssize(some);
      pulse.step(std::ssize(some));
    }
    cells.clear();
  }
  return {};
}

// Where several steps lead back equally far, it keeps straight on.
std::vector<Cell> VolumeSearch::way_to(Cell goal) const {
  std::vector<Cell> cells{goal};
  int last = 0;
  for (simd::Reached at = place_of(goal); length_at(at.cell) > 0;) {
    const std::uint32_t steps = spread_.steps_from(at.bit);
    const auto leads_back = [&](int step) {
      return (steps >> step & 1) != 0 &&
             length_at(at.cell + spread_.offsets[step].cell) + spread_.costs[step] ==
                 length_at(at.cell);
    };
    while (!leads_back(last)) last = (last + 1) % simd::step_count;
    at = {at.cell + spread_.offsets[last].cell, at.bit + spread_.offsets[last].bit};
    cells.push_back({at.cell / extent_.cols, at.cell % extent_.cols});
  }
  std::ranges::reverse(cells);
  return cells;
}

Buffer<double> VolumeSearch::lengths_from(std::span<const Cell> starts, const Work& work) && {
  constexpr std::int64_t share = 1 << 20;
  spread_.lengths = lengths_ = Buffer<double>(extent_.cells());
  run_tasks(divide_up(extent_.cells(), share), work.part(0, 0.1), [&](const Task& task) {
    const std::int64_t first = task.index * share;
    std::fill_n(&lengths_[first], std::min(share, extent_.cells() - first), no_length);
  });
  spread(starts, {}, work.part(0.1, 1));
  return std::move(lengths_);
}

double length_along(std::span<const Cell> cells, const detail::Extent& extent,
                    const CellSides& sides) {
  std::array<std::int64_t, 8> counts{};
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Voxel step = extent.voxel(cells[i]) - extent.voxel(cells[i - 1]);
    ++counts[4 * std::abs(step.plane) + 2 * std::abs(step.row) + std::abs(step.col)];
  }
  double length = 0;
  for (int kind = 1; kind < 8; ++kind)
    length +=
        static_cast<double>(counts[kind]) * sides.length_of({kind / 4, kind / 2 % 2, kind % 2});
  return length;
}

}  // namespace bitgrid
