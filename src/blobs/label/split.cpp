#include "blobs/label/split.hpp"

#include <mutex>

#include "blobs/label/passes.hpp"
#include "morphology/watershed.hpp"

namespace bitgrid {
namespace {

using BlobRuns = LongVector<BlobRun>;

// Takes the bands in order, and holds the runs of only those blobs that are not yet whole.
class BlobCollector {
 public:
  explicit BlobCollector(const Labelling& labelling) {
    // A blob with a larger box waits to have all threads, and the only working space of its size.
    constexpr std::int64_t most_cells_for_one_thread = 1 << 20;
    const bool of_volume = labelling.foreground().view.internal.volume.has_value();
    blobs_.reserve(labelling.count());
    labelling.for_each([&](const Totals& blob) {
      const std::int64_t box = (of_volume ? blob.plane_stop - blob.plane_start : 1) *
                               std::int64_t{blob.row_stop - blob.row_start} *
                               (blob.col_stop - blob.col_start);
      blobs_.push_back({blob.area, box > most_cells_for_one_thread});
    });
  }

  // Appends the small blobs that end in this band.
  void add(const LabelledBand& labelled, std::vector<BlobRuns>& small) {
    const simd::BandRuns& runs = labelled.runs;
    for_each_run(runs, [&](std::int64_t r, std::size_t run) {
      const std::int64_t label = labelled.labels[runs.piece[run]];
      if (label == 0) return;
      Blob& blob = blobs_[label - 1];
      if (blob.runs.empty()) blob.runs.reserve(std::min<std::int64_t>(blob.cells_to_come, 32));
      blob.runs.push_back({static_cast<std::uint32_t>(labelled.band.first_row + r), runs.start(run),
                           runs.stop(run)});
      blob.cells_to_come -= runs.stop(run) - runs.start(run);
      expect_unchanged(blob.cells_to_come >= 0);
      if (blob.cells_to_come == 0) (blob.is_large ? large : small).push_back(std::move(blob.runs));
    });
  }

  std::vector<BlobRuns> large;

 private:
  struct Blob {
    std::int64_t cells_to_come;
    bool is_large;
    BlobRuns runs{};
  };

  std::vector<Blob> blobs_;
};

}  // namespace

CutParts::CutParts(const Foreground& foreground, std::optional<double> depth, const Work& work)
    : bands_(band_count(foreground.view)) {
  const Extent extent = extent_of(foreground.view);
  Labelling whole(foreground, {.totals = true, .later_pass = LaterPass::certain},
                  work.part(0, 0.1));
  // Two peaks and a saddle take three cells, and there are no heights without ground.
  whole.filter([&](const Totals& blob) { return blob.area >= 3 && blob.area < extent.cells(); });
  whole.assign_final_labels(work.part(0.1, 0.1));
  const auto new_watershed = [&] {
    return Watershed(extent, CellSides::of(foreground.view.transform()).in_cells(),
                     foreground.neighbourhood,
                     depth ? SplitDepth{*depth} : SplitDepth::usual(foreground.neighbourhood));
  };
  std::mutex storing;
  const auto store = [&, height = band_height(foreground.view)](const BlobRuns& parts) {
    const std::scoped_lock lock(storing);
    for (const BlobRun& run : parts) bands_[run.row / height].push_back(run);
    empty_ = empty_ && parts.empty();
  };

  BlobCollector collector(whole);
  const int workers = work.workers(std::ssize(bands_));
  std::vector<std::optional<Watershed>> watersheds(workers);
  Turnstile turn;
  revisit(whole, workers, work.part(0.1, 0.5), [&](const Task& task, const LabelledBand& labelled) {
    std::vector<BlobRuns> small;
    task.in_order(turn, [&] { collector.add(labelled, small); });
    std::optional<Watershed>& own = watersheds[task.worker];
    if (!own) own.emplace(new_watershed());
    BlobRuns parts;
    for (const BlobRuns& blob : small) own->split(blob, parts, Work());
    store(parts);
  });
  watersheds.clear();

  Watershed watershed = new_watershed();
  const auto share = [&](std::size_t done) {
    return 0.5 + 0.5 * static_cast<double>(done) / static_cast<double>(collector.large.size());
  };
  for (std::size_t i = 0; i < collector.large.size(); ++i) {
    BlobRuns parts;
    watershed.split(std::exchange(collector.large[i], {}), parts,
                    work.part(share(i), share(i + 1)));
    store(parts);
  }
}

void CutParts::write_values(std::int64_t index, std::int64_t cols, Band& band) const {
  auto* values =
      reinterpret_cast<std::uint32_t*>(band.make_room_for_values(ValueType::uint32, cols));
  std::fill_n(values, band.rows * cols, 0);
  for (const BlobRun& run : bands_[index])
    std::fill_n(values + (run.row - band.first_row) * cols + run.start, run.stop - run.start,
                run.part);
}

}  // namespace bitgrid
