// The traced outlines of all blobs. A *part* is cells of a blob that are joined by their sides,
// which is what OGC calls a polygon.
#pragma once

#include <deque>
#include <ranges>
#include <vector>

#include "base/spool.hpp"

namespace bitgrid {

/// A ring goes up or down to the line above `row`, and along that line to the left edge of `col`.
/// So each step has two corners. The part is on its left hand, as one sees the grid.
struct Step {
  std::uint32_t row, col;

  /// In reading order. A ring starts with its lowest step.
  [[nodiscard]] std::uint64_t place() const { return std::uint64_t{row} << 32 | col; }
};

struct Ring {
  std::int64_t blob, part;  ///< Their final labels.
  Step first;
  std::int64_t offset, steps;
};

class Rings {
 public:
  using Range = std::ranges::subrange<std::deque<Ring>::const_iterator>;

  /// The rings' offsets count from the first of these steps.
  void add(std::span<const Ring> rings, std::span<const Step> steps);
  /// After the last has been added.
  void sort();

  [[nodiscard]] std::int64_t steps() const { return spool_.size() / std::int64_t{sizeof(Step)}; }
  [[nodiscard]] std::size_t blobs() const { return begin_.size() - 1; }

  /// Those of the blob with this index: part after part, and the outer ring of each first.
  [[nodiscard]] Range of(std::size_t index) const {
    return {rings_.begin() + begin_.at(index), rings_.begin() + begin_.at(index + 1)};
  }

  /// Calls visit(the rings of one part) for each part of a blob.
  template <class Visit>
  static void for_each_part(Range rings, Visit&& visit) {
    for (auto first = rings.begin(); first != rings.end();) {
      const auto end = std::find_if(first, rings.end(),
                                    [&](const Ring& ring) { return ring.part != first->part; });
      visit(Range(first, end));
      first = end;
    }
  }

  static bool has_several_parts(Range rings) { return rings.front().part != rings.back().part; }

  /// Calls visit(row, col) for each corner of a ring, and the first again.
  template <class Visit>
  void for_each_corner(const Ring& ring, bool backwards, std::vector<Step>& space,
                       Visit&& visit) const {
    if (std::ssize(space) < ring.steps) space.resize(ring.steps);
    const std::span<Step> steps(space.data(), ring.steps);
    spool_.read(ring.offset * std::int64_t{sizeof(Step)}, std::as_writable_bytes(steps));
    Step at = steps.front();
    visit(at.row, at.col);
    if (backwards) {
      for (const Step step : steps | std::views::reverse) {
        visit(at.row, step.col);
        visit(step.row, step.col);
        at = step;
      }
      return;
    }
    for (const Step step : steps.subspan(1)) {
      visit(step.row, at.col);
      visit(step.row, step.col);
      at = step;
    }
    visit(steps.front().row, at.col);
    visit(steps.front().row, steps.front().col);
  }

 private:
  Spool spool_{std::int64_t{32} << 20};
  std::deque<Ring> rings_;
  std::vector<std::int64_t> begin_;
};

}  // namespace bitgrid
