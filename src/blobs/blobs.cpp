#include "bitgrid/blobs.hpp"

#include <cmath>
#include <mutex>

#include "blobs/access.hpp"
#include "blobs/label/filtered_labelling.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/label/value_runs.hpp"
#include "blobs/measure/feature_pass.hpp"
#include "blobs/measure/table.hpp"
#include "grid/flood.hpp"

namespace bitgrid {

struct Blobs::State {
  State(const GridView& grid, BlobOptions given)
      : options(std::move(given)),
        work(Work::of(options)),
        labelling(grid, options, Purpose::describe, LaterPass::possible, work) {
    labelling->for_each([&](const Totals& blob) {
      area += blob.area;
      largest_area = std::max(largest_area, blob.area);
    });
  }

  const Labelling& with_final_labels() {
    const std::scoped_lock lock(assigning);
    if (!assigned) labelling->assign_final_labels(work.part(0, 0));
    assigned = true;
    return *labelling;
  }

  BlobOptions options;
  Work work;
  FilteredLabelling labelling;
  std::mutex assigning;
  bool assigned = false;
  std::int64_t area = 0;
  std::int64_t largest_area = 0;
};

Blobs::Blobs(const GridView& grid, const BlobOptions& options)
    : state_(std::make_unique<State>(grid, options)) {}
Blobs::Blobs(Blobs&&) noexcept = default;
Blobs& Blobs::operator=(Blobs&&) noexcept = default;
Blobs::~Blobs() = default;

const GridView& Blobs::grid() const { return state_->labelling->foreground().view; }
std::int64_t Blobs::count() const { return state_->labelling->count(); }
std::int64_t Blobs::area() const { return state_->area; }
std::int64_t Blobs::largest_area() const { return state_->largest_area; }

double Blobs::fraction() const {
  const std::int64_t valid = state_->labelling->valid_cells();
  return valid == 0 ? NAN : static_cast<double>(area()) / static_cast<double>(valid);
}

std::vector<ClassTotal> Blobs::classes() const {
  std::vector<ClassTotal> classes;
  if (state_->options.by != By::value) return classes;
  ValueIndex index;
  state_->labelling->for_each([&](const Totals& blob) {
    const std::int64_t number = index.add(blob.value);
    if (number == std::ssize(classes)) classes.push_back({blob.value});
    ++classes[number].count;
    classes[number].area += blob.area;
  });
  std::ranges::sort(classes, {},
                    [is_unsigned = detail::has_unsigned_values(*this)](const ClassTotal& total) {
                      return as_number(total.value, is_unsigned);
                    });
  return classes;
}

bool detail::has_unsigned_values(const Blobs& blobs) {
  return BlobsAccess::options(blobs).by != By::selection &&
         bitgrid::has_unsigned_values(blobs.grid());
}

const BlobOptions& BlobsAccess::options(const Blobs& blobs) { return blobs.state_->options; }
const Labelling& BlobsAccess::labelling(const Blobs& blobs) {
  return blobs.state_->with_final_labels();
}

std::int64_t Blobs::area_at(Cell cell) const {
  if (cell.row < 0 || cell.row >= grid().rows() || cell.col < 0 || cell.col >= grid().cols())
    return 0;
  const std::int64_t wanted =
      labels_at(state_->with_final_labels(), {&cell, 1}, state_->work).front();
  std::int64_t label = 0;
  std::int64_t area = 0;
  state_->labelling->for_each([&](const Totals& blob) {
    if (++label == wanted) area = blob.area;
  });
  return area;
}

BlobTable Blobs::table(const Measurements& measurements) const {
  detail::check_measurements(grid(), state_->options, measurements);
  BlobTable table = basic_table(*state_->labelling, state_->work.part(0, 0));
  if (needs_second_pass(measurements)) {
    add_features(table, state_->with_final_labels(), measurements, state_->work);
  }
  return table;
}

void Blobs::for_each_row(const RowVisitor& visit) const {
  const Labelling& labelling = state_->with_final_labels();
  if (state_->options.by != By::label) return revisit_rows(labelling, state_->work, visit);
  const std::vector<std::int64_t> values = values_by_label(labelling);
  std::vector<LabelledRun> named;
  revisit_rows(labelling, state_->work, [&](std::int64_t row, auto runs, auto valid) {
    named.assign(runs.begin(), runs.end());
    for (LabelledRun& run : named) run.label = values[run.label];
    visit(row, named, valid);
  });
}

BlobTable measure(const GridView& grid, const BlobOptions& options,
                  const Measurements& measurements) {
  detail::check_measurements(grid, options, measurements);
  const Work work = Work::of(options);
  const Crew crew;
  const double split = needs_second_pass(measurements) ? 0.3 : 1;
  FilteredLabelling labelling(
      grid, options, Purpose::measure,
      needs_second_pass(measurements) ? LaterPass::certain : LaterPass::none, work.part(0, split));
  BlobTable table = basic_table(*labelling, work.part(split, split));
  if (needs_second_pass(measurements)) {
    labelling->assign_final_labels(work.part(split, split));
    add_features(table, *labelling, measurements, work.part(split, 1));
  }
  return table;
}

std::int64_t count_blobs(const GridView& grid, const BlobOptions& options) {
  return FilteredLabelling(grid, options, Purpose::count, LaterPass::none, Work::of(options))
      ->count();
}

Grid filter_blobs(const GridView& grid, const BlobOptions& options) {
  const Work work = Work::of(options);
  FilteredLabelling labelling(grid, options, Purpose::count, LaterPass::certain, work.part(0, 0.5));
  labelling->assign_final_labels(work.part(0.5, 0.5));
  Grid kept(grid.rows(), grid.cols());
  revisit(*labelling, work.workers(band_count(grid)), work.part(0.5, 1),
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
  if (detail::has_filters(options) || options.by != By::selection || BandReader(grid).streams() ||
      grid.internal.volume || along_any_axis(options.wrap))
    return Blobs(grid, options).area_at(cell);
  const Work work = Work::of(options);
  const Neighbourhood neighbourhood = Neighbourhood::in(extent_of(grid), options.connectivity);
  return flood_area(*WholeGrid(grid, work.part(0, 0)), {&cell, 1}, neighbourhood, work);
}

}  // namespace bitgrid
