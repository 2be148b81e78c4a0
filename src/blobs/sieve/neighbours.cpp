#include "blobs/sieve/neighbours.hpp"

#include "blobs/label/passes.hpp"

namespace bitgrid {
namespace {

class NeighbourFinder {
 public:
  NeighbourFinder(std::span<Patch> patches, Neighbourhood neighbourhood)
      : patches_(patches), reach_(neighbourhood.reach()) {}

  void add_row(std::span<const LabelledRun> row) {
    std::size_t first = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const LabelledRun& run = row[i];
      while (first < above_.size() && above_[first].stop + reach_ <= run.start) ++first;
      std::size_t next = first;
      const auto meet_up_to = [&](std::int64_t col) {
        for (; next < above_.size() && above_[next].start <= col; ++next)
          meet(run.label, above_[next].label);
      };
      // The cell straight above its first comes before the one above and to the left.
      if (first + 1 < above_.size() && above_[first + 1].start == run.start)
        meet(run.label, above_[first + 1].label);
      meet_up_to(run.start + reach_);
      if (i > 0 && row[i - 1].stop == run.start) meet(run.label, row[i - 1].label);
      meet_up_to(run.stop - 1 + reach_);
    }
    above_.assign(row.begin(), row.end());
  }

 private:
  void meet(std::int64_t a, std::int64_t b) {
    if (a == b) return;
    offer(patches_[a], b);
    offer(patches_[b], a);
  }

  void offer(Patch& patch, std::int64_t neighbour) {
    const std::int64_t area = patches_[neighbour].area;
    if (!patch.small || area <= patch.largest_area) return;
    patch.largest = neighbour;
    patch.largest_area = area;
  }

  std::span<Patch> patches_;
  int reach_;
  std::vector<LabelledRun> above_;
};

}  // namespace

void find_largest_neighbours(const Labelling& labelling, std::span<Patch> patches,
                             const Work& work) {
  NeighbourFinder finder(patches, labelling.foreground().neighbourhood);
  revisit_rows(labelling, work,
               [&](std::int64_t, std::span<const LabelledRun> row, auto) { finder.add_row(row); });
}

}  // namespace bitgrid
