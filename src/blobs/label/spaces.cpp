#include "blobs/label/spaces.hpp"

#include "blobs/label/passes.hpp"

namespace bitgrid {
namespace {

void weigh_nodata(const LabelledBand& labelled, std::int64_t words, double* weights) {
  const simd::BandRuns& runs = labelled.runs;
  for_each_run(runs, [&](std::int64_t r, std::size_t run) {
    const Word* valid = labelled.band.valid + r * words;
    if (next_bit(valid, runs.start(run), runs.stop(run), false) < runs.stop(run)) {
      weights[runs.piece[run]] = 1;
    }
  });
}

// The values that lie next to one space.
struct ValuesAround {
  std::int64_t value = 0;
  int different = 0;  // Counted up to 2.

  void add(std::int64_t next) {
    if (different == 0 || (different == 1 && next != value)) ++different;
    value = next;
  }
};

std::vector<ValuesAround> values_around(const Labelling& spaces, const Foreground& blobs,
                                        const Work& work) {
  const Foreground unfilled{.view = blobs.view,
                            .neighbourhood = blobs.neighbourhood,
                            .by = blobs.parts == nullptr ? By::label : By::selection,
                            .parts = blobs.parts};
  const Extent extent = extent_of(blobs.view);
  ContactFinder finder(extent, spaces.foreground().neighbourhood, ContactFinder::Wanted::all);
  std::vector<ValuesAround> all(spaces.count() + 1);
  const auto meet = [&](const LabelledRun& space, const LabelledRun& beside, Voxel) {
    all[space.label].add(beside.label);
  };
  RunReader reader(unfilled, false);
  Replay replay(spaces);
  const int workers = work.workers(std::ssize(spaces.bands()));
  std::vector<std::pair<LabelledBand, LabelledBand>> bands(workers);
  Layer gaps;
  Layer values;
  Turnstile turn;
  run_tasks(std::ssize(spaces.bands()), workers, work, [&](const Task& task) {
    LabelledBand& beside = bands[task.worker].first;
    LabelledBand& between = bands[task.worker].second;
    reader.read(task, beside);
    replay.label_spaces(task, beside.band, between);
    task.in_order(turn, [&] {
      const std::int64_t rows = extent.layer_rows();
      for (std::int64_t r = 0; r < beside.band.rows; r += rows) {
        gaps.copy(between.runs, r, rows,
                  [&](std::uint32_t piece) { return between.labels[piece]; });
        values.copy(beside.runs, r, rows,
                    [&](std::uint32_t piece) { return beside.runs.value[piece]; });
        finder.add(gaps, values, meet);
      }
    });
  });
  return all;
}

}  // namespace

Spaces enclosed_spaces(const Foreground& foreground, Holding holding, const Work& work) {
  const GridView& view = foreground.view;
  Keep keep{.totals = true, .later_pass = LaterPass::certain};
  if (BandReader(view).has_nodata()) {
    keep.weigh = [&](const LabelledBand& labelled, double* weights) {
      weigh_nodata(labelled, words_for(view.cols()), weights);
    };
  }
  const bool blobs_touch = foreground.by != By::selection || foreground.parts != nullptr;
  const double split = blobs_touch ? 0.4 : 1;
  Spaces found{std::make_unique<Labelling>(
      Foreground{
          .view = view, .neighbourhood = foreground.neighbourhood.complement(), .inverted = true},
      keep, work.part(0, split))};
  Labelling& spaces = *found.labelling;
  const Border border(extent_of(view), foreground.neighbourhood.wrap());
  std::size_t place = 0;
  spaces.filter([&](const Totals& space) {
    const bool is_endless = along_any_axis(spaces.winding(place++));
    return !is_endless && !border.is_touched_by(space) &&
           (space.weight > 0) == (holding == Holding::nodata);
  });
  spaces.assign_final_labels(work.part(split, split));
  if (!blobs_touch || spaces.count() == 0) return found;

  const std::vector<ValuesAround> all = values_around(spaces, foreground, work.part(split, 1));
  std::size_t label = 0;
  spaces.filter([&](const Totals&) {
    const ValuesAround& around = all[++label];
    if (around.different == 1) found.values.push_back(around.value);
    return around.different == 1;
  });
  spaces.assign_final_labels(work.part(1, 1));
  return found;
}

}  // namespace bitgrid
