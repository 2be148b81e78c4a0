// Lay each route as high as it can go, so that it leaves the most room for the rest. A cell that
// has been tried stays marked: it is either on a route, or leads nowhere.
#include "textbook/classic.hpp"

namespace bitgrid::textbook {
namespace {

constexpr std::array<Cell, 3> highest_first{{{-1, 1}, {0, 1}, {1, 1}}};

bool lay_route(Board<Ground>& ground, Cell start, Trace& trace) {
  struct Call {
    Cell cell;
    std::size_t tried;
  };
  std::vector<Call> calls;

  const auto call = [&](Cell cell) {
    trace(Action::call, cell);
    if (!ground.contains(cell)) return trace(Action::outside, cell);
    if (ground[cell] == Ground::blocked) return trace(Action::blocked, cell);
    if (ground[cell] == Ground::tried) return trace(Action::seen, cell);
    ground[cell] = Ground::tried;
    trace(Action::mark, cell);
    calls.push_back({cell, 0});
  };

  call(start);
  while (!calls.empty() && calls.back().cell.col < ground.cols - 1) {
    Call& top = calls.back();
    if (top.tried < highest_first.size()) {
      call(top.cell + highest_first[top.tried++]);
    } else {
      trace(Action::fail, top.cell);
      calls.pop_back();
    }
  }
  if (calls.empty()) return false;
  trace(Action::arrive, calls.back().cell);
  for (std::size_t i = calls.size() - 1; i-- > 0;) trace(Action::succeed, calls[i].cell);
  return true;
}

}  // namespace

std::int64_t lay_routes(Board<Ground>& ground, Trace& trace) {
  std::int64_t routes = 0;
  for (std::int64_t row = 0; row < ground.rows; ++row) {
    if (lay_route(ground, {row, 0}, trace)) ++routes;
  }
  return routes;
}

}  // namespace bitgrid::textbook
