#include "path/spread/search.hpp"

#include <cmath>
#include <numeric>

#include "grid/neighbourhood.hpp"
#include "path/lengths.hpp"
#include "path/query.hpp"
#include "path/spread/bucket_width.hpp"

namespace bitgrid {
namespace {

// With all of the least cost, the steps towards the goal would stay within their bucket.
constexpr double estimated_share = 0.98;

// One closed row follows each plane, and so comes before the next.
Grid framed_for_spreading(const Extent& extent) {
  return {(extent.is_volume ? extent.planes + 2 : 1) * (extent.rows + 1) + 3, extent.cols + 2};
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

template <class Change>
void change_all(Buffer<double>& lengths, const Work& work, const Change& change) {
  constexpr std::int64_t share = 1 << 20;
  run_tasks(divide_up(std::ssize(lengths), share), work, [&](const Task& task) {
    const std::int64_t first = task.index * share;
    change(std::span(&lengths[first], std::min(share, std::ssize(lengths) - first)));
  });
}

}  // namespace

SpreadSearch::SpreadSearch(const Terrain& terrain, const Grid& open, const CellCosts& costs,
                           const PathOptions& options)
    : extent_(terrain.extent),
      open_(framed_for_spreading(extent_)),
      beyond_(std::nextafter(options.max_cost, no_length)),
      least_cost_(costs.least),
      sample_(sample_of_steps(open, costs.plane)),
      open_cells_(open.count()) {
  spread_.is_flat = !extent_.is_volume;
  spread_.row_bits = 64 * open_.words_per_row();
  spread_.rows_per_bit = 1 / static_cast<double>(spread_.row_bits);
  for (std::int64_t r = 0; r < open.rows(); ++r) {
    const std::span<Word> out = open_.row(place_of({r, 0}).bit / spread_.row_bits);
    for (std::int64_t w = 0; w < std::ssize(out); ++w) out[w] = word_at(open.row(r), 64 * w - 1);
  }
  unsettled_ = open_;
  spread_.open = reinterpret_cast<const std::uint8_t*>(open_.row(0).data());
  spread_.unsettled = reinterpret_cast<std::uint8_t*>(unsettled_.row(0).data());
  spread_.costs = costs.plane;
  spread_.cuts_corners = options.cut_corners;
  lay_steps(terrain, options.moves);
}

void SpreadSearch::lay_steps(const Terrain& terrain, Moves moves) {
  const auto step_of = [&](int number) {
    return step_numbered(number + (spread_.is_flat ? simd::steps_in_a_plane : 0));
  };
  const int most_axes = Neighbourhood(static_cast<Connectivity>(moves)).axes();
  for (int i = 0; i < step_count(); ++i) {
    const Voxel step = step_of(i);
    spread_.offsets[i] = {
        (step.plane * extent_.rows + step.row) * extent_.cols + step.col,
        (step.plane * (extent_.rows + 1) + step.row) * spread_.row_bits + step.col};
    const auto axes = std::abs(step.plane) + std::abs(step.row) + std::abs(step.col);
    if (axes >= 1 && axes <= most_axes) spread_.moves |= 1U << i;
  }
  // In degrees, each row has its steps up and across. Those down are the next row's steps up.
  const bool varies = terrain.world != nullptr && terrain.world->degrees;
  const int own_steps = varies ? 6 : step_count();
  spread_.half_steps_per_row = varies ? own_steps : 0;
  for (std::int64_t row = -1; row < (varies ? extent_.rows + 1 : 0); ++row) {
    for (int i = 0; i < own_steps; ++i)
      spread_.half_steps.push_back(step_length(terrain.world, terrain.box.top + row, step_of(i)) /
                                   2);
  }
  spread_.half_steps.push_back(0);
  const CellSides sides = CellSides::at_row(
      terrain.world, static_cast<double>(terrain.box.top + terrain.box.bottom) / 2);
  shortest_side_ = std::min({sides.plane, sides.row, sides.col});
}

// Only where many cells cost about the least does an estimate repay its time.
void SpreadSearch::aim_at(std::span<const Cell> goals) {
  if (!spread_.is_flat || sample_.empty() || !(sample_[sample_.size() / 8] < 8 * least_cost_))
    return;
  const auto least_of = [&](int step) {
    double least = no_length;
    for (std::int64_t row = 1; row <= (spread_.half_steps_per_row == 0 ? 1 : extent_.rows); ++row)
      least = std::min(least, spread_.half_steps[row * spread_.half_steps_per_row + step]);
    return 2 * least * least_cost_ * estimated_share;
  };
  const Box box = box_around(goals);
  enum FlatStep { up_left = 0, up = 1, left = 3 };
  const double down = least_of(up);
  const double across = least_of(left);
  const double diagonal = (spread_.moves & 1U << up_left) != 0 ? least_of(up_left) : no_length;
  if (!std::isfinite((down + across) * static_cast<double>(extent_.rows + extent_.cols))) return;
  const auto real = [](std::int64_t index) { return static_cast<double>(index); };
  spread_.estimate = {real(box.top + 1),
                      real(box.left + 1),
                      real(box.bottom),
                      real(box.right),
                      down,
                      across,
                      std::max(down + across - diagonal, 0.0)};
}

simd::Reached SpreadSearch::place_of(Cell cell) const {
  const Voxel at = extent_.voxel(cell);
  const std::int64_t row = (spread_.is_flat ? 0 : (at.plane + 1) * (extent_.rows + 1)) + at.row + 1;
  return {cell.row * extent_.cols + cell.col, row * spread_.row_bits + at.col + 1};
}

std::optional<Cell> SpreadSearch::run(std::span<const Cell> starts, std::span<const Cell> goals,
                                      const Work& work) {
  constexpr std::size_t few = 1000;
  const bool is_dense = starts.size() > few || spread_.is_flat;
  spread_.lengths = lengths_ =
      Buffer<double>(extent_.cells(), is_dense ? detail::Touch::densely : detail::Touch::sparsely);
  spread_.untouched = beyond_;
  starts_.assign(starts.begin(), starts.end());
  aim_at(goals);
  return spread(starts, goals, work);
}

std::optional<Cell> SpreadSearch::spread(std::span<const Cell> starts, std::span<const Cell> goals,
                                         const Work& work) {
  constexpr std::size_t cells_at_once = 1 << 16;
  // A little narrower than the step, so that rounding keeps none within a bucket.
  const double width =
      bucket_width(sample_, spread_.estimate.is_given() ? estimated_share * least_cost_ : 0) *
      shortest_side_ / 1.001;
  spread_.queue = Buckets<Reached>(std::clamp(width, 1e-300, 1e300));
  Grid is_goal = goals.empty() ? Grid() : framed_for_spreading(extent_);
  for (const Cell goal : goals) set_bit(is_goal.row(0).data(), place_of(goal).bit);
  for (const Cell start : starts) {
    const Reached at = place_of(start);
    spread_.queue.add(spread_.estimate.from(static_cast<double>(start.row + 1),
                                            static_cast<double>(start.col + 1)),
                      at);
    lengths_[at.cell] = spread_.coded(0);
  }
  std::vector<Reached> cells;
  std::vector<Reached> spare;
  std::optional<std::pair<double, std::int64_t>> nearest;
  Pulse pulse(work, static_cast<double>(open_cells_));
  // An estimate is summed in another order than a path's steps are, and so is rounded otherwise.
  const double slack = spread_.estimate.is_given() ? 1 + 1e-6 : 1;
  while ((!nearest || spread_.queue.may_have_less_than(nearest->first * slack)) &&
         spread_.queue.take(cells)) {
    simd::mark_settled(spread_, cells);
    if (!spread_.is_flat) sort_by_place(cells, extent_.cells(), spare);
    for (std::size_t first = 0; first < cells.size(); first += cells_at_once) {
      const auto some =
          std::span(cells).subspan(first, std::min(cells_at_once, cells.size() - first));
      simd::expand(spread_, some);
      pulse.step(std::ssize(some));
    }
    if (goals.empty()) continue;
    const Word* const goal_bits = is_goal.row(0).data();
    for (const Reached at : cells) {
      if (!test_bit(goal_bits, at.bit)) continue;
      const std::pair goal(length_at(at.cell), at.cell);
      if (!nearest || goal < *nearest) nearest = goal;
    }
  }
  if (!nearest) return {};
  return cell_at({nearest->second});
}

Buffer<double> SpreadSearch::lengths_from(std::span<const Cell> starts, const Work& work) && {
  spread_.lengths = lengths_ = Buffer<double>(extent_.cells(), detail::Touch::wholly);
  change_all(lengths_, work.part(0, 0.1),
             [&](std::span<double> some) { std::ranges::fill(some, beyond_); });
  spread(starts, {}, work.part(0.1, 1));
  if (beyond_ != no_length) {
    change_all(lengths_, work.part(1, 1),
               [&](std::span<double> some) { std::ranges::replace(some, beyond_, no_length); });
  }
  return std::move(lengths_);
}

}  // namespace bitgrid
