// A barrier grows down from the top edge. It takes closed cells for nothing, and all the open cells
// that it touches as one *level*. Each level holds one route, until the barrier reaches the bottom.
#include "routes/levels.hpp"

#include "grid/bits.hpp"
#include "grid/steps.hpp"

namespace bitgrid {
namespace {

template <Moves Kind>
class Barrier {
 public:
  // Words have a spare row above and below, and a spare word before each row.
  explicit Barrier(const Grid& open)
      : rows_(open.rows()),
        cols_(open.cols()),
        stride_(open.words_per_row() + 1),
        words_((rows_ + 2) * stride_ + 1) {
    for (std::int64_t r = 0; r < rows_; ++r) {
      for (std::int64_t w = 0; w + 1 < stride_; ++w) {
        words_[index_of({r, w * 64})] = {open.row(r)[w], low_bits(cols_ - w * 64)};
      }
    }
  }

  std::int64_t run(std::vector<Route>* routes, const Work& work) {
    Pulse pulse(work, 4 * static_cast<double>(words_.size()));
    make_room(stride_);
    for (std::int64_t w = 0; w + 1 < stride_; ++w) touch(index_of({0, w * 64}), all_ones);
    for (std::int64_t level = 0;; ++level) {
      if (grow(pulse)) return level;
      begin_level();
      if (routes != nullptr) routes->push_back(route_in_level());
    }
  }

 private:
  struct Cells {
    Word open, unseen;
    Word fresh;    // Taken, but not yet grown from.
    Word touched;  // Open cells for the next level.
  };

  struct List {
    std::vector<std::int64_t> items;
    std::size_t size = 0;

    // Writes either way, since the condition is too irregular to branch on.
    void add_if(bool wanted, std::int64_t item) {
      items[size] = item;
      size += wanted ? 1 : 0;
    }
  };

  [[nodiscard]] std::int64_t index_of(Cell cell) const {
    return (cell.row + 1) * stride_ + 1 + (cell.col >> 6);
  }

  void make_room(std::size_t more) {
    for (List* list : {&fresh_, &touched_}) {
      if (list->items.size() < list->size + more) list->items.resize(2 * (list->size + more));
    }
  }

  void take(std::int64_t index, Word cells) {
    Cells& word = words_[index];
    cells &= word.unseen;
    fresh_.add_if((word.fresh == 0) & (cells != 0), index);
    word.unseen &= ~cells;
    word.fresh |= cells;
  }

  void touch(std::int64_t index, Word cells) {
    Cells& word = words_[index];
    const Word open = cells & word.unseen & word.open;
    touched_.add_if((word.touched == 0) & (open != 0), index);
    word.touched |= open;
    take(index, cells & ~word.open);
  }

  void spread(std::int64_t index, Word cells) {
    const Word beside = cells << 1 | cells >> 1;
    const Word reach = Kind == Moves::four ? cells | beside : cells;
    touch(index - stride_, reach);
    touch(index, beside);
    touch(index + stride_, reach);
    if ((cells & 1) != 0) spill(index - 1, bit_of(63));
    if (cells >> 63 != 0) spill(index + 1, 1);
  }

  void spill(std::int64_t index, Word cell) {
    touch(index, cell);
    if constexpr (Kind == Moves::four) {
      touch(index - stride_, cell);
      touch(index + stride_, cell);
    }
  }

  // Takes all that comes free. Returns whether the barrier has reached the bottom row.
  bool grow(Pulse& pulse) {
    while (fresh_.size != 0) {
      std::swap(fresh_, growing_);
      fresh_.size = 0;
      make_room(9 * growing_.size + 1);
      for (std::size_t i = 0; i < growing_.size; ++i) {
        const std::int64_t index = growing_.items[i];
        if (index >= rows_ * stride_) return true;
        spread(index, std::exchange(words_[index].fresh, 0));
      }
      pulse.step(static_cast<std::int64_t>(growing_.size));
    }
    return false;
  }

  void begin_level() {
    make_room(touched_.size + 1);
    for (std::size_t i = 0; i < touched_.size; ++i) {
      take(touched_.items[i], std::exchange(words_[touched_.items[i]].touched, 0));
    }
    touched_.size = 0;
  }

  // A depth-first search of the level's own cells. It marks them in `touched`, which is now empty.
  Route route_in_level() {
    const auto visit = [&](Cell cell) {
      Cells& word = words_[index_of(cell)];
      const Word bit = bit_of(cell.col) & word.fresh & ~word.touched;
      word.touched |= bit;
      return bit != 0;
    };
    std::vector<Cell> starts;
    for (std::size_t i = 0; i < fresh_.size; ++i) {
      const Cell cell{fresh_.items[i] / stride_ - 1, 0};
      if (index_of(cell) == fresh_.items[i] && visit(cell)) starts.push_back(cell);
    }
    Route route;
    route.reserve(cols_);
    while (route.empty() || route.back().col != cols_ - 1) {
      if (route.empty()) {
        route.push_back(starts.back());
        starts.pop_back();
        continue;
      }
      const auto step =
          std::ranges::find_if(steps, [&](int d) { return visit(route.back() + compass[d]); });
      step == steps.end() ? route.pop_back() : route.push_back(route.back() + compass[*step]);
    }
    for (std::size_t i = 0; i < fresh_.size; ++i) words_[fresh_.items[i]].touched = 0;
    return route;
  }

  static constexpr auto steps = [] {
    if constexpr (Kind == Moves::four) {
      return std::array{east, north, south, west};
    } else {
      return std::array{east, east - 1, east + 1, north, south, west + 1, west - 1, west};
    }
  }();

  std::int64_t rows_, cols_, stride_;
  Buffer<Cells> words_;
  List fresh_, growing_, touched_;
};

}  // namespace

std::int64_t routes_by_levels(const Grid& open, Moves moves, std::vector<Route>* routes,
                              const Work& work) {
  if (open.rows() == 0 || open.cols() == 0) return 0;
  if (moves == Moves::four) return Barrier<Moves::four>(open).run(routes, work);
  return Barrier<Moves::eight>(open).run(routes, work);
}

}  // namespace bitgrid
