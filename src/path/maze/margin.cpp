#include "path/maze/margin.hpp"

#include "bitgrid/blobs.hpp"
#include "grid/bits.hpp"
#include "grid/box.hpp"

namespace bitgrid::maze {
namespace {

// For each column, the first wall that is met from the top or from the bottom.
std::vector<std::int64_t> first_walls(const Grid& open, bool from_top) {
  std::vector<std::int64_t> rows(open.cols(), from_top ? open.rows() : -1);
  Grid unmet(1, open.cols(), true);
  for (std::int64_t i = 0; i < open.rows(); ++i) {
    const std::int64_t r = from_top ? i : open.rows() - 1 - i;
    for (std::int64_t w = 0; w < open.words_per_row(); ++w) {
      for (Word met = unmet.row(0)[w] & ~open.row(r)[w]; met != 0; met &= met - 1)
        rows[64 * w + std::countr_zero(met)] = r;
      unmet.row(0)[w] &= open.row(r)[w];
    }
  }
  return rows;
}

// Whether no wall ever lies between the path and an edge, both along its row and along its column.
bool keeps_to_margin(const Grid& open, const Path& path) {
  const std::vector<std::int64_t> tops = first_walls(open, true);
  const std::vector<std::int64_t> bottoms = first_walls(open, false);
  std::vector<std::pair<std::int64_t, std::int64_t>> ends(open.rows());
  for (std::int64_t r = 0; r < open.rows(); ++r) {
    const Word* row = open.row(r).data();
    ends[r] = {next_bit(row, 0, open.cols(), false), previous_bit(row, open.cols() - 1, false)};
  }
  return std::ranges::all_of(path.cells, [&](Cell cell) {
    return open.contains(cell) && (cell.row < tops[cell.col] || cell.row > bottoms[cell.col]) &&
           (cell.col < ends[cell.row].first || cell.col > ends[cell.row].second);
  });
}

}  // namespace

// A maze's largest wall spreads over a good part of the picture without filling it, unlike
// scattered obstacles or a lake. A path round it is about as long as it is wide.
bool goes_round_a_maze(const Grid& open, const Path& path, const Work& work) {
  if (!keeps_to_margin(open, path)) return false;
  Grid walls = open;
  walls.invert();
  const BlobTable wall = measure(walls, {.largest = 1, .threads = work.workers(INT32_MAX)});
  if (wall.size() == 0) return false;
  const Box box{wall.row_start[0], wall.col_start[0], wall.row_stop[0], wall.col_stop[0]};
  const std::int64_t cells = box.rows() * box.cols();
  return 10 * cells > open.rows() * open.cols() && 3 * wall.area[0] < 2 * cells &&
         std::ssize(path.cells) > std::min(box.rows(), box.cols());
}

}  // namespace bitgrid::maze
