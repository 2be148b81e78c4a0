// The eight directions, and sums of cells.
#pragma once

#include <array>

#include "bitgrid/grid.hpp"
#include "bitgrid/voxel.hpp"

namespace bitgrid {

constexpr Cell operator+(Cell a, Cell b) { return {a.row + b.row, a.col + b.col}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.row - b.row, a.col - b.col}; }
constexpr Cell operator*(Cell a, std::int64_t n) { return {a.row * n, a.col * n}; }

constexpr Voxel operator+(Voxel a, Voxel b) {
  return {a.plane + b.plane, a.row + b.row, a.col + b.col};
}
constexpr Voxel operator-(Voxel a, Voxel b) {
  return {a.plane - b.plane, a.row - b.row, a.col - b.col};
}

/// The 27 steps within a volume's box of three, in reading order; number 13 stays in place.
constexpr Voxel step_numbered(int step) { return {step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1}; }

/// Clockwise from up, so the odd ones are diagonal and lie between their two parts.
inline constexpr std::array<Cell, 8> compass{
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

inline constexpr int north = 0;
inline constexpr int east = 2;
inline constexpr int south = 4;
inline constexpr int west = 6;

/// The direction that is this many eighths further clockwise.
constexpr int turned(int direction, int eighths) { return (direction + eighths) & 7; }

}  // namespace bitgrid
