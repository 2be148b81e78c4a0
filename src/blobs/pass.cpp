#include "blobs/pass.hpp"

#include "bitgrid/error.hpp"

namespace bitgrid {

void Replay::label(const Task& task, LabelledBand& labelled) {
  task.in_order(turn_, [&] { stitcher_.stitch(labelled.runs, {}, labelled.lineage); });
  const BandCensus& band = census_.bands()[task.index];
  const auto is_known = [&](Birth birth) {
    return birth.index < census_.bands()[birth.band].births;
  };
  if (labelled.runs.pieces - labelled.lineage.continued != band.births ||
      !std::ranges::all_of(labelled.lineage.top, is_known)) {
    throw Error("the grid changed while it was being read");
  }
  census_.labels_of(labelled.lineage, labelled.labels);
}

RunReader::RunReader(const Subject& subject, bool with_valid)
    : reader_(subject.view),
      subject_(subject),
      holes_(subject.fill == nullptr ? nullptr : std::make_unique<Replay>(*subject.fill)),
      with_valid_(with_valid) {}

void RunReader::read(const Task& task, LabelledBand& labelled) {
  const std::int64_t cols = subject_.view.cols();
  const std::int64_t words = words_for(cols);
  Band& band = labelled.band;
  reader_.read(task, band_height(subject_.view), with_valid_, band);
  if (changes_cells()) {
    Word* changed = labelled.changed_cells.reserve(band.rows * words);
    std::copy_n(band.cells, band.rows * words, changed);
    for (std::int64_t r = 0; r < band.rows; ++r) invert_row(changed + r * words, cols);
    if (holes_) {
      const simd::BandRuns& runs = labelled.runs;
      simd::label_band(changed, band.rows, words, !subject_.diagonal, labelled.runs);
      holes_->label(task, labelled);
      std::copy_n(band.cells, band.rows * words, changed);
      for_each_run(runs, [&](std::int64_t r, std::size_t run) {
        if (labelled.labels[runs.piece[run]] == 0) return;
        set_run(changed + r * words, runs.start(run), runs.stop(run));
      });
    }
    band.cells = changed;
  }
  simd::label_band(band.cells, band.rows, words, subject_.diagonal, labelled.runs, band.upcoming);
}

void revisit(const Census& census, int workers, const Work& work,
             const std::function<void(const Task&, const LabelledBand&)>& visit) {
  RunReader reader(census.subject(), true);
  Replay replay(census);
  std::vector<LabelledBand> bands(workers);
  run_tasks(std::ssize(census.bands()), workers, work, [&](const Task& task) {
    LabelledBand& labelled = bands[task.worker];
    reader.read(task, labelled);
    replay.label(task, labelled);
    visit(task, labelled);
  });
}

void revisit_rows(const Census& census, const Work& work, const Blobs::RowVisitor& visit) {
  const std::size_t words = words_for(census.subject().view.cols());
  Turnstile turn;
  std::vector<LabelledRun> row;
  const auto visit_rows = [&](const LabelledBand& labelled) {
    const Band& band = labelled.band;
    for (std::int64_t r = 0; r < band.rows; ++r) {
      copy_row(labelled.runs, r, row, [&](std::uint32_t piece) { return labelled.labels[piece]; });
      visit(band.first_row + r, row,
            band.valid == nullptr ? std::span<const Word>()
                                  : std::span(band.valid + r * words, words));
    }
  };
  revisit(census, work.workers(std::ssize(census.bands())), work,
          [&](const Task& task, const LabelledBand& labelled) {
            task.in_order(turn, [&] { visit_rows(labelled); });
          });
}

std::vector<Cell> first_cells(const Census& census, const Work& work) {
  std::vector<Cell> cells;
  cells.reserve(census.count());
  revisit_rows(census, work, [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      if (run.label > std::ssize(cells)) cells.push_back({row, run.start});
    }
  });
  return cells;
}

std::vector<std::int64_t> labels_at(const Census& census, std::span<const Cell> cells,
                                    const Work& work) {
  std::vector<std::int64_t> labels;
  revisit_rows(census, work, [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    while (labels.size() < cells.size() && cells[labels.size()].row == row) {
      const std::int64_t col = cells[labels.size()].col;
      const auto run = std::ranges::upper_bound(runs, col, {}, &LabelledRun::stop);
      labels.push_back(run != runs.end() && run->start <= col ? run->label : 0);
    }
  });
  return labels;
}

}  // namespace bitgrid
