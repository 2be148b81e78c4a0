// A* for 4 moves, a word at a time. A step towards the goal leaves the estimated total as it is,
// and any other adds 1 or 2. So all cells of one total are a flood fill, in any order, from those
// that the last two totals stepped aside to (Hadlock's algorithm).
#include <array>

#include "path/search.hpp"

namespace bitgrid {
namespace {

enum Heading { up, right, down, left };

// The cells that `seeds` reach through `open` by going to higher columns: the carry of a sum.
//   open   0 1 1 1 1 0 1 1
//   seeds  0 0 1 0 0 0 0 0
//   result 0 0 1 1 1 0 0 0
Word fill_right(Word seeds, Word open) {
  open |= seeds;
  return (((open + seeds) ^ open) & open) | seeds;
}

// No carry runs the other way, so the stride doubles.
Word fill_left(Word seeds, Word open) {
  if ((seeds >> 1 & open) == 0) return seeds;
  for (int stride = 1; stride < 64; stride *= 2) {
    seeds |= seeds >> stride & open;
    open &= open >> stride;
  }
  return seeds;
}

class DetourSearch {
 public:
  DetourSearch(const Grid& grid, const Query& query)
      : query_(query),
        goal_(box_around(query.goals)),
        stride_(grid.words_per_row()),
        words_(grid.rows() * stride_) {
    const Word* cells = grid.row(0).data();
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i].unseen = cells[i];
    for (std::int64_t col = 0; col < grid.cols(); col += 64) {
      columns_.push_back({low_bits(goal_.left + 1 - col), low_bits(goal_.right - col),
                          ~low_bits(goal_.right - 1 - col), ~low_bits(goal_.left - col)});
    }
  }

  Found run(const Work& work) {
    std::vector<Cell> starts(query_.starts.begin(), query_.starts.end());
    std::ranges::sort(starts, std::greater<>(), [&](Cell cell) { return estimate(cell); });
    Pulse pulse(work, 16 * static_cast<double>(words_.size()));
    for (std::int64_t total = estimate(starts.back());; ++total) {
      for (; !starts.empty() && estimate(starts.back()) == total; starts.pop_back()) {
        offer(0, starts.back().row, starts.back().col / 64, bit_of(starts.back().col), up);
      }
      while (!waiting_[0].empty()) {
        const Arrival arrival = waiting_[0].back();
        waiting_[0].pop_back();
        pulse.step();
        if (settle(arrival)) return finish(total, pulse.steps());
      }
      std::swap(waiting_[0], waiting_[1]);
      std::swap(waiting_[1], waiting_[2]);
      if (waiting_[0].empty() && waiting_[1].empty() && starts.empty()) {
        return {.effort = pulse.steps()};
      }
    }
  }

 private:
  // 64 cells, each with the two bits of the Heading that it was entered by.
  struct Cells {
    Word unseen, low, high;
  };

  // For 64 columns: those that a step right enters for 0, and for at most 1; then the same, left.
  struct Columns {
    Word right_free, right_cheap, left_free, left_cheap;
  };

  struct Arrival {
    Word cells;
    std::uint32_t row;
    std::uint32_t word_and_heading;
  };

  [[nodiscard]] std::int64_t estimate(Cell cell) const {
    const Cell away = goal_.distance_to(cell);
    return away.row + away.col;
  }

  void offer(int extra, std::int64_t row, std::int64_t word, Word cells, Heading heading) {
    cells &= words_[row * stride_ + word].unseen;
    if (cells == 0) return;
    waiting_[extra].push_back(
        {cells, static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(word * 4 + heading)});
  }

  void offer_sideways(std::int64_t row, std::int64_t word, Word cells, Heading heading) {
    if ((cells & words_[row * stride_ + word].unseen) == 0) return;
    const Columns& columns = columns_[word];
    const Word free = heading == right ? columns.right_free : columns.left_free;
    const Word cheap = heading == right ? columns.right_cheap : columns.left_cheap;
    offer(0, row, word, cells & free, heading);
    offer(1, row, word, cells & cheap & ~free, heading);
    offer(2, row, word, cells & ~cheap, heading);
  }

  // Returns whether a goal is among the cells.
  bool settle(const Arrival& arrival) {
    const std::int64_t row = arrival.row;
    const std::int64_t word = arrival.word_and_heading / 4;
    Cells& here = words_[row * stride_ + word];
    const Word entered = arrival.cells & here.unseen;
    if (entered == 0) return false;
    const Columns& columns = columns_[word];
    const Word rightwards = fill_right(entered, here.unseen & columns.right_free) & ~entered;
    const Word leftwards = fill_left(entered, here.unseen & columns.left_free) & ~entered;
    const Word cells = entered | rightwards | leftwards;
    here.unseen &= ~cells;
    // `low` and `high` are the two bits of each cell's heading; twice that is its place in
    // `compass`.
    here.low |= (entered & -Word{arrival.word_and_heading & 1}) | rightwards | leftwards;
    here.high |= (entered & -Word{arrival.word_and_heading >> 1 & 1}) | leftwards;
    if (row >= goal_.top && row < goal_.bottom &&
        holds_goal(row, word, cells & columns.right_cheap & columns.left_cheap)) {
      return true;
    }
    offer(row >= goal_.bottom ? 0 : (row > goal_.top ? 1 : 2), row - 1, word, cells, up);
    offer(row < goal_.top ? 0 : (row + 1 < goal_.bottom ? 1 : 2), row + 1, word, cells, down);
    offer_sideways(row, word, cells << 1, right);
    offer_sideways(row, word, cells >> 1, left);
    if (cells >> 63 != 0) offer_sideways(row, word + 1, 1, right);
    if ((cells & 1) != 0) offer_sideways(row, word - 1, bit_of(63), left);
    return false;
  }

  bool holds_goal(std::int64_t row, std::int64_t word, Word cells) {
    for (; cells != 0; cells &= cells - 1) {
      reached_ = {row, word * 64 + std::countr_zero(cells)};
      if (std::ranges::binary_search(query_.goals, reached_)) return true;
    }
    return false;
  }

  Found finish(std::int64_t steps, std::int64_t effort) {
    Found found{.cost = steps * straight_cost, .effort = effort};
    if (!query_.with_cells) return found;
    // A byte a step, so that the search's memory is gone before the cells take theirs.
    std::vector<std::uint8_t> headings(steps);
    Cell cell = reached_;
    for (std::int64_t i = steps; i-- > 0;) {
      const Cells& here = words_[cell.row * stride_ + (cell.col >> 6)];
      headings[i] = 2 * (here.low >> (cell.col & 63) & 1) + 4 * (here.high >> (cell.col & 63) & 1);
      cell = cell - compass[headings[i]];
    }
    words_ = {};
    found.cells.reserve(steps + 1);
    found.cells.push_back(cell);
    for (const std::uint8_t heading : headings)
      found.cells.push_back(cell = cell + compass[heading]);
    return found;
  }

  const Query& query_;
  Box goal_;
  std::int64_t stride_;
  Buffer<Cells> words_;
  std::vector<Columns> columns_;
  std::array<std::vector<Arrival>, 3> waiting_;  // By what they add to the present total.
  Cell reached_;
};

}  // namespace

Found search_by_detours(const Grid& framed, const Query& query, const Work& work) {
  return DetourSearch(framed, query).run(work);
}

}  // namespace bitgrid
