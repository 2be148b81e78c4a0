#include "path/window.hpp"

namespace bitgrid {
namespace {

void close_frame(Grid& grid) {
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    if (r < frame || r >= grid.rows() - frame) std::ranges::fill(grid.row(r), 0);
    for (std::int64_t c = 0; c < frame; ++c) {
      clear_bit(grid.row(r).data(), c);
      clear_bit(grid.row(r).data(), grid.cols() - 1 - c);
    }
  }
}

}  // namespace

Grid framed_window(const GridView& grid, const Box& box, const Disc& disc, const Work& work) {
  Box framed = box.grown(frame, frame);
  Grid window;
  if (disc.radius == 0) {
    window = BandReader(grid).copy(framed);
  } else {
    // Where this box ends short of the grid's edge, it is too far away to matter as a wall.
    const Box around = box.grown(disc.reach_down(), disc.reach_across(0)).within(whole(grid));
    framed = {framed.top - around.top, framed.left - around.left, framed.bottom - around.top,
              framed.right - around.left};
    window = cropped(eroded(BandReader(grid).copy(around), disc, work), framed);
  }
  close_frame(window);
  return window;
}

}  // namespace bitgrid
