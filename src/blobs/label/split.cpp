#include "blobs/label/split.hpp"

#include "blobs/label/passes.hpp"
#include "morphology/watershed.hpp"

namespace bitgrid {
namespace {

using BlobRuns = LongVector<BlobRun>;

// Takes whole blobs. One with a large box is split at once, by all threads. The others wait until
// there are enough of them for each thread to take its own.
class BlobSplitter {
 public:
  BlobSplitter(const Foreground& foreground, std::optional<double> depth, double all_cells,
               const Work& work, std::function<void(const BlobRuns&)> store)
      : all_cells_(all_cells), work_(work), store_(std::move(store)) {
    const Extent extent = extent_of(foreground.view);
    for (int i = work.workers(band_count(foreground.view)); i > 0; --i) {
      watersheds_.emplace_back(
          extent, CellSides::in_cells(foreground.view.transform(), extent),
          foreground.neighbourhood,
          depth ? SplitDepth{*depth} : SplitDepth::usual(foreground.neighbourhood));
    }
  }

  void add(BlobRuns blob, bool is_large) {
    if (is_large) {
      BlobRuns parts;
      watersheds_.front().split(blob, parts, share_of(cells_in(blob)));
      return store_(parts);
    }
    if (tasks_.empty() || task_cells_ >= cells_of_a_task) {
      if (tasks_.size() >= tasks_of_a_thread * watersheds_.size()) split_waiting();
      tasks_.emplace_back();
      task_cells_ = 0;
    }
    const std::int64_t cells = cells_in(blob);
    task_cells_ += cells;
    waiting_cells_ += cells;
    tasks_.back().push_back(std::move(blob));
  }

  void split_waiting() {
    std::vector<BlobRuns> parts(tasks_.size());
    const auto workers =
        static_cast<int>(std::clamp<std::size_t>(tasks_.size(), 1, watersheds_.size()));
    run_tasks(std::ssize(tasks_), workers, share_of(std::exchange(waiting_cells_, 0)),
              [&](const Task& task) {
                for (const BlobRuns& blob : tasks_[task.index])
                  watersheds_[task.worker].split(blob, parts[task.index], Work());
              });
    std::ranges::for_each(parts, store_);
    tasks_.clear();
  }

  void report() { share_of(0).report(0); }

 private:
  static constexpr std::int64_t cells_of_a_task = 1 << 13;
  static constexpr std::size_t tasks_of_a_thread = 16;

  static std::int64_t cells_in(const BlobRuns& blob) {
    std::int64_t cells = 0;
    for (const BlobRun& run : blob) cells += run.stop - run.start;
    return cells;
  }

  Work share_of(std::int64_t cells) {
    const double before = std::exchange(cells_done_, cells_done_ + static_cast<double>(cells));
    return work_.part(before / all_cells_, cells_done_ / all_cells_);
  }

  double all_cells_, cells_done_ = 0;
  Work work_;
  std::function<void(const BlobRuns&)> store_;
  std::vector<Watershed> watersheds_;
  std::vector<std::vector<BlobRuns>> tasks_;
  std::int64_t task_cells_ = 0, waiting_cells_ = 0;
};

// A blob whose runs are being collected.
struct GrowingBlob {
  std::int64_t cells_to_come;
  bool is_large;
  BlobRuns runs{};
};

}  // namespace

CutParts::CutParts(const Foreground& foreground, std::optional<double> depth, const Work& work)
    : bands_(band_count(foreground.view)) {
  constexpr std::int64_t most_cells_of_a_small_box = 1 << 20;
  const Crew crew;
  Labelling whole(foreground, {.totals = true, .later_pass = LaterPass::certain},
                  work.part(0, 0.1));
  // Two peaks and a saddle take three cells, and there are no heights without ground.
  const std::int64_t grid_cells = extent_of(foreground.view).cells();
  whole.filter([&](const Totals& blob) { return blob.area >= 3 && blob.area < grid_cells; });
  if (whole.count() == 0) return;
  whole.assign_final_labels(work.part(0.1, 0.1));
  std::vector<GrowingBlob> blobs;
  blobs.reserve(whole.count());
  double all_cells = 0;
  whole.for_each([&](const Totals& blob) {
    const std::int64_t box = std::int64_t{blob.plane_stop - blob.plane_start} *
                             (blob.row_stop - blob.row_start) * (blob.col_stop - blob.col_start);
    blobs.push_back({blob.area, box > most_cells_of_a_small_box});
    all_cells += static_cast<double>(blob.area);
  });

  BlobSplitter splitter(foreground, depth, all_cells, work.part(0.1, 1),
                        [&, height = band_height(foreground.view)](const BlobRuns& parts) {
                          for (const BlobRun& run : parts) bands_[run.row / height].push_back(run);
                          empty_ = empty_ && parts.empty();
                        });
  revisit(whole, 1, Work(), [&](const Task&, const LabelledBand& labelled) {
    const simd::BandRuns& runs = labelled.runs;
    for_each_run(runs, [&](std::int64_t r, std::size_t run) {
      const std::int64_t label = labelled.labels[runs.piece[run]];
      if (label == 0) return;
      GrowingBlob& blob = blobs[label - 1];
      if (blob.runs.empty()) blob.runs.reserve(std::min<std::int64_t>(blob.cells_to_come, 32));
      blob.runs.push_back({static_cast<std::uint32_t>(labelled.band.first_row + r), runs.start(run),
                           runs.stop(run)});
      blob.cells_to_come -= runs.stop(run) - runs.start(run);
      expect_unchanged(blob.cells_to_come >= 0);
      if (blob.cells_to_come == 0) splitter.add(std::move(blob.runs), blob.is_large);
    });
    splitter.report();
  });
  splitter.split_waiting();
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
