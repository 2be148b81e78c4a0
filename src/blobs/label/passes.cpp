#include "blobs/label/passes.hpp"

#include "bitgrid/error.hpp"
#include "blobs/label/split.hpp"
#include "blobs/label/value_runs.hpp"
#include "grid/arrays.hpp"

namespace bitgrid {
namespace {

Word* copy_cells(const Band& band, std::int64_t cols, Scratch<Word>& space) {
  const std::int64_t words = words_for(cols);
  Word* cells = space.reserve(band.rows * words);
  std::copy_n(band.cells, band.rows * words, cells);
  return cells;
}

const Word* inverted_cells(const Band& band, std::int64_t cols, Scratch<Word>& space) {
  Word* cells = copy_cells(band, cols, space);
  for (std::int64_t r = 0; r < band.rows; ++r) invert_row(cells + r * words_for(cols), cols);
  return cells;
}

std::optional<detail::Colour> values_for(By by) {
  return by == By::selection ? std::nullopt : std::optional(detail::Colour::code);
}

}  // namespace

void expect_unchanged(bool same) {
  if (!same) throw Error("the grid changed while it was being read");
}

void Replay::label(const Task& task, LabelledBand& labelled) {
  if (labelling_.foreground().by == By::label) {
    labelled.labels.resize(labelled.runs.pieces);
    for (std::uint32_t piece = 0; piece < labelled.runs.pieces; ++piece) {
      labelled.labels[piece] = labelling_.final_of_value(labelled.runs.value[piece]);
      expect_unchanged(labelled.labels[piece] >= 0);
    }
    return;
  }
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

void Replay::label_spaces(const Task& task, const Band& band, LabelledBand& spaces) {
  const Foreground& own = labelling_.foreground();
  const Word* cells = inverted_cells(band, own.view.cols(), spaces.changed_cells);
  find_mask_pieces(own.view, cells, band.rows, own.neighbourhood, simd::Detail::runs, spaces.runs);
  label(task, spaces);
}

RunReader::RunReader(const Foreground& foreground, bool with_valid, simd::Detail detail)
    : reader_(foreground.view, values_for(foreground.by)),
      foreground_(foreground),
      holes_(foreground.fill == nullptr ? nullptr : std::make_unique<Replay>(*foreground.fill)),
      with_valid_(with_valid),
      detail_(detail) {}

void RunReader::read(const Task& task, LabelledBand& labelled) {
  const GridView& view = foreground_.view;
  Band& band = labelled.band;
  if (foreground_.by != By::selection && !holes_ && reader_.shows_nonzero_integers()) {
    // The kernel finds the cells as it goes, so that the values come from memory only once.
    reader_.read_values(task, band_height(view), band);
    band.cells = nullptr;
  } else {
    reader_.read(task, band_height(view), with_valid_, band);
  }
  if (foreground_.inverted) band.cells = inverted_cells(band, view.cols(), labelled.changed_cells);
  if (holes_) fill_holes(task, labelled);
  if (foreground_.parts != nullptr) foreground_.parts->write_values(task.index, view.cols(), band);
  find_pieces(view, foreground_.parts != nullptr ? By::value : foreground_.by,
              foreground_.neighbourhood, detail_, labelled);
}

void RunReader::fill_holes(const Task& task, LabelledBand& labelled) {
  const std::int64_t cols = foreground_.view.cols();
  Band& band = labelled.band;
  holes_->label_spaces(task, band, labelled);
  Word* cells = copy_cells(band, cols, labelled.changed_cells);
  band.cells = cells;
  const simd::BandRuns& runs = labelled.runs;
  for_each_run(runs, [&](std::int64_t r, std::size_t run) {
    const std::int64_t hole = labelled.labels[runs.piece[run]];
    if (hole == 0) return;
    set_run(cells + r * words_for(cols), runs.start(run), runs.stop(run));
    if (foreground_.by == By::selection) return;
    with_type(band.values.type, [&]<class T>(T) {
      T* row = static_cast<T*>(band.own_values()) + r * cols;
      std::fill(row + runs.start(run), row + runs.stop(run),
                static_cast<T>(foreground_.fill_values[hole - 1]));
    });
  });
}

void revisit(const Labelling& labelling, int workers, const Work& work, const BandVisitor& visit,
             simd::Detail detail) {
  RunReader reader(labelling.foreground(), true, detail);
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

std::vector<std::int64_t> values_by_label(const Labelling& labelling) {
  std::vector<std::int64_t> values{0};
  values.reserve(labelling.count() + 1);
  labelling.for_each([&](const Totals& blob) { values.push_back(blob.value); });
  return values;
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
