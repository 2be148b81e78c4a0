#include "draw/panels.hpp"

#include <cmath>

#include "grid/band_reader.hpp"

namespace bitgrid::draw {
namespace {

constexpr std::array<Axis, 3> all_axes{&Voxel::plane, &Voxel::row, &Voxel::col};

}  // namespace

Panels::Panels(const GridView& volume)
    : extent_(extent_of(volume)), size_{extent_.planes, extent_.rows, extent_.cols} {
  constexpr double most_tiles = 1200;
  const auto side = [&](Axis axis) {
    return volume.transform() == nullptr ? 1 : cell_size_along(axis, *volume.transform());
  };
  const auto length = [&](Axis axis) { return static_cast<double>(size_.*axis) * side(axis); };
  const double longest = length(&Voxel::plane) + std::max(length(&Voxel::row), length(&Voxel::col));
  const double tile = std::max(std::min({side(all_axes[0]), side(all_axes[1]), side(all_axes[2])}),
                               longest / most_tiles);
  for (const Axis axis : all_axes)
    tiles_.*axis = std::max<std::int64_t>(std::llround(length(axis) / tile), 1);
  const std::int64_t gap = 1 + (tiles_.plane + std::max(tiles_.row, tiles_.col)) / 60;
  views_ = {{{&Voxel::row, &Voxel::col, &Voxel::plane, {0, 0}},
             {&Voxel::row, &Voxel::plane, &Voxel::col, {0, tiles_.col + gap}},
             {&Voxel::plane, &Voxel::col, &Voxel::row, {tiles_.row + gap, 0}}}};
  total_ = {tiles_.row + gap + tiles_.plane, tiles_.col + gap + tiles_.plane};
}

Canvas Panels::canvas(std::string title, Shows shows) const {
  Canvas canvas(total_, std::move(title));
  if (shows != Shows::slices || extent_.cells() == 0) return canvas;
  const Cell front = tile_of(views_[0], middle());
  const Cell side = tile_of(views_[1], middle());
  const Cell top = tile_of(views_[2], middle());
  const auto mark = [&](Cell from, Cell to) {
    canvas.strokes.push_back({{canvas.centre_of(from), canvas.centre_of(to)}, 2, ink});
  };
  mark({front.row, tiles_.col}, {front.row, views_[1].origin.col - 1});
  mark({tiles_.row, front.col}, {views_[2].origin.row - 1, front.col});
  mark({tiles_.row, side.col}, {views_[2].origin.row - 1, side.col});
  mark({top.row, tiles_.col}, {top.row, views_[1].origin.col - 1});
  return canvas;
}

std::pair<std::int64_t, std::int64_t> Panels::tiles_of(Axis axis, std::int64_t cell) const {
  const std::int64_t cells = std::max<std::int64_t>(size_.*axis, 1);
  const auto first = [&](std::int64_t at) {
    return (2 * std::min(at, cells) * tiles_.*axis + cells - 1) / (2 * cells);
  };
  return {first(cell), first(cell + 1)};
}

std::int64_t Panels::tile_along(Axis axis, std::int64_t cell) const {
  return (2 * cell + 1) * tiles_.*axis / (2 * std::max<std::int64_t>(size_.*axis, 1));
}

Cell Panels::corner_of(const View& view, Voxel cell) const {
  return {view.origin.row + tiles_of(view.down, cell.*view.down).first,
          view.origin.col + tiles_of(view.across, cell.*view.across).first};
}

Cell Panels::tile_of(const View& view, Voxel cell) const {
  return {view.origin.row + tile_along(view.down, cell.*view.down),
          view.origin.col + tile_along(view.across, cell.*view.across)};
}

void Panels::for_each_tile(std::int64_t row, Shows shows,
                           const std::function<void(std::size_t, std::int64_t)>& visit) const {
  constexpr std::int64_t most_layers = 64;
  const Voxel at = extent_.voxel({row, 0});
  // A cell that holds no tile's centre shares the tile that it lies in.
  const auto showing = [&](Axis axis) {
    const auto own = tiles_of(axis, at.*axis);
    const std::int64_t shared = tile_along(axis, at.*axis);
    return own.first < own.second ? own : std::pair(shared, shared + 1);
  };
  const std::int64_t points = std::max(size_.col, tiles_.col);
  for (const View& view : views_) {
    const std::int64_t depth = size_.*view.through;
    const std::int64_t step = shows == Shows::slices ? depth : divide_up(depth, most_layers);
    const auto [top, bottom] = showing(view.down);
    for (std::int64_t r = top; r < bottom; ++r) {
      const std::int64_t first = (view.origin.row + r) * total_.col + view.origin.col;
      if (view.through == &Voxel::col) {
        const auto [left, right] = showing(view.across);
        for (std::int64_t c = left; c < right; ++c) {
          for (std::int64_t col = step / 2; col < depth; col += step) visit(first + c, col);
        }
      } else if (at.*view.through % step == step / 2) {
        for (std::int64_t half = 1; half < 2 * points; half += 2)
          visit(first + half * tiles_.col / (2 * points), half * size_.col / (2 * points));
      }
    }
  }
}

void Panels::paint_cells(Canvas& canvas, const GridView& volume, Shows shows, Colour unselected,
                         Colour selected, const Progress& progress) const {
  if (extent_.cells() == 0) return;
  std::vector<std::array<std::uint32_t, 2>> counts(canvas.tiles.size());  // Selected, and all.
  BandReader reader(volume);
  Band band;
  run_tasks(band_count(volume), Work(1, &progress), [&](const Task& task) {
    reader.read(task, band_height(volume), false, band);
    for (std::int64_t r = 0; r < band.rows; ++r) {
      const Word* cells = band.cells + r * words_for(extent_.cols);
      for_each_tile(band.first_row + r, shows, [&](std::size_t tile, std::int64_t col) {
        counts[tile][0] += test_bit(cells, col) ? 1 : 0;
        ++counts[tile][1];
      });
    }
  });
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i][1] > 0)
      canvas.tiles[i] =
          mixed(unselected, selected, static_cast<double>(counts[i][0]) / counts[i][1]);
  }
}

}  // namespace bitgrid::draw
