// Lengths as whole numbers, so that they compare exactly and the same on every CPU.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numbers>

#include "bitgrid/grid.hpp"
#include "bitgrid/moves.hpp"

namespace bitgrid {

using Cost = std::int64_t;

// Their ratio is a convergent of √2. No fraction with a smaller denominator lies between the two,
// so costs are ordered like true lengths for paths of up to 1.3 billion diagonal steps.
inline constexpr Cost straight_cost = 1'311'738'121;
inline constexpr Cost diagonal_cost = 1'855'077'841;
static_assert(diagonal_cost * diagonal_cost + 1 == 2 * straight_cost * straight_cost);

inline constexpr Cost unreachable = std::numeric_limits<Cost>::max();
inline constexpr double no_length = std::numeric_limits<double>::infinity();

/// The identity above makes -diagonal_cost its own inverse modulo straight_cost, which gives back
/// the number of diagonal steps.
constexpr double length_of(Cost cost) {
  if (cost == unreachable) return no_length;
  const Cost diagonals = cost % straight_cost * (2 * straight_cost - diagonal_cost) % straight_cost;
  const Cost straights = (cost - diagonals * diagonal_cost) / straight_cost;
  return static_cast<double>(straights) + static_cast<double>(diagonals) * std::numbers::sqrt2;
}

/// Which steps a path may take.
enum class Rule { four, eight, eight_cutting };

/// By which the cells that can reach each other are connected. A diagonal step that keeps off
/// corners could as well be two straight ones.
inline Connectivity connectivity_of(Rule rule) {
  return rule == Rule::eight_cutting ? Connectivity::eight : Connectivity::four;
}

/// The cost of going this many rows and columns where nothing is in the way.
inline Cost free_cost(Rule rule, std::int64_t rows, std::int64_t cols) {
  const Cost saved = rule == Rule::four ? 0 : 2 * straight_cost - diagonal_cost;
  return (rows + cols) * straight_cost - std::min(rows, cols) * saved;
}

inline Cost free_cost(Rule rule, Cell a, Cell b) {
  return free_cost(rule, std::abs(a.row - b.row), std::abs(a.col - b.col));
}

}  // namespace bitgrid
