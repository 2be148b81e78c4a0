#include "morphology/watershed.hpp"

#include <bit>

#include "grid/bits.hpp"
#include "grid/steps.hpp"

namespace bitgrid {
namespace {

// A cell's mark is its step up, or one of these.
constexpr std::uint8_t no_step_yet = simd::no_step;
constexpr std::uint8_t has_basin = simd::step_count;

template <class Visit>
void for_each_step(std::uint32_t set, Visit&& visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

}  // namespace

Watershed::Watershed(const detail::Extent& grid, CellSides sides, Neighbourhood neighbourhood,
                     SplitDepth depth)
    : depth_(depth), box_(grid, sides) {
  around_.first_step = grid.is_volume ? 0 : 9;
  around_.last_step = 26 - around_.first_step;
  around_.all_are_neighbours = neighbourhood.axes() == (grid.is_volume ? 3 : 2);
  for (int number = around_.first_step; number <= around_.last_step; ++number) {
    const auto [plane, row, col] = step_numbered(number);
    const std::int64_t axes = plane * plane + row * row + col * col;
    if (axes == 0 || axes > neighbourhood.axes()) continue;
    around_.neighbours |= 1U << number;
    around_.inverse_lengths[number] = static_cast<float>(1 / sides.length_of({plane, row, col}));
  }
}

std::uint32_t Watershed::number_at(std::int64_t index) {
  return std::bit_cast<std::uint32_t>(box_.heights()[index]);
}

void Watershed::set_number(std::int64_t index, std::uint32_t number) {
  box_.heights()[index] = std::bit_cast<float>(number);
}

// Each cell on the way is told the answer, so that none is passed twice.
void Watershed::climb_from(std::int64_t index) {
  std::uint8_t* marks = box_.marks();
  std::int64_t known = index;
  while (marks[known] != has_basin) known += around_.offsets[marks[known]];
  for (const std::uint32_t basin = number_at(known); index != known;) {
    set_number(index, basin);
    index += around_.offsets[std::exchange(marks[index], has_basin)];
  }
}

// Against the reading order, a cell that steps to a later one mostly finds the basin there; and
// then likewise with the order. Only where a way up turns round does it have to be followed.
void Watershed::find_basins(std::span<const BlobRun> runs, Pulse& pulse) {
  std::uint8_t* marks = box_.marks();
  float* numbers = box_.heights();
  for (const std::int64_t way : {-1, 1}) {
    std::array<std::int64_t, has_basin + 1> offsets{};  // 0 for the marks that are passed over.
    const int first_due = way < 0 ? no_step_yet : 0;
    std::copy(around_.offsets.begin() + first_due, around_.offsets.end(),
              offsets.begin() + first_due);
    for (std::size_t r = 0; r < runs.size(); ++r) {
      const BlobRun& run = runs[way < 0 ? runs.size() - 1 - r : r];
      const std::int64_t cells = run.stop - run.start;
      const std::int64_t first = box_.index_of(run);
      box_.fetch_ahead(first, cells, way);
      for (std::int64_t i = way < 0 ? first + cells - 1 : first, left = cells; left > 0;
           --left, i += way) {
        const std::uint8_t mark = marks[i];
        const std::int64_t above = i + offsets[mark];
        const std::uint8_t found = marks[above];
        numbers[i] = numbers[above];
        if (found != (mark < first_due ? mark : has_basin)) [[unlikely]] {
          climb_from(i);
        } else {
          marks[i] = found;
        }
      }
      pulse.step(cells);
    }
  }
}

void Watershed::find_slopes(const Work& work) {
  constexpr std::int64_t stretches_of_a_task = 1024;
  for (int number = around_.first_step; number <= around_.last_step; ++number)
    around_.offsets[number] = box_.offset_of(step_numbered(number));
  const std::span<const Stretch> all = box_.stretches();
  const std::int64_t tasks = divide_up(std::ssize(all), stretches_of_a_task);
  const int workers = work.workers(tasks);
  found_.resize(std::max<std::size_t>(found_.size(), workers));
  critical_.clear();
  Turnstile turn;
  run_tasks(tasks, workers, work, [&](const Task& task) {
    Scratch<simd::CriticalCell>& found = found_[task.worker];
    std::size_t count = 0;
    const auto rest = all.subspan(task.index * stretches_of_a_task);
    for (const Stretch& stretch : rest.first(std::min(std::ssize(rest), stretches_of_a_task))) {
      const std::int64_t cells = stretch.stop - stretch.start;
      box_.fetch_ahead(box_.index_of(stretch), cells, 1);
      count += simd::find_slopes(around_, box_.heights(), box_.index_of(stretch), cells,
                                 box_.marks(), found.reserve(count + cells, count) + count);
    }
    task.in_order(turn,
                  [&] { critical_.insert(critical_.end(), found.data(), found.data() + count); });
  });
}

// Breadth first from the cells in the queue.
void Watershed::spread_over_level_cells(Pulse& pulse) {
  std::uint8_t* marks = box_.marks();
  for (std::size_t next = 0; next < queue_.size(); ++next, pulse.step()) {
    const simd::CriticalCell& cell = critical_[queue_[next]];
    for_each_step(cell.level, [&](int step) {
      const std::int64_t index = cell.index + around_.offsets[step];
      if (marks[index] != no_step_yet) return;
      marks[index] = simd::opposite(step);
      queue_.push_back(number_at(index));
    });
  }
}

// A cell with no higher neighbour steps towards the nearest edge of its plateau that leads up, so a
// bar of even width is cut in its middle. A plateau with no such edge is a peak.
void Watershed::drain_plateaus(Pulse& pulse) {
  std::uint8_t* marks = box_.marks();
  const auto first_step_to_an_edge = [&](const simd::CriticalCell& cell) {
    std::uint32_t rest = cell.level;
    while (rest != 0 && marks[cell.index + around_.offsets[std::countr_zero(rest)]] == no_step_yet)
      rest &= rest - 1;
    return rest == 0 ? no_step_yet : std::countr_zero(rest);
  };
  queue_.clear();
  for (std::uint32_t place = 0; place < critical_.size(); ++place, pulse.step()) {
    const simd::CriticalCell& cell = critical_[place];
    if (cell.higher != 0) continue;
    // Its step waits in its number, so that the cells after it do not take it for an edge.
    const int step = first_step_to_an_edge(cell);
    set_number(cell.index, step == no_step_yet ? place : step);
    if (step != no_step_yet) queue_.push_back(place);
  }
  for (const std::uint32_t place : queue_)
    marks[critical_[place].index] = number_at(critical_[place].index);
  spread_over_level_cells(pulse);

  peaks_.clear();
  for (std::uint32_t place = 0; place < critical_.size(); ++place) {
    const simd::CriticalCell& cell = critical_[place];
    if (cell.higher != 0 || marks[cell.index] != no_step_yet) continue;
    marks[cell.index] = has_basin;
    set_number(cell.index, peaks_.size());
    peaks_.push_back(cell.height);
    queue_.assign(1, place);
    spread_over_level_cells(pulse);
    // Cells of one peak have no saddle between them.
    for (const std::uint32_t on_peak : queue_) critical_[on_peak].level = 0;
  }
}

// Only those that may join their basins.
void Watershed::find_saddles(Pulse& pulse) {
  constexpr std::size_t cells_ahead = 12;
  saddles_.clear();
  for (const simd::CriticalCell& cell : critical_) {
    pulse.step();
    const std::int64_t later =
        critical_[std::min<std::size_t>(&cell - critical_.data() + cells_ahead,
                                        critical_.size() - 1)]
            .index;
    for (int step = around_.first_step + 1; step <= around_.last_step; step += 3)
      __builtin_prefetch(box_.heights() + later + around_.offsets[step]);
    const std::uint32_t basin = number_at(cell.index);
    std::uint32_t others = 0;
    for_each_step(cell.higher | (cell.level & simd::Surroundings::later_steps), [&](int step) {
      others |= static_cast<std::uint32_t>(number_at(cell.index + around_.offsets[step]) != basin)
                << step;
    });
    if (others == 0) continue;
    std::uint32_t last = basin;
    for (const bool is_level : {false, true}) {
      for_each_step(others & (is_level ? cell.level : cell.higher), [&](int step) {
        const std::uint32_t other = number_at(cell.index + around_.offsets[step]);
        if (std::exchange(last, other) == other) return;
        if (!depth_.parts(std::min(peaks_[basin], peaks_[other]), cell.height))
          saddles_.push_back({cell.height, basin, other, is_level});
      });
    }
  }
}

std::int64_t Watershed::join_basins(Pulse& pulse) {
  std::ranges::stable_sort(saddles_, [](const Saddle& a, const Saddle& b) {
    return a.height != b.height ? a.height > b.height : !a.is_level && b.is_level;
  });
  std::int64_t parts = std::ssize(peaks_);
  joined_.reset(parts);
  for (const Saddle& saddle : saddles_) {
    pulse.step();
    const std::int64_t one = joined_.root(saddle.basin);
    const std::int64_t other = joined_.root(saddle.other);
    if (one == other || depth_.parts(std::min(peaks_[one], peaks_[other]), saddle.height)) continue;
    peaks_[one] = peaks_[other] = std::max(peaks_[one], peaks_[other]);
    joined_.join(one, other);
    --parts;
  }
  return parts;
}

void Watershed::list_parts(std::span<const BlobRun> runs, LongVector<BlobRun>& parts,
                           Pulse& pulse) {
  const std::int64_t first = joined_.root(number_at(box_.index_of(runs.front())));
  part_of_.resize(peaks_.size());
  for (std::uint32_t basin = 0; basin < part_of_.size(); ++basin)
    part_of_[basin] = joined_.root(basin) == first ? 0 : joined_.root(basin) + 1;
  for (const BlobRun& run : runs) {
    const std::int64_t row_index = box_.index_of(run) - run.start;
    box_.fetch_ahead(row_index + run.start, run.stop - run.start, 1);
    BlobRun own{run.row, run.start, run.start};
    for (; own.stop < run.stop; ++own.stop) {
      const std::uint32_t part = part_of_[number_at(row_index + own.stop)];
      if (part == own.part) continue;
      if (own.part != 0) parts.push_back(own);
      own = {run.row, own.stop, own.stop, part};
    }
    if (own.part != 0) parts.push_back(own);
    pulse.step(run.stop - run.start);
  }
}

void Watershed::split(std::span<const BlobRun> runs, LongVector<BlobRun>& parts, const Work& work) {
  box_.measure(runs, work.part(0, 0.3));
  find_slopes(work.part(0.3, 0.5));
  Pulse pulse(work.part(0.5, 1), 3 * static_cast<double>(std::ssize(critical_) + box_.cells()));
  drain_plateaus(pulse);
  if (peaks_.size() > 1) {
    find_basins(runs, pulse);
    find_saddles(pulse);
    if (join_basins(pulse) > 1) list_parts(runs, parts, pulse);
  }
  box_.clear();
}

}  // namespace bitgrid
