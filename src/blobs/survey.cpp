#include "blobs/survey.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"
#include "blobs/pass.hpp"

namespace bitgrid {
namespace {

constexpr double world_tolerance = 1e-9;

template <class T>
void check_limits(const std::optional<T>& low, const std::optional<T>& high,
                  std::string_view what) {
  for (const auto& limit : {low, high}) {
    if (limit && !(*limit >= 0)) {
      throw InvalidArgument(fmt::format("{} cannot be {}; give 0 or more", what, *limit));
    }
  }
  if (low && high && *low > *high) {
    throw InvalidArgument(
        fmt::format("{}: the minimum, {}, is above the maximum, {}", what, *low, *high));
  }
}

void check(const GridView& grid, const BlobOptions& options) {
  check_limits(options.min_area, options.max_area, "the area limit");
  check_limits(options.world_min_area, options.world_max_area, "the world area limit");
  check_limits(options.largest, {}, "the number of largest blobs");
  if ((options.world_min_area || options.world_max_area) && grid.transform() == nullptr) {
    throw InvalidArgument("a world area needs the size of a cell, which this grid does not give");
  }
}

bool drops_blobs(const BlobOptions& options) {
  return options.clear_border || options.min_area || options.max_area || options.world_min_area ||
         options.world_max_area || options.largest;
}

bool passes(const Totals& blob, const GridView& grid, const BlobOptions& options) {
  if (options.clear_border && blob.touches_border(grid.rows(), grid.cols())) return false;
  if (options.min_area && blob.area < *options.min_area) return false;
  if (options.max_area && blob.area > *options.max_area) return false;
  if (!options.world_min_area && !options.world_max_area) return true;
  const double area = world_area_of(blob, *grid.transform());
  return area >= options.world_min_area.value_or(area) * (1 - world_tolerance) &&
         area <= options.world_max_area.value_or(area) * (1 + world_tolerance);
}

void keep_largest(Census& census, std::int64_t wanted) {
  if (wanted >= census.count()) return;
  std::vector<std::int64_t> areas;
  areas.reserve(census.count());
  census.for_each([&](const Totals& blob) { areas.push_back(blob.area); });
  std::nth_element(areas.begin(), areas.begin() + wanted, areas.end(), std::greater<>());
  const std::int64_t first_dropped = areas[wanted];
  std::int64_t ties = std::count(areas.begin(), areas.begin() + wanted, first_dropped);
  census.filter([&](const Totals& blob) {
    return blob.area > first_dropped || (blob.area == first_dropped && ties-- > 0);
  });
}

// In degrees, every row has cells of its own area.
void weigh_on_ellipsoid(const LabelledBand& labelled, const Transform& transform, double* weights) {
  const simd::BandRuns& runs = labelled.runs;
  for (std::int64_t r = 0; r < labelled.band.rows; ++r) {
    const double cell_area = transform.cell_area(labelled.band.first_row + r);
    for (std::size_t run = runs.row_begin[r]; run < runs.row_begin[r + 1]; ++run) {
      weights[runs.piece[run]] += cell_area * (runs.stop(run) - runs.start(run));
    }
  }
}

void weigh_nodata(const LabelledBand& labelled, std::int64_t words, double* weights) {
  const simd::BandRuns& runs = labelled.runs;
  for_each_run(runs, [&](std::int64_t r, std::size_t run) {
    const Word* valid = labelled.band.valid + r * words;
    if (next_bit(valid, runs.start(run), runs.stop(run), false) < runs.stop(run)) {
      weights[runs.piece[run]] = 1;
    }
  });
}

}  // namespace

bool detail::has_filters(const BlobOptions& options) {
  return options.fill_holes || drops_blobs(options);
}

bool is_diagonal(Connectivity connectivity) {
  if (connectivity != Connectivity::four && connectivity != Connectivity::eight) {
    throw InvalidArgument(
        fmt::format("connectivity is {}; it must be 4 or 8", static_cast<int>(connectivity)));
  }
  return connectivity == Connectivity::eight;
}

std::unique_ptr<Census> enclosed_spaces(const Subject& subject, bool with_nodata,
                                        const Work& work) {
  const GridView& view = subject.view;
  Keep keep{.totals = true};
  if (BandReader(view).has_nodata()) {
    keep.weigh = [&](const LabelledBand& labelled, double* weights) {
      weigh_nodata(labelled, words_for(view.cols()), weights);
    };
  }
  auto spaces = std::make_unique<Census>(Subject{view, !subject.diagonal, true}, keep, work);
  spaces->filter([&](const Totals& space) {
    return !space.touches_border(view.rows(), view.cols()) && (space.weight > 0) == with_nodata;
  });
  spaces->assign_labels();
  return spaces;
}

Survey::Survey(const GridView& grid, const BlobOptions& options, Purpose purpose,
               const Work& work) {
  check(grid, options);
  Subject subject{grid, is_diagonal(options.connectivity)};
  const double split = options.fill_holes ? 0.35 : 0;
  if (options.fill_holes) {
    holes_ = enclosed_spaces(subject, false, work.part(0, split));
    subject.fill = holes_.get();
  }
  Keep keep{.totals = purpose == Purpose::measure || drops_blobs(options),
            .pieces = purpose == Purpose::label};
  const bool world_areas =
      purpose == Purpose::measure || options.world_min_area || options.world_max_area;
  if (world_areas && grid.transform() != nullptr && grid.transform()->degrees) {
    keep.weigh = [&](const LabelledBand& labelled, double* weights) {
      weigh_on_ellipsoid(labelled, *grid.transform(), weights);
    };
  }
  Census& census = census_.emplace(subject, keep, work.part(split, 1));
  if (drops_blobs(options)) {
    census.filter([&](const Totals& blob) { return passes(blob, grid, options); });
  }
  if (options.largest) keep_largest(census, *options.largest);
}

}  // namespace bitgrid
