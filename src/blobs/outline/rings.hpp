// The traced outlines of all blobs. A *part* is cells of a blob that are joined by their sides,
// which is what OGC calls a polygon.
#pragma once

#include <algorithm>
#include <functional>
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

/// Calls visit(row, col) for each corner of a ring, and the first again.
template <class Visit>
void for_each_corner(std::span<const Step> steps, bool backwards, Visit&& visit) {
  Step at = steps.front();
  visit(at.row, at.col);
  if (backwards) {
    for (std::size_t i = steps.size(); i-- > 0; at = steps[i]) {
      visit(at.row, steps[i].col);
      visit(steps[i].row, steps[i].col);
    }
    return;
  }
  for (std::size_t i = 1; i <= steps.size(); ++i) {
    const Step step = steps[i < steps.size() ? i : 0];
    visit(step.row, at.col);
    visit(step.row, step.col);
    at = step;
  }
}

struct Ring {
  std::int64_t blob, part;  ///< A label, and a name of PartNames.
  Step first;
  std::int64_t offset, steps;
};

class Rings {
 public:
  using Range = std::span<const Ring>;

  explicit Rings(std::int64_t most_in_memory)
      : spool_(most_in_memory), unsorted_(most_in_memory / 2) {}

  /// The rings' offsets count from the first of these steps, and are changed.
  void add(std::span<Ring> rings, std::span<const Step> steps);
  /// After the last has been added. `rename` gives a ring its final label and its part's first
  /// name.
  void sort(std::int64_t blobs, const std::function<void(Ring&)>& rename);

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

  /// They may be left in `space`.
  std::span<const Step> steps_of(const Ring& ring, std::vector<Step>& space) const;

 private:
  Spool spool_, unsorted_;
  Buffer<Ring> rings_;
  std::vector<std::int64_t> begin_;
};

}  // namespace bitgrid
