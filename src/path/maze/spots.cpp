#include "path/maze/spots.hpp"

#include "grid/flood.hpp"
#include "path/maze/masks.hpp"
#include "path/query.hpp"

namespace bitgrid::maze {

std::vector<Cell> beyond_its_rim(std::vector<Cell> spot, const Grid& open, const Work& work) {
  const Box tight = box_around(spot);
  const std::int64_t thickest = (std::min(tight.rows(), tight.cols()) - 1) / 3;
  const Box box = tight.grown(2 * thickest + 2, 2 * thickest + 2);
  const Cell origin{box.top, box.left};
  const Grid near = cropped(open, box, work);
  const Grid pocket = flood(near, open_among(spot, near, origin), Connectivity::four, work);
  const Grid outside =
      both(inverted(filter_blobs(near, {.connectivity = Connectivity::four, .clear_border = true}),
                    work),
           near, work);
  if (both(pocket, outside, work).count() > 0 || pocket.count() > 2 * std::ssize(spot)) return spot;
  const auto beyond = [&](double rim) { return both(grown(pocket, rim + 1, work), outside, work); };
  for (std::int64_t rim = 1; rim <= thickest; ++rim) {
    if (beyond(static_cast<double>(rim)).count() == 0) continue;
    // A rim is not equally thick all round.
    spot.clear();
    for_each_cell(beyond(1.5 * static_cast<double>(rim)),
                  [&](Cell cell) { spot.push_back(cell + origin); });
    break;
  }
  return spot;
}

Cell middle_of(std::span<const Cell> spot) {
  const Box box = box_around(spot);
  const Cell middle{(box.top + box.bottom) / 2, (box.left + box.right) / 2};
  return std::ranges::min(spot, {},
                          [&](Cell cell) { return free_cost(Rule::eight, cell, middle); });
}

}  // namespace bitgrid::maze
