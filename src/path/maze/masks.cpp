#include "path/maze/masks.hpp"

namespace bitgrid::maze {

Box box_of(const Grid& grid) {
  Box box;
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    const Word* row = grid.row(r).data();
    if (const std::int64_t last = previous_bit(row, grid.cols() - 1, true); last >= 0)
      box = box.with({r, next_bit(row, 0, grid.cols(), true)}).with({r, last});
  }
  return box;
}

Grid only_in(const Box& box, const Grid& grid, const Work& work) {
  return cropped(cropped(grid, box, work),
                 {-box.top, -box.left, grid.rows() - box.top, grid.cols() - box.left}, work);
}

Grid inverted(Grid grid, const Work& work) {
  Pulse pulse(work, static_cast<double>(grid.rows() * grid.words_per_row()));
  for (std::int64_t r = 0; r < grid.rows(); ++r, pulse.step(grid.words_per_row()))
    invert_row(grid.row(r).data(), grid.cols());
  return grid;
}

Grid both(Grid a, const Grid& b, const Work& work) {
  keep_common(a, b, work);
  return a;
}

Grid shrunk(const Grid& grid, double radius, const Work& work) {
  return eroded(grid, {.radius = radius, .walled = {}}, work);
}

Grid grown(Grid grid, double radius, const Work& work) {
  return inverted(shrunk(inverted(std::move(grid), work), radius, work), work);
}

BlobOptions as_part_of(const Work& work, BlobOptions options) {
  options.threads = work.workers(INT32_MAX);
  options.progress = [&work](double done) {
    work.report(done);
    return true;
  };
  return options;
}

Grid large_blobs(const Grid& grid, Connectivity connectivity, std::int64_t parts,
                 const Work& work) {
  const std::int64_t largest = Blobs(grid, as_part_of(work, {connectivity})).largest_area();
  return filter_blobs(
      grid, as_part_of(work, {.connectivity = connectivity, .min_area = largest / parts}));
}

Contacts::Contacts(const Grid& grid, Connectivity connectivity, const Grid& other, const Work& work)
    : blobs_(grid, as_part_of(work, {connectivity})), lengths_(blobs_.count() + 1) {
  const Grid beside = grown(other, one_step, work);
  blobs_.for_each_row([&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      for_each_word(run.start, run.stop, [&](std::int64_t w, Word mask) {
        lengths_[run.label] += std::popcount(beside.row(row)[w] & mask);
      });
    }
  });
}

Grid Contacts::blobs_with(std::int64_t least) const {
  Grid kept(blobs_.grid().rows(), blobs_.grid().cols());
  blobs_.for_each_row([&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      if (lengths_[run.label] >= least) set_run(kept.row(row).data(), run.start, run.stop);
    }
  });
  return kept;
}

}  // namespace bitgrid::maze
