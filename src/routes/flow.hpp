// A maximum flow in which each cell carries one unit, on the grid itself.
//
// Each cell stands for two nodes, its entry and its exit, and keeps only the directions of the
// cells before and after it on its route. That says all there is to say about the residual graph:
// from an exit one can step to any neighbour's entry, or back to the cell's own if it is in use;
// from an entry there is one way on, to the cell's own exit if it is free, or else back to the exit
// of the cell before it.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "bitgrid/detail/extent.hpp"
#include "grid/steps.hpp"
#include "routes/levels.hpp"

namespace bitgrid {

class Flow {
 public:
  /// Forward moves go right. A volume's cells are stacked.
  Flow(const Grid& open, const detail::Extent& extent, Grid sources, Grid targets, Moves moves,
       bool cut_corners);

  /// A route that shares no cell with those so far.
  void add(const Route& route);

  /// Adds routes, and rearranges those there are, until no more fit.
  void maximise(const Work& work);

  [[nodiscard]] std::int64_t count() const { return std::ssize(ends_); }

  /// After maximise(): the routes, and the cell of each that is in the cut nearest the sources.
  void trace(std::vector<Route>& routes, std::vector<Cell>& cut) const;

 private:
  /// A volume has no diagonal moves, so two of their directions serve for depth.
  static constexpr int to_front = 1, to_back = 5;

  /// A direction from 0 to 7, or one of these.
  /// The last two are used only while a fan is laid.
  enum Link : std::uint8_t { unused = 8, terminal, closed, spare_source, dead_end };

  struct Links {
    std::uint8_t before : 4;
    std::uint8_t after : 4;
  };

  /// From a cell's entry back to an exit; `terminal` stands for the cell's own. Also a cell's side.
  struct Hop {
    std::int64_t entry;
    int direction;

    friend bool operator==(const Hop&, const Hop&) = default;
  };

  static constexpr std::uint32_t unreached = 0;

  static constexpr bool allows(Moves moves, int direction) {
    if (moves == Moves::forward) return direction >= east - 1 && direction <= east + 1;
    if (moves == Moves::six)
      return direction % 2 == 0 || direction == to_front || direction == to_back;
    return moves == Moves::eight || direction % 2 == 0;
  }

  /// Calls visit.operator()<Kind, Cutting>(), so that loops over the moves can be unrolled.
  template <class Visit>
  void with_moves(const Visit& visit) const {
    if (moves_ == Moves::forward) visit.template operator()<Moves::forward, true>();
    if (moves_ == Moves::four) visit.template operator()<Moves::four, true>();
    if (moves_ == Moves::six) visit.template operator()<Moves::six, true>();
    if (moves_ == Moves::eight && cutting_) visit.template operator()<Moves::eight, true>();
    if (!cutting_) visit.template operator()<Moves::eight, false>();
  }

  [[nodiscard]] std::int64_t index_of(Cell cell) const {
    return first_ + (cell.row + extent_.voxel(cell).plane) * stride_ + cell.col;
  }
  [[nodiscard]] Cell cell_at(std::int64_t index) const {
    const std::int64_t row = (index - first_) / stride_;
    return {row - row / (extent_.rows + 1), (index - first_) % stride_};
  }
  /// The first cell of the route through this one.
  [[nodiscard]] std::int64_t start_of(std::int64_t index) const;
  [[nodiscard]] bool keeps_off_corners(std::int64_t index, int direction) const {
    return direction % 2 == 0 || (links_[index + offsets_[direction - 1]].before != closed &&
                                  links_[index + offsets_[turned(direction, 1)]].before != closed);
  }
  /// Brings the rows and planes beside a cell into the cache.
  template <Moves Kind>
  [[gnu::always_inline]] void fetch_around(std::int64_t index) const {
#pragma GCC unroll 4
    for (const int direction : {north, south, to_front, to_back}) {
      if (direction % 2 == 1 && Kind != Moves::six) continue;
      __builtin_prefetch(&distance_[index + offsets_[direction]]);
      __builtin_prefetch(&links_[index + offsets_[direction]]);
    }
  }
  /// From the nearest.
  [[nodiscard]] std::vector<std::int64_t> reached_targets() const;
  [[nodiscard]] int nearest_exit(std::int64_t entry) const;
  void augment_to(std::int64_t target, Pulse& pulse);
  /// False if no route can be added. Like lay_fans() and pull_routes(), it needs the distances, and
  /// leaves them measured.
  bool run_phase(Pulse& pulse);

  // These are in residual.cpp.
  template <Moves Kind, bool Cutting>
  class Search;
  void measure_distances(Pulse& pulse);

  // These are in fan.cpp, and for a flat grid. A turn is 1 for clockwise, or -1.
  /// It may replace the routes so far.
  void lay_fans(Pulse& pulse);
  bool try_other_fans(Pulse& pulse);
  bool fan_out(Pulse& pulse);
  [[nodiscard]] std::optional<Hop> way_out(std::int64_t end) const;
  void keep_only(std::int64_t end);
  [[nodiscard]] bool is_solid(std::int64_t index) const;
  void step_along(Hop& side, int turn) const;
  [[nodiscard]] bool crosses_a_route(std::int64_t index, int direction) const;
  bool hug_from(Hop side, int turn, Pulse& pulse);

  // These are in pull.cpp.
  /// Adds all the routes that still fit.
  void pull_routes(Pulse& pulse);
  void pull_in_turns(std::vector<std::int64_t>& loose, std::int64_t steps, Pulse& pulse);
  template <Moves Kind, bool Cutting>
  std::span<std::int64_t> pull_each(std::span<std::int64_t> loose,
                                    std::vector<std::int64_t>& stuck);
  template <Moves Kind, bool Cutting>
  bool pull_once(std::int64_t& entry);
  std::int64_t take_exit(std::int64_t exit, std::uint8_t after);
  void keep_or_drop(std::int64_t end);

  Grid sources_, targets_;
  Moves moves_;
  bool cutting_;
  detail::Extent extent_;
  // A closed cell follows each row, and a closed row each plane. More lie before the first cell.
  std::int64_t stride_, first_;
  std::array<Cell, 8> steps_ = compass;
  std::array<std::int64_t, 16> offsets_{};  // By Link.
  Buffer<Links> links_;
  Buffer<std::uint32_t> distance_;  // Of each exit from the sources, in the residual graph.
  std::int64_t reached_ = 0;        // The exits that had one when it was measured.
  std::vector<bool> is_source_;
  std::vector<std::int64_t> ends_;
  std::vector<Hop> hops_;
};

}  // namespace bitgrid
