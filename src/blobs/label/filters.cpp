#include "blobs/label/filters.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"
#include "blobs/label/passes.hpp"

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

void keep_largest(Labelling& labelling, std::int64_t wanted) {
  if (wanted >= labelling.count()) return;
  std::vector<std::int64_t> areas;
  areas.reserve(labelling.count());
  labelling.for_each([&](const Totals& blob) { areas.push_back(blob.area); });
  std::nth_element(areas.begin(), areas.begin() + wanted, areas.end(), std::greater<>());
  const std::int64_t first_dropped = areas[wanted];
  std::int64_t ties = std::count(areas.begin(), areas.begin() + wanted, first_dropped);
  labelling.filter([&](const Totals& blob) {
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

std::unique_ptr<Labelling> enclosed_spaces(const Foreground& foreground, bool with_nodata,
                                           const Work& work) {
  const GridView& view = foreground.view;
  Keep keep{.totals = true, .later_pass = LaterPass::certain};
  if (BandReader(view).has_nodata()) {
    keep.weigh = [&](const LabelledBand& labelled, double* weights) {
      weigh_nodata(labelled, words_for(view.cols()), weights);
    };
  }
  auto spaces = std::make_unique<Labelling>(
      Foreground{view, foreground.neighbourhood.complement(), true}, keep, work);
  spaces->filter([&](const Totals& space) {
    return !space.touches_border(view.rows(), view.cols()) && (space.weight > 0) == with_nodata;
  });
  spaces->assign_final_labels(work.part(1, 1));
  return spaces;
}

FilteredLabelling::FilteredLabelling(const GridView& grid, const BlobOptions& options,
                                     Purpose purpose, LaterPass later_pass, const Work& work) {
  check(grid, options);
  Foreground foreground{grid, options.connectivity};
  const double split = options.fill_holes ? 0.35 : 0;
  if (options.fill_holes) {
    holes_ = enclosed_spaces(foreground, false, work.part(0, split));
    foreground.fill = holes_.get();
  }
  Keep keep{.totals = purpose == Purpose::measure || drops_blobs(options),
            .later_pass = later_pass,
            .pieces = purpose == Purpose::paint};
  const bool world_areas =
      purpose == Purpose::measure || options.world_min_area || options.world_max_area;
  if (world_areas && grid.transform() != nullptr && grid.transform()->degrees) {
    keep.weigh = [&](const LabelledBand& labelled, double* weights) {
      weigh_on_ellipsoid(labelled, *grid.transform(), weights);
    };
  }
  Labelling& labelling = labelling_.emplace(foreground, keep, work.part(split, 1));
  if (drops_blobs(options)) {
    labelling.filter([&](const Totals& blob) { return passes(blob, grid, options); });
  }
  if (options.largest) keep_largest(labelling, *options.largest);
}

}  // namespace bitgrid
