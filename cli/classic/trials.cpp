#include "classic/trials.hpp"

#include "bitgrid/detail/random.hpp"
#include "bitgrid/generate.hpp"

namespace bitgrid::cli {
namespace {

/// Whether a cell is a 1, in a grid whose last cell is `last`.
using Design = bool (*)(Cell cell, Cell last);

bool blank(Cell /*cell*/, Cell /*last*/) { return false; }
bool first_corner(Cell cell, Cell /*last*/) { return cell == Cell{}; }
bool last_corner(Cell cell, Cell last) { return cell == last; }
bool chequer(Cell cell, Cell /*last*/) { return (cell.row + cell.col) % 2 == 1; }
bool late_wall(Cell cell, Cell last) { return cell.col == last.col - 1; }

bool snake(Cell cell, Cell last) {
  return cell.row % 2 == 1 && cell.col != (cell.row % 4 == 1 ? last.col : 0);
}

constexpr std::array<Design, 6> designs{blank,   late_wall,   snake,
                                        chequer, last_corner, first_corner};

// Each design, and then its inverse.
Case designed(Cell size, std::int64_t index) {
  Case made{Grid(size.row, size.col)};
  const Design design = designs.at(index / 2);
  for (Cell cell; cell.row < size.row; ++cell.row) {
    for (cell.col = 0; cell.col < size.col; ++cell.col)
      made.grid.set(cell, design(cell, {size.row - 1, size.col - 1}) != (index % 2 == 1));
  }
  return made;
}

// The largest that the problem allows, up to this one.
Cell size_within(const Problem& problem, Cell size) {
  size = {std::clamp(size.row, problem.least.row, problem.most.row),
          std::clamp(size.col, problem.least.col, problem.most.col)};
  if (problem.power_of_two)
    size.row = static_cast<std::int64_t>(std::bit_floor(static_cast<Word>(size.row)));
  return problem.header == Problem::Header::side ? Cell{size.row, size.row} : size;
}

// Noise in square patches, since quadtrees and wide corridors are rare in plain noise.
Case random_case(const Problem& problem, std::int64_t most_side, Random& random) {
  const Cell size =
      size_within(problem, {random.between(1, most_side), random.between(1, most_side)});
  const double density = static_cast<double>(random.between(1, 8)) / 10;
  const Grid noise = generate(Pattern::noise, size.row, size.col, {random.bits(), density});
  const std::int64_t patch = random.chance(0.25) ? std::int64_t{1} << random.between(1, 2) : 1;
  Case made{Grid(size.row, size.col),
            {random.between(0, size.row - 1), random.between(0, size.col - 1)}};
  for (Cell cell; cell.row < size.row; ++cell.row) {
    for (cell.col = 0; cell.col < size.col; ++cell.col)
      made.grid.set(cell, noise.at({cell.row / patch, cell.col / patch}));
  }
  if (problem.has_cell && random.chance(0.8)) made.grid.set(made.at);
  return made;
}

}  // namespace

Cases trial(const Problem& problem, std::int64_t index, std::int64_t count, std::uint64_t seed) {
  constexpr std::int64_t kinds = 2 * designs.size();
  const std::int64_t edges = std::min(2 * kinds, (count + 3) / 4);
  const std::int64_t first_slow = count - std::min(kinds, count / 3);
  Cases cases;
  if (index < edges) {
    cases.push_back(
        designed(size_within(problem, index < kinds ? Cell{2, 2} : Cell{1, 1}), index % kinds));
  } else if (index < first_slow) {
    Random random(seed * 1'000'003 + index);
    const std::int64_t most_side = 6 + 14 * (index - edges) / (first_slow - edges);
    const std::int64_t wanted = problem.header == Problem::Header::cases ? random.between(1, 3) : 1;
    while (std::ssize(cases) < wanted) cases.push_back(random_case(problem, most_side, random));
  } else if (index == first_slow) {
    // Small enough to read, and still far too much for a search that takes exponential time.
    cases.push_back(designed(size_within(problem, {12, 40}), 2));
  } else {
    cases.push_back(designed(problem.most, index - first_slow - 1));
  }
  std::ranges::for_each(cases, problem.mend);
  return cases;
}

}  // namespace bitgrid::cli
