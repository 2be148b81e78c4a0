// Jump point search with no preparation, for 8 moves; turns.hpp says which paths it follows.
// Straight stretches are scanned by words, and a diagonal's own cells never enter the queue.
#include <deque>

#include "base/heap.hpp"
#include "path/lines.hpp"
#include "path/search.hpp"
#include "path/turns.hpp"

namespace bitgrid {
namespace {

// A straight or diagonal stretch, and the index of the stretch before it. Stretch 0 is the start.
struct Stretch {
  static constexpr std::int64_t longest = (1 << 26) - 1;
  std::uint64_t before : 35;
  std::uint64_t direction : 3;
  std::uint64_t steps : 26;
};

template <bool Cutting>
class JumpSearch {
 public:
  JumpSearch(const Grid& grid, const Query& query)
      : query_(query),
        goal_(box_around(query.goals)),
        lines_(grid),
        closed_(grid.rows(), grid.cols()),
        stretches_(1) {}

  Found run(const Work& work) {
    for (const Cell start : query_.starts) offer({start, 0, 0}, north, 0);
    Pulse pulse(work, static_cast<double>(closed_.rows() * closed_.cols()));
    while (!level_.empty() || !queue_.empty()) {
      const Waiting next = take();
      const Cell cell{next.row, next.col};
      if (is_closed(cell)) continue;
      set_bit(closed_.row(cell.row).data(), cell.col);
      pulse.step(12);
      total_ = next.key;
      const Node node{cell, next.key - estimate(cell), keep(next.stretch)};
      if (goal_.holds(cell) && std::ranges::binary_search(query_.goals, cell)) {
        return finish(node, pulse.steps());
      }
      if (next.stretch.steps != 0) {
        with_direction(next.stretch.direction, [&](auto d) { expand<d()>(node); });
        continue;
      }
      for (int all = 0; all < 8; ++all) with_direction(all, [&](auto d) { jump<d()>(node); });
    }
    return {.effort = pulse.steps()};
  }

 private:
  static constexpr Rule rule = Cutting ? Rule::eight_cutting : Rule::eight;

  struct Node {
    Cell cell;
    Cost cost;
    std::uint64_t stretch;
  };

  struct Waiting {
    Cost key;
    std::uint32_t row, col;
    Stretch stretch;
  };

  [[nodiscard]] bool is_closed(Cell cell) const {
    return test_bit(closed_.row(cell.row).data(), cell.col);
  }

  [[nodiscard]] Cost estimate(Cell cell) const {
    const Cell away = goal_.distance_to(cell);
    return free_cost(Rule::eight, away.row, away.col);
  }

  Waiting take() {
    if (level_.empty()) return queue_.pop();
    const Waiting next = level_.back();
    level_.pop_back();
    return next;
  }

  std::uint64_t keep(Stretch stretch) {
    if (!query_.with_cells) return 0;
    stretches_.push_back(stretch);
    return kept_++;
  }

  Stretch stretch_from(std::uint64_t before, std::uint64_t direction, std::int64_t steps) {
    for (; steps > Stretch::longest; steps -= Stretch::longest) {
      before = keep({before, direction, Stretch::longest});
    }
    return {before, direction, static_cast<std::uint64_t>(steps)};
  }

  void offer(const Node& from, int direction, std::int64_t steps) {
    const Cell cell = from.cell + compass[direction] * steps;
    const Cost cost = from.cost + steps * (direction % 2 == 0 ? straight_cost : diagonal_cost);
    const Waiting entry{cost + estimate(cell), static_cast<std::uint32_t>(cell.row),
                        static_cast<std::uint32_t>(cell.col),
                        stretch_from(from.stretch, direction, steps)};
    entry.key == total_ ? level_.push_back(entry) : queue_.push(entry);
  }

  // Steps to the first cell ahead that lies in the goals' box; 0 or less if there is none.
  template <int D>
  [[nodiscard]] std::int64_t steps_to_goal(Cell cell) const {
    const bool in_line = D == east || D == west ? cell.row >= goal_.top && cell.row < goal_.bottom
                                                : cell.col >= goal_.left && cell.col < goal_.right;
    if (!in_line) [[likely]]
      return 0;
    if (goal_.holds(cell + compass[D])) return 1;
    if (D == east) return goal_.left - cell.col;
    if (D == west) return cell.col - goal_.right + 1;
    return D == south ? goal_.top - cell.row : cell.row - goal_.bottom + 1;
  }

