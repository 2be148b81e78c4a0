#include "morphology/distance_field.hpp"

#include <array>

#include "bitgrid/error.hpp"
#include "grid/bits.hpp"
#include "morphology/parabolas.hpp"
#include "simd/distances.hpp"

namespace bitgrid {
namespace {

using simd::Window;

// Lowers squared distances along one axis of a layer.
class AxisTransform {
 public:
  explicit AxisTransform(double side) : parabolas_(side) {
    for (std::size_t k = 0; k < step_squares_.size(); ++k)
      step_squares_[k] = (static_cast<double>(k) * side) * (static_cast<double>(k) * side);
  }

  [[nodiscard]] Window window(std::int64_t stride, std::int64_t before, std::int64_t after) const {
    return {step_squares_.data(), stride, before, after};
  }

  // For the cells from `first` to `last`, beyond which nothing is nearer.
  void lower_by_parabolas(const double* squares, std::int64_t stride, std::int64_t first,
                          std::int64_t last, double* lowered) {
    parabolas_.clear();
    for (std::int64_t i = first; i <= last; ++i)
      parabolas_.add(static_cast<double>(i), squares[i * stride]);
    for (std::int64_t i = first; i <= last; ++i)
      lowered[i * stride] = parabolas_.lowest_at(static_cast<double>(i));
  }

 private:
  std::array<double, Window::reach + 2> step_squares_{};
  Parabolas parabolas_;
};

void grow(Buffer<double>& zeros, std::size_t size) {
  if (zeros.size() < size) zeros = Buffer<double>(size + size / 4);
}

}  // namespace

// Turns the counts of one layer into distances.
class alignas(64) DistanceTransform::LayerTransform {
 public:
  explicit LayerTransform(CellSides sides) : sides_(sides), down_(sides.row), across_(sides.col) {}

  void run(const DistanceField& field, std::span<const Stretch> layer) {
    line_.resize(field.extent.cols + 2 * margin, endless);
    lowered_line_.resize(line_.size());
    const std::int64_t stride = field.extent.cols + Window::group;
    if (field.extent.is_volume) lower_down_columns(field, layer, stride);
    for (const Stretch& stretch : layer) {
      float* cells = field.distances + field.index_of(stretch);
      const std::int64_t count = stretch.stop - stretch.start;
      if (field.extent.is_volume) {
        const std::int64_t first = stretch.row * stride + stretch.start;
        std::copy_n(&lowered_plane_[first], count, &line_[margin]);
        std::fill_n(&plane_[first], count, 0);
      } else {
        simd::square_counts(cells, count, sides_.row, &line_[margin]);
      }
      lower_line(count, stretch.start > 0, stretch.stop < field.extent.cols);
      simd::take_roots(&lowered_line_[margin], count, cells);
    }
  }

 private:
  static constexpr std::int64_t margin = Window::reach + Window::group;

  void lower_down_columns(const DistanceField& field, std::span<const Stretch> layer,
                          std::int64_t stride) {
    const std::int64_t rows = field.extent.rows;
    grow(plane_, rows * stride);
    grow(lowered_plane_, rows * stride);
    caps_.resize(stride, endless);
    for (const Stretch& stretch : layer) {
      simd::square_counts(field.distances + field.index_of(stretch), stretch.stop - stretch.start,
                          sides_.plane, &plane_[stretch.row * stride + stretch.start]);
    }
    far_columns_.clear();
    for (const Stretch& stretch : layer) {
      const Window window = down_.window(stride, stretch.row, rows - 1 - stretch.row);
      for (std::int64_t c = stretch.start;;) {
        const std::int64_t at = stretch.row * stride + c;
        c += static_cast<std::int64_t>(simd::lower_squares(window, &plane_[at], &caps_[c],
                                                           stretch.stop - c, &lowered_plane_[at]));
        if (c >= stretch.stop) break;
        far_columns_.push_back(c);
        caps_[c] = 0;  // So that it holds up no further window.
      }
    }
    for (const std::int64_t c : far_columns_) {
      down_.lower_by_parabolas(&plane_[c], stride, 0, rows - 1, &lowered_plane_[c]);
      caps_[c] = endless;
    }
  }

