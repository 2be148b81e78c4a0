// Is there a way from this cell to the goal? There is, if this cell is the goal, or if there is a
// way from a neighbour that has not been tried. Dead ends stay marked, so no cell is tried twice.
#include "textbook/classic.hpp"

namespace bitgrid::textbook {
namespace {

constexpr std::array<Cell, 4> up_right_down_left{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

bool can_enter(const Board<Mark>& maze, Cell cell, Trace& trace) {
  if (!maze.contains(cell)) {
    trace(Action::outside, cell);
    return false;
  }
  if (maze[cell] != Mark::unvisited) {
    trace(maze[cell] == Mark::wall ? Action::blocked : Action::seen, cell);
    return false;
  }
  return true;
}

}  // namespace

std::vector<Cell> search_maze(Board<Mark>& maze, std::span<const Cell> starts,
                              std::span<const Cell> goals, MazeForm form, Trace& trace) {
  std::vector<Cell> calls;
  std::vector<std::uint8_t> tried;  // How many neighbours each call has tried.

  // Returns whether the cell is a goal. The two forms differ only in who checks the cell.
  const auto call = [&](Cell cell) {
    if (form == MazeForm::check_before_call && !can_enter(maze, cell, trace)) return false;
    trace(Action::call, cell);
    if (form == MazeForm::check_on_entry && !can_enter(maze, cell, trace)) return false;
    maze[cell] = Mark::path;
    trace(Action::mark, cell);
    calls.push_back(cell);
    tried.push_back(0);
    return std::ranges::binary_search(goals, cell);
  };

  for (const Cell start : starts) {
    bool found = call(start);
    while (!found && !calls.empty()) {
      const Cell cell = calls.back();
      if (tried.back() < up_right_down_left.size()) {
        found = call(cell + up_right_down_left[tried.back()++]);
      } else {
        maze[cell] = Mark::dead_end;
        trace(Action::fail, cell);
        calls.pop_back();
        tried.pop_back();
      }
    }
    if (!found) continue;
    trace(Action::arrive, calls.back());
    for (std::size_t i = calls.size() - 1; i-- > 0;) trace(Action::succeed, calls[i]);
    break;
  }
  return calls;
}

}  // namespace bitgrid::textbook
