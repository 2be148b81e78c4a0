// Whole tiles of 64 × 64 cells go through the vector kernel as their bands arrive. The strips left
// over at the right and at the bottom, and the levels above the tiles, are halved as planes.
#include <memory>

#include "grid/band_reader.hpp"
#include "quadtree/leaves.hpp"
#include "quadtree/planes.hpp"
#include "quadtree/pyramid.hpp"
#include "simd/tiles.hpp"

namespace bitgrid {
namespace {

constexpr int tile_level = 6;

class Counter {
 public:
  Counter(std::int64_t rows, std::int64_t cols, int workers)
      : whole_rows_(rows / 64),
        whole_cols_(cols / 64),
        words_(words_for(cols)),
        right_(rows, cols % 64),
        bottom_(rows % 64, cols - cols % 64),
        tiles_{Grid(words_for(rows), words_), Grid(words_for(rows), words_)},
        counts_(workers) {}

  void add(const Band& band, int worker, std::span<const char> upcoming) {
    for (std::int64_t r = 0; r < band.rows; ++r) {
      const Word* row = band.cells + r * words_;
      const std::int64_t at = band.first_row + r;
      if (right_.cols() > 0) right_.row(at)[0] = row[whole_cols_];
      if (at / 64 == whole_rows_) {
        std::copy_n(row, whole_cols_, bottom_.row(at % 64).data());
      } else if (at % 64 == 0) {
        simd::count_tiles(
            row, words_, whole_cols_, counts_[worker], tiles_.has_selected.row(at / 64).data(),
            tiles_.has_unselected.row(at / 64).data(), r == 0 ? upcoming : std::span<const char>());
      }
    }
  }

  // By level, from single cells up to at least `root`.
  std::vector<Tally> finish(int root) {
    std::vector<Tally> tallies(std::max(root, tile_level) + 1);
    add_whole_tiles(tallies);
    add_strip(right_, {0, whole_cols_}, tallies);
    add_strip(bottom_, {whole_rows_, 0}, tallies);
    for (int level = tile_level; level < std::ssize(tallies); ++level) {
      tallies[level].add(tiles_);
      tiles_ = tiles_.halved();
    }
    return tallies;
  }

 private:
  // In a whole tile, every uniform block stands for four of the level below.
  void add_whole_tiles(std::vector<Tally>& tallies) const {
    for (int level = 0; level <= tile_level; ++level) {
      const std::int64_t blocks = whole_rows_ * whole_cols_ << 2 * (tile_level - level);
      Tally tally{.unselected = blocks};
      for (const simd::TileCounts& counts : counts_) {
        tally.selected += counts.all[level];
        tally.unselected -= counts.any[level];
      }
      if (level > 0) {
        Tally& below = tallies[level - 1];
        below.selected_leaves = below.selected - 4 * tally.selected;
        below.unselected_leaves = below.unselected - 4 * tally.unselected;
      }
      tally.mixed = blocks - tally.selected - tally.unselected;
      if (level < tile_level) tallies[level] = tally;
    }
  }

  void add_strip(const Grid& strip, Cell first_tile, std::vector<Tally>& tallies) {
    if (strip.rows() == 0 || strip.cols() == 0) return;
    Planes planes = Planes::of_cells(strip);
    for (int level = 0; level < tile_level; ++level) {
      tallies[level].add(planes);
      planes = planes.halved();
    }
    for (const auto plane : {&Planes::has_selected, &Planes::has_unselected}) {
      for_each_cell(planes.*plane, [&](Cell tile) {
        (tiles_.*plane).set({first_tile.row + tile.row, first_tile.col + tile.col});
      });
    }
  }

  std::int64_t whole_rows_, whole_cols_, words_;
  Grid right_, bottom_;
  Planes tiles_;
  std::vector<simd::TileCounts> counts_;
};

std::vector<QuadtreeLevel> levels_of(const std::vector<Tally>& tallies, const LevelRange& range) {
  std::vector<QuadtreeLevel> levels;
  for (int level = range.root; level >= 0; --level) {
    QuadtreeLevel& leaves = levels.emplace_back(QuadtreeLevel{std::int64_t{1} << level});
    if (level > range.highest || level < range.lowest) continue;
    const Tally& tally = tallies[level];
    leaves.selected = level == range.highest ? tally.selected : tally.selected_leaves;
    leaves.unselected = level == range.highest ? tally.unselected : tally.unselected_leaves;
    leaves.mixed = level == range.lowest ? tally.mixed : 0;
  }
  return levels;
}

// Both leave the cells in `copy`, unless that is null.
std::vector<Tally> count_squares(const GridView& grid, int root, Grid* copy, const Work& work) {
  const std::int64_t height = 64 * divide_up(band_height(grid), 64);
  const std::int64_t bands = divide_up(grid.rows(), height);
  std::vector<Band> space(work.workers(std::min(bands, grid.rows() / (8 * band_height(grid)))));
  Counter counter(grid.rows(), grid.cols(), static_cast<int>(space.size()));
  BandReader reader(grid);
  run_tasks(bands, static_cast<int>(space.size()), work, [&](const Task& task) {
    Band& band = space[task.worker];
    reader.read(task, height, false, band, copy);
    // The threads take bands in turn, so this one's next is most likely a round further on.
    const std::int64_t next = band.first_row + std::ssize(space) * height;
    counter.add(band, task.worker, reader.plain_rows(next, height));
  });
  return counter.finish(root);
}

std::vector<Tally> count_cubes(const GridView& volume, int root, Grid* copy, const Work& work) {
  const Extent extent = extent_of(volume);
  std::vector<Tally> tallies(root + 1);
  const auto tally = [&](int level, const Planes& blocks, const Planes& other) {
    tallies[level].add(blocks, other);
  };
  Pyramid pyramid(root, tally, Work());
  BandReader reader(volume);
  Band band;
  run_tasks(extent.cells() == 0 ? 0 : band_count(volume), 1, work, [&](const Task& task) {
    reader.read(task, band_height(volume), false, band, copy);
    for (std::int64_t r = 0; r < band.rows; r += extent.rows) {
      pyramid.add(band.cells + r * words_for(extent.cols), extent,
                  band.first_row + r + extent.rows == volume.rows());
    }
  });
  return tallies;
}

}  // namespace

Quadtree quadtree(const GridView& grid, const QuadtreeOptions& options) {
  const LevelRange range = LevelRange::of(grid, options);
  const Extent extent = extent_of(grid);
  const auto cells = options.counts_only
                         ? nullptr
                         : std::make_shared<Grid>(grid.rows(), grid.cols(), detail::Touch::wholly);
  const std::vector<Tally> tallies = (extent.is_volume ? count_cubes : count_squares)(
      grid, range.root, cells.get(), Work::of(options));
  QuadtreeMaker::Walk walk;
  if (cells)
    walk = [cells, extent, range](const auto& visit, const Progress& progress) {
      walk_leaves(*cells, extent, range, visit, Work(1, &progress).part(0, 0));
    };
  return QuadtreeMaker::make(grid, levels_of(tallies, range), std::move(walk));
}

}  // namespace bitgrid
