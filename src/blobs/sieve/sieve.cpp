#include "blobs/sieve/sieve.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/sieve/neighbours.hpp"
#include "grid/arrays.hpp"

namespace bitgrid {
namespace {

BlobOptions limits_of(const SieveOptions& options) {
  return {.min_area = options.min_area, .world_min_area = options.world_min_area};
}

GridView checked_classes(GridView classes, const SieveOptions& options) {
  if (!options.min_area && !options.world_min_area) {
    throw InvalidArgument({"say which patches are small, with ", detail::Option{"min_area"}, " or ",
                           detail::Option{"world_min_area"}});
  }
  extent_of(classes).expect_flat("the sieve");
  check_options(limits_of(options), extent_of(classes), classes.transform());
  classes.internal.shown = detail::Shown::all;
  return classes;
}

// Why nothing can change.
std::vector<Note> hints_on(const SieveResult& counts, const SieveOptions& options,
                           const Transform* place) {
  if (counts.patches > 1 && counts.small == counts.patches)
    return {{Note::Kind::hint, "every patch is small, so there is none for the others to join"}};
  if (counts.small > 0 || !options.world_min_area || *options.world_min_area > place->cell_area(0))
    return {};
  return {
      {Note::Kind::hint, fmt::format("one cell has an area of {:.6g}, so no patch can be below {}",
                                     place->cell_area(0), *options.world_min_area)}};
}

// Makes each small patch's `largest` the first on its way that is not small, or 0 if there is none.
void follow_neighbours(std::vector<Patch>& patches) {
  std::vector<bool> seen(patches.size());
  std::vector<std::int64_t> way;
  for (std::int64_t first = 1; first < std::ssize(patches); ++first) {
    std::int64_t at = first;
    for (way.clear(); patches[at].small && !seen[at];) {
      seen[at] = true;
      way.push_back(at);
      at = std::exchange(patches[at].largest, 0);
    }
    const std::int64_t end = patches[at].small ? patches[at].largest : at;
    for (const std::int64_t patch : way) patches[patch].largest = end;
  }
}

}  // namespace

Sieve::Sieve(const GridView& classes, const SieveOptions& options)
    : work_(Work::of(options)),
      patches_(checked_classes(classes, options),
               {.connectivity = options.connectivity, .by = By::value}, Purpose::describe,
               LaterPass::certain, work_.part(0, 0.25)),
      values_(values_by_label(*patches_)),
      counts_{.patches = patches_->count()} {
  patches_->assign_final_labels(work_.part(0.25, 0.25));
  const BlobOptions limits = limits_of(options);
  std::vector<Patch> patches(1);
  patches.reserve(values_.size());
  patches_->for_each([&](const Totals& patch) {
    const bool small = !passes_filters(patch, limits, {}, classes.transform());
    patches.push_back({.area = patch.area, .small = small});
    counts_.small += small ? 1 : 0;
  });
  counts_.notes = hints_on(counts_, options, classes.transform());
  if (counts_.small == 0) return;
  find_largest_neighbours(*patches_, patches, work_.part(0.25, 0.6));
  follow_neighbours(patches);
  for (std::size_t label = 1; label < patches.size(); ++label) {
    const Patch& patch = patches[label];
    if (patch.largest == 0 || values_[patch.largest] == values_[label]) continue;
    values_[label] = values_[patch.largest];
    counts_.changed += patch.area;
  }
}

bool Sieve::found_nodata() const {
  const GridView& view = patches_->foreground().view;
  return patches_->valid_cells() < view.rows() * view.cols();
}

bool Sieve::has_class(std::int64_t value) const {
  return std::find(values_.begin() + 1, values_.end(), value) != values_.end();
}

void Sieve::for_each_band(const std::function<void(const Task&, Band&)>& visit) const {
  const int workers = work_.workers(std::ssize(patches_->bands()));
  revisit(*patches_, workers, work_.part(0.6, 1), [&](const Task& task, LabelledBand& labelled) {
    Band& band = labelled.band;
    const simd::BandRuns& runs = labelled.runs;
    std::vector<std::int64_t>& values = labelled.labels;
    for (std::int64_t& label : values) label = values_[label];
    with_type(band.values.type, [&]<class T>(T) {
      T* cells = static_cast<T*>(band.own_values());
      for_each_run(runs, [&](std::int64_t r, std::size_t run) {
        const std::uint32_t piece = runs.piece[run];
        if (values[piece] == runs.value[piece]) return;
        T* row = cells + r * band.values.cols;
        std::fill(row + runs.start(run), row + runs.stop(run), static_cast<T>(values[piece]));
      });
    });
    visit(task, band);
  });
}

SieveResult detail::sieve_into(const GridView& classes, const ArrayView& out,
                               const SieveOptions& options) {
  if (out.rows != classes.rows() || out.type != type_of_values(classes)) {
    throw InvalidArgument("the sieve needs room for exactly the grid's cells, in their own type");
  }
  const Sieve sieve(classes, options);
  sieve.for_each_band([&](const Task&, Band& band) {
    copy_array(band.values, const_cast<char*>(address_of(out, band.first_row, 0)));
  });
  return sieve.counts();
}

}  // namespace bitgrid
