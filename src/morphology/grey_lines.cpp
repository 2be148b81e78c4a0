#include "morphology/grey_lines.hpp"

#include <array>

#include "grid/bits.hpp"

namespace bitgrid {
namespace {

// Calls visit(cell of the lines, the same in the picture), in an order that suits the cache.
template <class Visit>
void for_each_pair(GreyLines& lines, float* first, std::int64_t along, std::int64_t across,
                   const Visit& visit) {
  constexpr std::int64_t block = 16;
  const std::int64_t count = lines.count;
  float* cells = lines.cells.data();
  for (std::int64_t i = 0; across == 1 && i < lines.length; ++i) {
    const float* later = first + std::min(i + block, lines.length - 1) * along;
    __builtin_prefetch(later);
    __builtin_prefetch(later + count - 1);
    for (std::int64_t k = 0; k < count; ++k) visit(cells[i * count + k], first[i * along + k]);
  }
  for (std::int64_t start = 0; across != 1 && start < lines.length; start += block) {
    const std::int64_t stop = std::min(start + block, lines.length);
    for (std::int64_t k = 0; k < count; ++k) {
      for (std::int64_t i = start; i < stop; ++i)
        visit(cells[i * count + k], first[k * across + i]);
    }
  }
}

}  // namespace

void filter_each_axis(Greys& greys, const Work& work,
                      const std::function<LineFilter(std::int64_t, double)>& filter_for) {
  const auto [planes, rows, cols, is_volume] = greys.extent;
  const std::array<std::int64_t, 3> lengths{planes, rows, cols};
  const std::array<std::int64_t, 3> strides{rows * cols, cols, 1};
  const std::array sides{greys.sides.plane, greys.sides.row, greys.sides.col};
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t length = lengths[axis];
    if (length < 2 || greys.values.empty()) continue;
    const LineFilter filter = filter_for(length, sides[axis]);
    // A *sheet* is as many lines as are evenly spaced in memory.
    const std::int64_t along = strides[axis];
    const std::int64_t across = along == 1 ? length : 1;
    const std::int64_t in_a_sheet = along == 1 ? greys.extent.cells() / length : along;
    const std::int64_t groups = divide_up(in_a_sheet, GreyLines::most);
    const std::int64_t tasks = greys.extent.cells() / (length * in_a_sheet) * groups;
    std::vector<GreyLines> workers(work.workers(std::min(tasks, greys.extent.cells() >> 16)));
    run_tasks(
        tasks, static_cast<int>(workers.size()), work.part(axis / 3.0, (axis + 1) / 3.0),
        [&](const Task& task) {
          const std::int64_t line = task.index % groups * GreyLines::most;
          float* first = &greys.values[task.index / groups * length * along + line * across];
          GreyLines& lines = workers[task.worker];
          lines.count = std::min(GreyLines::most, in_a_sheet - line);
          lines.length = length;
          lines.cells.resize(lines.count * length);
          for_each_pair(lines, first, along, across, [](float& own, float grey) { own = grey; });
          filter(lines);
          for_each_pair(lines, first, along, across, [](float own, float& grey) { grey = own; });
        });
  }
}

void filter_within(Greys& greys, double radius, void (*filter)(GreyLines&, std::int64_t),
                   const Work& work) {
  const StandIn stand_in(greys, no_grey);
  filter_each_axis(greys, work, [&](std::int64_t length, double side) {
    const std::int64_t reach = std::llround(std::min(radius / side, static_cast<double>(length)));
    return [filter, reach](GreyLines& lines) { filter(lines, reach); };
  });
}

// Van Herk's method: in blocks as long as the window, each window is the end of one block and the
// start of the next.
void take_least(GreyLines& lines, std::int64_t reach) {
  const std::int64_t count = lines.count;
  const std::int64_t block = 2 * reach + 1;
  const auto least = [count](const float* one, const float* other, float* out) {
    for (std::int64_t k = 0; k < count; ++k) out[k] = std::min(one[k], other[k]);
  };
  lines.spare.resize(2 * lines.cells.size());
  const auto cell = [&](std::int64_t i) { return &lines.cells[i * count]; };
  const auto from_start = [&](std::int64_t i) { return &lines.spare[i * count]; };
  const auto to_end = [&](std::int64_t i) { return &lines.spare[(lines.length + i) * count]; };
  for (std::int64_t start = 0; start < lines.length; start += block) {
    const std::int64_t last = std::min(start + block, lines.length) - 1;
    for (std::int64_t i = start; i <= last; ++i)
      least(cell(i), i == start ? cell(i) : from_start(i - 1), from_start(i));
    for (std::int64_t i = last; i >= start; --i)
      least(cell(i), i == last ? cell(i) : to_end(i + 1), to_end(i));
  }
  const std::int64_t last_block = (lines.length - 1) / block * block;
  for (std::int64_t i = 0; i < lines.length; ++i) {
    const float* right = from_start(std::min(i + reach, lines.length - 1));
    const float* left = i <= reach ? right : to_end(i - reach);
    least(left, i - reach >= last_block ? left : right, cell(i));
  }
}

}  // namespace bitgrid
