#include "blobs/label/passes.hpp"

#include "bitgrid/error.hpp"

namespace bitgrid {

void expect_unchanged(bool same) {
  if (!same) throw Error("the grid changed while it was being read");
}

void Replay::label(const Task& task, LabelledBand& labelled) {
  const BandRecord& band = labelling_.bands()[task.index];
  std::vector<SeamPiece> seam_pieces;
  task.in_order(turn_, [&] {
    merger_.add_band(labelled.runs, {}, seam_pieces);
    expect_unchanged(merger_.labels() == band.provisional_end);
  });
  expect_unchanged(labelled.runs.pieces - seam_pieces.size() == band.inner);
  const std::int64_t last = labelling_.final_labels(task.index, seam_pieces, labelled.labels);
  expect_unchanged(last == band.labels_before + band.kept_count);
}

RunReader::RunReader(const Foreground& foreground, bool with_valid)
    : reader_(foreground.view),
      foreground_(foreground),
      holes_(foreground.fill == nullptr ? nullptr : std::make_unique<Replay>(*foreground.fill)),
      with_valid_(with_valid) {}

void RunReader::read(const Task& task, LabelledBand& labelled) {
  const std::int64_t cols = foreground_.view.cols();
  const std::int64_t words = words_for(cols);
  Band& band = labelled.band;
  reader_.read(task, band_height(foreground_.view), with_valid_, band);
  if (changes_cells()) {
    Word* changed = labelled.changed_cells.reserve(band.rows * words);
    std::copy_n(band.cells, band.rows * words, changed);
    for (std::int64_t r = 0; r < band.rows; ++r) invert_row(changed + r * words, cols);
    if (holes_) {
      const simd::BandRuns& runs = labelled.runs;
      simd::label_band(changed, band.rows, words,
                       foreground_.neighbourhood.complement().connectivity(), labelled.runs);
      holes_->label(task, labelled);
      std::copy_n(band.cells, band.rows * words, changed);
      for_each_run(runs, [&](std::int64_t r, std::size_t run) {
        if (labelled.labels[runs.piece[run]] == 0) return;
        set_run(changed + r * words, runs.start(run), runs.stop(run));
      });
    }
    band.cells = changed;
  }
  simd::label_band(band.cells, band.rows, words, foreground_.neighbourhood.connectivity(),
                   labelled.runs, band.upcoming);
}

void revisit(const Labelling& labelling, int workers, const Work& work,
             const std::function<void(const Task&, const LabelledBand&)>& visit) {
  RunReader reader(labelling.foreground(), true);
  Replay replay(labelling);
  std::vector<LabelledBand> bands(workers);
  run_tasks(std::ssize(labelling.bands()), workers, work, [&](const Task& task) {
    LabelledBand& labelled = bands[task.worker];
    reader.read(task, labelled);
    replay.label(task, labelled);
    visit(task, labelled);
  });
}

void revisit_rows(const Labelling& labelling, const Work& work, const Blobs::RowVisitor& visit) {
  const std::size_t words = words_for(labelling.foreground().view.cols());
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
  revisit(labelling, work.workers(std::ssize(labelling.bands())), work,
          [&](const Task& task, const LabelledBand& labelled) {
            task.in_order(turn, [&] { visit_rows(labelled); });
          });
}

std::vector<Cell> first_cells(const Labelling& labelling, const Work& work) {
  std::vector<Cell> cells;
  cells.reserve(labelling.count());
  revisit_rows(labelling, work, [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      if (run.label > std::ssize(cells)) cells.push_back({row, run.start});
    }
  });
  return cells;
}

std::vector<std::int64_t> labels_at(const Labelling& labelling, std::span<const Cell> cells,
                                    const Work& work) {
  std::vector<std::int64_t> labels;
  revisit_rows(labelling, work, [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
    while (labels.size() < cells.size() && cells[labels.size()].row == row) {
      const std::int64_t col = cells[labels.size()].col;
      const auto run = std::ranges::upper_bound(runs, col, {}, &LabelledRun::stop);
      labels.push_back(run != runs.end() && run->start <= col ? run->label : 0);
    }
  });
  return labels;
}

}  // namespace bitgrid
