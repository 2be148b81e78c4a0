#include "path/waypoints/shortcuts.hpp"

#include <cmath>
#include <numeric>

#include "path/waypoints/segments.hpp"

namespace bitgrid {

Shortcuts::Shortcuts(std::vector<Cell> path, Terrain terrain, const Disc& disc,
                     const Disc& preferred, bool cuts_corners, const Work& work)
    : path_(std::move(path)),
      terrain_(std::move(terrain)),
      disc_(disc),
      preferred_(preferred),
      cuts_corners_(cuts_corners),
      pulse_(work, HUGE_VAL) {
  for (Cell& cell : path_) cell = cell - terrain_.origin();
  for (std::int64_t r = terrain_.box.top; r < terrain_.box.bottom; ++r)
    sides_.push_back(CellSides::at_row(terrain_.world, static_cast<double>(r)));
  if (terrain_.costs.plane.is_given()) add_limit(terrain_.costs.plane);
  if (preferred.radius == 0) return;
  const Clearance clearance(terrain_.open, terrain_.extent, preferred, work);
  raised_ = raised_near_walls(terrain_, clearance, preferred.radius, work);
  add_limit(raised_.plane);
  for (const Cell cell : path_) room_.push_back(std::sqrt(clearance.square_at(index_of(cell))));
}

double Shortcuts::length(std::int64_t from, std::int64_t to) const {
  if (terrain_.world != nullptr && terrain_.world->degrees) return cost_of({}, from, to);
  const Cell line = path_[to] - path_[from];
  return sides_.front().length_of({0, line.row, line.col});
}

bool Shortcuts::allow(std::int64_t from, std::int64_t to) {
  if (to - from == 1) return true;
  pulse_.step(to - from);
  if (!slides_freely(terrain_.open, path_[from], path_[to], disc_, cuts_corners_)) return false;
  const auto keeps_within = [&](const Limit& limit) {
    constexpr double rounding = 1 + 1e-11;
    return cost_of(limit.costs, from, to) <=
           std::accumulate(limit.steps.begin() + from, limit.steps.begin() + to, 0.0) * rounding;
  };
  return std::ranges::all_of(limits_, keeps_within) && keeps_its_room(from, to);
}

double Shortcuts::cost_of(simd::CostPlane costs, std::int64_t from, std::int64_t to) const {
  const Cell line = path_[to] - path_[from];
  double cost = 0;
  for_each_crossed(path_[from], path_[to], [&](Cell cell, double share) {
    cost += costs.at(index_of(cell)) * share * sides_[cell.row].length_of({0, line.row, line.col});
  });
  return cost;
}

void Shortcuts::add_limit(simd::CostPlane costs) {
  Limit& limit = limits_.emplace_back(Limit{costs, {}});
  for (std::int64_t i = 0; i < last(); ++i) limit.steps.push_back(cost_of(costs, i, i + 1));
}

// A long line saves enough to pay for grazing a corner, so its cost alone does not keep it away.
bool Shortcuts::keeps_its_room(std::int64_t from, std::int64_t to) const {
  if (room_.empty()) return true;
  const double least = *std::min_element(room_.begin() + from, room_.begin() + to + 1);
  const double room = std::min(least, preferred_.radius) -
                      std::min(preferred_.cell_height, preferred_.cell_width) / 2;
  return room <= 0 ||
         slides_freely(terrain_.open, path_[from], path_[to], preferred_.with_radius(room), false);
}

}  // namespace bitgrid
