// Seeded volumes and flat grids of values, and their blobs as a flood fill finds them.
#pragma once

#include <map>
#include <vector>

#include "bitgrid/detail/volumes.hpp"
#include "grid/steps.hpp"
#include "samples.hpp"

namespace bitgrid {

inline void PrintTo(const Voxel& cell, std::ostream* out) {
  *out << cell.plane << "," << cell.row << "," << cell.col;
}

inline constexpr std::array volume_connectivities{Connectivity::six, Connectivity::eighteen,
                                                  Connectivity::twenty_six};

/// The steps to a cell's neighbours.
inline std::vector<Voxel> steps_of(int neighbours) {
  const bool flat = neighbours == 4 || neighbours == 8;
  const int most = neighbours <= 6 ? 1 : (neighbours == 26 ? 3 : 2);
  std::vector<Voxel> steps;
  for (int i = 0; i < 27; ++i) {
    const Voxel step{i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1};
    const auto axes = std::abs(step.plane) + std::abs(step.row) + std::abs(step.col);
    if (axes >= 1 && axes <= most && (!flat || step.plane == 0)) steps.push_back(step);
  }
  return steps;
}

struct Block {
  /// Noise, or patches that grow from cell to cell; with this many values besides 0.
  Block(Dice& dice, detail::Extent size, std::int64_t kinds, std::int64_t least_percent = 0)
      : extent(size), values(size.cells()) {
    const std::int64_t percent = least_percent + dice.below(101 - least_percent);
    const std::int64_t grain = 1 + dice.below(2) * dice.below(12);
    each([&](Voxel cell) {
      const Voxel from =
          cell - std::array<Voxel, 3>{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}[dice.below(3)];
      const bool grows = extent.contains(from) && dice.below(grain) != 0;
      values[index(cell)] = static_cast<std::int16_t>(
          grows ? at(from) : (dice.below(100) < percent ? 1 + dice.below(kinds) : 0));
    });
  }

  /// Small, and often with rows that end at a word's boundary.
  static detail::Extent awkward_size(Dice& dice, bool is_volume = true) {
    return {is_volume ? 1 + dice.below(9) : 1, 1 + dice.below(is_volume ? 7 : 20),
            dice.awkward_size().col, is_volume};
  }

  [[nodiscard]] std::size_t index(Voxel cell) const {
    return (cell.plane * extent.rows + cell.row) * extent.cols + cell.col;
  }
  [[nodiscard]] std::int16_t at(Voxel cell) const {
    return extent.contains(cell) ? values[index(cell)] : std::int16_t{0};
  }
  Voxel any_cell(Dice& dice) const {
    return {dice.below(extent.planes), dice.below(extent.rows), dice.below(extent.cols)};
  }

  template <class Visit>
  void each(Visit&& visit) const {
    for (std::int64_t i = 0; i < extent.cells(); ++i)
      visit(extent.voxel({i / extent.cols, i % extent.cols}));
  }

  /// In bands of this many layers.
  [[nodiscard]] GridView stacked(std::int64_t layers) const {
    GridView view = ArrayView::of(values.data(), extent.stacked_rows(), extent.cols);
    if (extent.is_volume) view.internal.volume = extent;
    return in_bands(view, layers * extent.layer_rows());
  }
  [[nodiscard]] VolumeView view(std::int64_t planes = 2) const {
    return VolumeAccess::view_of(extent, stacked(planes));
  }

  detail::Extent extent;
  std::vector<std::int16_t> values;
};

struct Flooded {
  struct Blob {
    std::vector<Voxel> cells;
    Voxel sum;  // Of their places, as they are walked to across edges.
    Voxel winding;
  };

  /// Of the cells whose key is not 0. Neighbours with equal keys are joined.
  template <class Key>
  Flooded(const Block& block, int neighbours, Wrap wrap, Key key) : labels(block.values.size()) {
    const detail::Extent& size = block.extent;
    const std::vector<Voxel> steps = steps_of(neighbours);
    const auto stored = [&](Voxel cell) {
      const auto along = [](std::int64_t at, std::int64_t side, bool wraps) {
        return wraps ? (at % side + side) % side : at;
      };
      return Voxel{along(cell.plane, size.planes, wrap.planes),
                   along(cell.row, size.rows, wrap.rows), along(cell.col, size.cols, wrap.cols)};
    };
    std::vector<Voxel> walked(labels.size());
    block.each([&](Voxel first) {
      if (key(first) == 0 || labels[block.index(first)] != 0) return;
      Blob& blob = blobs.emplace_back();
      const auto enter = [&](Voxel place) {
        labels[block.index(stored(place))] = std::ssize(blobs);
        walked[block.index(stored(place))] = place;
        blob.cells.push_back(stored(place));
        blob.sum = blob.sum + place;
      };
      enter(first);
      for (std::size_t i = 0; i < blob.cells.size(); ++i) {
        for (const Voxel step : steps) {
          const Voxel place = walked[block.index(blob.cells[i])] + step;
          if (!size.contains(stored(place)) || key(stored(place)) != key(first)) continue;
          if (labels[block.index(stored(place))] == 0) enter(place);
          const Voxel off = place - walked[block.index(stored(place))];
          blob.winding =
              blob.winding + Voxel{std::abs(off.plane), std::abs(off.row), std::abs(off.col)};
        }
      }
    });
  }

  Flooded(const Block& block, Connectivity connectivity, By by, Wrap wrap = {})
      : Flooded(block, static_cast<int>(connectivity), wrap, [&](Voxel cell) {
          return by == By::selection ? static_cast<int>(block.at(cell) != 0) : block.at(cell);
        }) {}

  std::vector<std::int64_t> labels;
  std::vector<Blob> blobs;
};

}  // namespace bitgrid