  // Steps to the next cell straight ahead where a path may have to turn; 0 at a dead end.
  //   beside  1 0 0 1 1     an opening starts at the fourth cell, so a path may turn there,
  //   ahead   1 1 1 1 1     or at the third if it may cut the corner
  template <int D>
  [[nodiscard]] std::int64_t scan(Cell cell) const {
    const auto line = lines_.from<D>(cell);
    const std::int64_t to_goal = steps_to_goal<D>(cell);
    for (std::int64_t done = 0;; done += line.width) {
      const Word ahead = line.cells(done);
      const Word one = line.cells(done + Cutting, -1);
      const Word other = line.cells(done + Cutting, 1);
      const Word openings = (one & ~line.farther(one)) | (other & ~line.farther(other));
      const int stop = line.nearest(line.without_first(openings) | ~ahead);
      if (to_goal > 0 && to_goal < done + stop) [[unlikely]]
        return to_goal;
      if (stop <= line.width) return line.test(ahead, stop) ? done + stop : 0;
    }
  }

  // Whether a path that came in direction D must be free to turn by `Turn` (1 or -1) here.
  template <int D, int Turn>
  [[nodiscard]] bool is_forced(Cell cell) const {
    const auto open = [&](int eighths) {
      return lines_.at(cell + compass[turned(D, eighths * Turn)]);
    };
    return bitgrid::is_forced(rule, D, open);
  }

  template <int D>
  void jump(const Node& from) {
    if constexpr (D % 2 == 1) {
      jump_diagonally<D>(from);
    } else if (const std::int64_t steps = scan<D>(from.cell);
               steps != 0 && !is_closed(from.cell + compass[D] * steps)) {
      offer(from, D, steps);
    }
  }

  template <int D>
  void jump_diagonally(const Node& from) {
    constexpr int one = turned(D, -1);
    constexpr int other = turned(D, 1);
    Cell cell = from.cell;
    for (std::int64_t steps = 1;; ++steps) {
      if (!Cutting && !(lines_.at(cell + compass[one]) && lines_.at(cell + compass[other]))) return;
      cell = cell + compass[D];
      if (!lines_.at(cell) || is_closed(cell)) return;
      if (goal_.holds(cell) || is_forced<D, 1>(cell) || is_forced<D, -1>(cell)) {
        return offer(from, D, steps);
      }
      const auto branch = [&](int direction, std::int64_t length) {
        if (length == 0 || is_closed(cell + compass[direction] * length)) return;
        offer({cell, from.cost + steps * diagonal_cost, keep(stretch_from(from.stretch, D, steps))},
              direction, length);
      };
      branch(one, scan<one>(cell));
      branch(other, scan<other>(cell));
    }
  }

  template <int D, int Turn>
  void expand_to_side(const Node& node) {
    const bool forced = is_forced<D, Turn>(node.cell);
    if (forced && may_turn(rule, D, 2)) jump<turned(D, 2 * Turn)>(node);
    if (forced || D % 2 == 1) jump<turned(D, Turn)>(node);
  }

  template <int D>
  void expand(const Node& node) {
    expand_to_side<D, -1>(node);
    expand_to_side<D, 1>(node);
    jump<D>(node);
  }

  Found finish(const Node& goal, std::int64_t effort) {
    Found found{.cost = goal.cost, .effort = effort};
    if (!query_.with_cells) return found;
    std::vector<std::uint8_t> directions;
    for (std::uint64_t i = goal.stretch; i != 0; i = stretches_[i].before) {
      directions.insert(directions.end(), stretches_[i].steps, stretches_[i].direction);
    }
    stretches_.clear();
    found.cells.resize(directions.size() + 1, goal.cell);
    for (std::size_t i = 0, at = directions.size(); at > 0; ++i, --at) {
      found.cells[at - 1] = found.cells[at] - compass[directions[i]];
    }
    return found;
  }

  const Query& query_;
  Box goal_;
  Lines lines_;
  Grid closed_;
  std::deque<Stretch> stretches_;
  std::uint64_t kept_ = 1;
  Heap<Waiting> queue_;
  std::vector<Waiting> level_;  // Those whose estimated total is the present one need no sorting.
  Cost total_ = -1;
};

}  // namespace

Found search_by_jumps(const Grid& framed, const Query& query, const Work& work) {
  if (query.rule == Rule::eight_cutting) return JumpSearch<true>(framed, query).run(work);
  return JumpSearch<false>(framed, query).run(work);
}

}  // namespace bitgrid
