// The sums that the features of a volume's blob are made from. The formulas are in features/.
#pragma once

#include <array>

#include "bitgrid/world.hpp"
#include "blobs/measure/shape.hpp"

namespace bitgrid {

/// One of each two opposite steps to a neighbour: along a row, and then three to each later row.
inline constexpr std::array<Voxel, 13> directions{{{0, 0, 1},
                                                   {0, 1, -1},
                                                   {0, 1, 0},
                                                   {0, 1, 1},
                                                   {1, -1, -1},
                                                   {1, -1, 0},
                                                   {1, -1, 1},
                                                   {1, 0, -1},
                                                   {1, 0, 0},
                                                   {1, 0, 1},
                                                   {1, 1, -1},
                                                   {1, 1, 0},
                                                   {1, 1, 1}}};
inline constexpr std::size_t next_col = 0;
inline constexpr std::size_t next_row = 2;
inline constexpr std::size_t next_plane = 8;

struct Faces {
  /// By direction: the cells whose neighbour that way is in the blob too.
  std::array<std::int64_t, directions.size()> pairs{};
  std::int64_t euler = 0;

  void add(const Faces& other) {
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] += other.pairs[i];
    euler += other.euler;
  }
};

/// Sums over cells from the corner of the blob's box: those of a flat blob, and of p, p², pr and
/// pc.
struct SolidMoments {
  Moments<Wide> flat;
  Wide p = 0, pp = 0, pr = 0, pc = 0;

  void add_run(Voxel first, std::int64_t length) {
    flat.add_run(first.row, first.col, length);
    const Wide planes = Wide{length} * first.plane;
    p += planes;
    pp += planes * first.plane;
    pr += planes * first.row;
    pc += Wide{length * (2 * first.col + length - 1) / 2} * first.plane;
  }

  void add(const SolidMoments& other) {
    flat.add(other.flat);
    p += other.p;
    pp += other.pp;
    pr += other.pr;
    pc += other.pc;
  }
};

/// The shape of a cell, and what follows from it alone.
struct CellShape {
  /// Along planes, rows and columns.
  explicit CellShape(std::array<double, 3> lengths);
  explicit CellShape(const Transform& world)
      : CellShape(std::array{world.cell_depth, world.cell_height(), world.cell_width()}) {}

  [[nodiscard]] double volume() const { return sides[0] * sides[1] * sides[2]; }

  std::array<double, 3> sides;
  /// By direction: the surface that one line stands for each time it enters a blob.
  std::array<double, directions.size()> surface_per_entry{};
};

/// A whole blob in cells of some shape, as a formula sees it.
struct Solid {
  std::int64_t cells = 0;
  const Faces* faces = nullptr;
  /// The variances along the axes of its ellipsoid, from the largest.
  std::array<double, 3> spread{};
  const CellShape* cell = nullptr;

  /// How often lines in a direction enter it.
  [[nodiscard]] std::int64_t entries(std::size_t direction) const {
    return cells - faces->pairs[direction];
  }
};

std::array<double, 3> spread_of(std::int64_t cells, const SolidMoments& moments,
                                const CellShape& cell);

}  // namespace bitgrid