  // Beyond each end of the line there is an unselected cell, or else the grid's edge.
  void lower_line(std::int64_t count, bool cell_before, bool cell_after) {
    double* squares = &line_[margin];
    double* lowered = &lowered_line_[margin];
    squares[-1] = cell_before ? 0 : endless;
    cell_after ? std::fill_n(squares + count, Window::group, 0)
               : std::fill_n(squares + count, margin, endless);
    const Window window = across_.window(1, Window::reach, Window::reach);
    for (std::int64_t c = 0; c < count;) {
      c += static_cast<std::int64_t>(
          simd::lower_squares(window, squares + c, squares + c, count - c, lowered + c));
      if (c >= count) break;
      std::int64_t first = c;
      while (first >= 0 && squares[first] > 0) --first;
      while (c < count && squares[c] > 0) ++c;
      across_.lower_by_parabolas(squares, 1, first, c, lowered);
    }
  }

  CellSides sides_;
  AxisTransform down_, across_;
  std::vector<double> line_, lowered_line_, caps_;
  Buffer<double> plane_, lowered_plane_;  // The first is all zeros between layers.
  std::vector<std::int64_t> far_columns_;
};

DistanceTransform::DistanceTransform(CellSides sides) : sides_(sides) {}
DistanceTransform::DistanceTransform(DistanceTransform&&) noexcept = default;
DistanceTransform::~DistanceTransform() = default;

// For a stripe through all layers: these columns of a flat grid, or these rows of each plane.
void DistanceTransform::count(const DistanceField& field, std::int64_t from,
                              std::int64_t to) const {
  const bool by_rows = field.extent.is_volume;
  const auto for_each_piece = [&](std::span<const Stretch> layer, const auto& visit) {
    const auto first = std::ranges::partition_point(
        layer, [&](const Stretch& one) { return by_rows ? one.row < from : one.stop <= from; });
    for (const Stretch& stretch : std::span(first, layer.end())) {
      if ((by_rows ? stretch.row : stretch.start) >= to) break;
      const std::int64_t skipped = by_rows ? 0 : std::max<std::int64_t>(from - stretch.start, 0);
      const std::int64_t stop = by_rows ? stretch.stop : std::min<std::int64_t>(to, stretch.stop);
      visit(stretch.bits + skipped / 8, field.distances + field.index_of(stretch) + skipped,
            stop - stretch.start - skipped);
    }
  };
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    for_each_piece(layers_[layer], [&](const std::uint8_t* bits, float* counts, std::size_t cells) {
      simd::count_forwards(bits, layer == 0 ? nullptr : counts - field.layer_stride, cells, counts);
    });
  }
  for (std::size_t layer = layers_.size() - 1; layer-- > 0;) {
    for_each_piece(layers_[layer], [&](const std::uint8_t*, float* counts, std::size_t cells) {
      simd::count_backwards(counts + field.layer_stride, cells, counts);
    });
  }
}

void DistanceTransform::run(const DistanceField& field, const Work& work) {
  constexpr std::int64_t cells_of_a_task = 1 << 16;
  constexpr std::int64_t most_cells_of_a_stripe = 1 << 24;
  constexpr std::int64_t least_columns_of_a_stripe = 64;
  if (field.stretches.empty()) return;
  const detail::Extent& extent = field.extent;
  const std::int64_t layers = extent.is_volume ? extent.planes : extent.rows;
  if (layers > INT32_MAX)
    throw InvalidArgument("distances are measured through at most 2,147,483,647 rows or planes");
  layers_.assign(layers, {});
  std::int64_t cells = 0;
  for (const Stretch& stretch : field.stretches) {
    std::span<const Stretch>& layer = layers_[stretch.layer];
    layer = {&stretch - layer.size(), layer.size() + 1};
    cells += stretch.stop - stretch.start;
  }
  const std::int64_t tasks = std::min(divide_up(cells, cells_of_a_task), layers);
  const int workers = work.workers(tasks);

  const std::int64_t width = extent.is_volume ? extent.rows : extent.cols;
  const std::int64_t least = extent.is_volume ? 1 : least_columns_of_a_stripe;
  const std::int64_t stripes = workers * divide_up(cells, workers * most_cells_of_a_stripe);
  const std::int64_t stripe = divide_up(width, stripes * least) * least;
  run_tasks(divide_up(width, stripe), workers, work.part(0, 0.3), [&](const Task& task) {
    count(field, task.index * stripe, (task.index + 1) * stripe);
  });

  while (std::ssize(workers_) < workers) workers_.emplace_back(sides_);
  run_tasks(tasks, workers, work.part(0.3, 1), [&](const Task& task) {
    const auto first_of = [&](std::int64_t index) { return layers * index / tasks; };
    for (auto layer = first_of(task.index); layer < first_of(task.index + 1); ++layer)
      workers_[task.worker].run(field, layers_[layer]);
  });
}

}  // namespace bitgrid
