// Dijkstra's algorithm without a heap: with only two step costs, the cells entered by each kind of
// step are already in order.
#include <deque>

#include "path/markers.hpp"
#include "path/query.hpp"
#include "path/spread/paths.hpp"

namespace bitgrid {
namespace {

class Spread {
 public:
  // While it runs, `lengths` holds the bits of costs, plus one: zero means not reached.
  Spread(const Grid& open, Rule rule, Buffer<double>& lengths)
      : open_(open), rule_(rule), lengths_(lengths) {}

  void run(std::span<const Cell> sources, const Work& work) {
    for (const Cell source : sources) offer(source, 1, straight_);
    Pulse pulse(work, static_cast<double>(open_.count()));
    while (!straight_.empty() || !diagonal_.empty()) {
      const bool straight = diagonal_.empty() || (!straight_.empty() &&
                                                  straight_.front().cost <= diagonal_.front().cost);
      std::deque<Waiting>& queue = straight ? straight_ : diagonal_;
      const Waiting next = queue.front();
      queue.pop_front();
      const Cell cell{next.row, next.col};
      if (std::bit_cast<Cost>(slot(cell)) == next.cost) expand(cell, next.cost);
      pulse.step();
    }
    for (double& length : lengths_) {
      const auto cost = std::bit_cast<Cost>(length);
      length = cost == 0 ? no_length : length_of(cost - 1);
    }
  }

 private:
  struct Waiting {
    Cost cost;
    std::uint32_t row, col;
  };

  double& slot(Cell cell) { return lengths_[cell.row * open_.cols() + cell.col]; }

  bool offer(Cell cell, Cost cost, std::deque<Waiting>& queue) {
    if (!open_.at(cell)) return false;
    const auto known = std::bit_cast<Cost>(slot(cell));
    if (known == 0 || cost < known) {
      slot(cell) = std::bit_cast<double>(cost);
      queue.push_back(
          {cost, static_cast<std::uint32_t>(cell.row), static_cast<std::uint32_t>(cell.col)});
    }
    return true;
  }

  void expand(Cell cell, Cost cost) {
    std::array<bool, 8> open{};
    for (int d = 0; d < 8; d += 2)
      open[d] = offer(cell + compass[d], cost + straight_cost, straight_);
    if (rule_ == Rule::four) return;
    for (int d = 1; d < 8; d += 2) {
      if (rule_ == Rule::eight_cutting || (open[d - 1] && open[turned(d, 1)])) {
        offer(cell + compass[d], cost + diagonal_cost, diagonal_);
      }
    }
  }

  const Grid& open_;
  Rule rule_;
  Buffer<double>& lengths_;
  std::deque<Waiting> straight_, diagonal_;
};

}  // namespace

Buffer<double> distances(const GridView& grid, const End& sources, const PathOptions& options) {
  check_path_options(options, extent_of(grid));
  if (options.cost || grid.internal.volume) return distances_by_spreading(grid, sources, options);
  const Work work = Work::of(options);
  const std::vector<Cell> cells = cells_of(sources, grid, "the source");
  const Grid open = eroded(*WholeGrid(with_markers_open(grid), work.part(0, 0)),
                           disc_of(grid, options, sources, sources), work.part(0, 0));
  Buffer<double> lengths(grid.rows() * grid.cols());
  Spread(open, rule_of(options), lengths).run(cells, work);
  return lengths;
}

}  // namespace bitgrid
