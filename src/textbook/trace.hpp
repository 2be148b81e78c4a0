#pragma once

#include <vector>

#include "bitgrid/detail/work.hpp"

namespace bitgrid::textbook {

/// src/draw/page/model.js lists these in the same order.
enum class Action {
  call,     ///< A call begins, for a cell or a block.
  outside,  ///< These three turn a cell down.
  blocked,
  seen,
  mark,     ///< The cell is marked as visited.
  arrive,   ///< The cell is the goal.
  succeed,  ///< A call returns, with a value.
  fail,     ///< A call returns false.
  blob,     ///< A blob is complete, with its area.
  check,    ///< A block has been read; the value is the cells that it took.
  leaf,     ///< A block is a leaf, of a LeafValue.
  split,    ///< A block is found to be mixed.
  merge,    ///< A block is found to be uniform, of a LeafValue.
  level     ///< The loop moves on to blocks of this size.
};

struct Step {
  Action action;
  Cell cell;
  std::int64_t size;
  std::int64_t value;
};

/// Hears each step: to record it, if that is wanted, and to let the caller cancel.
class Trace {
 public:
  Trace(const Work& work, const Grid& grid, std::vector<Step>* steps = nullptr)
      : pulse_(work, 4 * static_cast<double>(grid.rows() * grid.cols())), steps_(steps) {}

  void operator()(Action action, Cell cell, std::int64_t value = 0, std::int64_t size = 1) {
    if (steps_ != nullptr) [[unlikely]]
      steps_->push_back({action, cell, size, value});
    if (action == Action::call || action == Action::merge || action == Action::split) pulse_.step();
  }

 private:
  Pulse pulse_;
  std::vector<Step>* steps_;
};

}  // namespace bitgrid::textbook
