#include "bitgrid/blobs.hpp"

#include "blobs/features.hpp"
#include "blobs/pass.hpp"
#include "blobs/survey.hpp"
#include "blobs/table.hpp"
#include "grid/flood.hpp"

namespace bitgrid {

struct Blobs::State {
  State(const GridView& grid, BlobOptions given)
      : options(std::move(given)),
        work(Work::of(options)),
        census(grid, options, Purpose::measure, work) {
    census->assign_labels();
    census->for_each([&](const Totals& blob) {
      area += blob.area;
      largest_area = std::max(largest_area, blob.area);
    });
  }

  BlobOptions options;
  Work work;
  Survey census;
  std::int64_t area = 0;
  std::int64_t largest_area = 0;
};

Blobs::Blobs(const GridView& grid, const BlobOptions& options)
    : state_(std::make_unique<State>(grid, options)) {}
Blobs::Blobs(Blobs&&) noexcept = default;
Blobs& Blobs::operator=(Blobs&&) noexcept = default;
Blobs::~Blobs() = default;

const GridView& Blobs::grid() const { return state_->census->subject().view; }
std::int64_t Blobs::count() const { return state_->census->count(); }
std::int64_t Blobs::area() const { return state_->area; }
std::int64_t Blobs::largest_area() const { return state_->largest_area; }

std::int64_t Blobs::area_at(Cell cell) const {
  if (cell.row < 0 || cell.row >= grid().rows() || cell.col < 0 || cell.col >= grid().cols())
    return 0;
  const std::int64_t wanted = labels_at(*state_->census, {&cell, 1}, state_->work).front();
  std::int64_t label = 0;
  std::int64_t area = 0;
  state_->census->for_each([&](const Totals& blob) {
    if (++label == wanted) area = blob.area;
  });
  return area;
}

BlobTable Blobs::table(const Measurements& measurements) const {
  check_measurements(grid(), measurements);
  BlobTable table = basic_table(*state_->census, state_->work.part(0, 0));
  if (needs_second_pass(measurements)) {
    add_features(table, *state_->census, measurements, state_->work);
  }
  return table;
}

void Blobs::for_each_row(const RowVisitor& visit) const {
  revisit_rows(*state_->census, state_->work, visit);
}

BlobTable measure(const GridView& grid, const BlobOptions& options,
                  const Measurements& measurements) {
  check_measurements(grid, measurements);
  const Work work = Work::of(options);
  const double split = needs_second_pass(measurements) ? 0.3 : 1;
  Survey census(grid, options, Purpose::measure, work.part(0, split));
  BlobTable table = basic_table(*census, work.part(split, split));
  if (needs_second_pass(measurements)) {
    census->assign_labels();
    add_features(table, *census, measurements, work.part(split, 1));
  }
  return table;
}

std::int64_t count_blobs(const GridView& grid, const BlobOptions& options) {
  return Survey(grid, options, Purpose::count, Work::of(options))->count();
}

Grid filter_blobs(const GridView& grid, const BlobOptions& options) {
  const Work work = Work::of(options);
  Survey census(grid, options, Purpose::count, work.part(0, 0.5));
  census->assign_labels();
  Grid kept(grid.rows(), grid.cols());
  revisit(*census, work.workers(band_count(grid)), work.part(0.5, 1),
          [&](const Task&, const LabelledBand& labelled) {
            const simd::BandRuns& runs = labelled.runs;
            for_each_run(runs, [&](std::int64_t r, std::size_t run) {
              if (labelled.labels[runs.piece[run]] == 0) return;
              set_run(kept.row(labelled.band.first_row + r).data(), runs.start(run),
                      runs.stop(run));
            });
          });
  return kept;
}

std::int64_t blob_area(const GridView& grid, Cell cell, const BlobOptions& options) {
  if (detail::has_filters(options) || BandReader(grid).streams())
    return Blobs(grid, options).area_at(cell);
  const Work work = Work::of(options);
  const bool diagonal = is_diagonal(options.connectivity);
  return flood_area(*WholeGrid(grid, work.part(0, 0)), {&cell, 1}, diagonal, work);
}

}  // namespace bitgrid
