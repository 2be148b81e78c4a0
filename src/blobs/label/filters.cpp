#include "blobs/label/filters.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"
#include "bitgrid/map.hpp"
#include "blobs/label/passes.hpp"
#include "grid/ends.hpp"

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

bool drops_blobs(const BlobOptions& options) {
  return options.clear_border || options.min_area || options.max_area || options.world_min_area ||
         options.world_max_area || options.largest || !options.touching.empty();
}

bool touches(const Totals& blob, Side side, const Extent& extent) {
  if (side == Side::left) return blob.col_start == 0;
  if (side == Side::top) return blob.row_start == 0;
  if (side == Side::front) return blob.plane_start == 0;
  if (side == Side::back) return blob.plane_stop == extent.planes;
  return side == Side::right ? blob.col_stop == extent.cols : blob.row_stop == extent.rows;
}

// Keeps the blobs that hold one of the cells of each end that is no side.
void keep_holders(Labelling& labelling, std::span<const End> ends, const Work& work) {
  std::vector<Cell> cells;
  for (const End& end : ends) std::ranges::copy(end.cells, std::back_inserter(cells));
  std::ranges::sort(cells);
  labelling.assign_final_labels(work.part(0, 0));
  const std::vector<std::int64_t> labels = labels_at(labelling, cells, work);
  std::vector<bool> dropped(labelling.count() + 1);
  for (const End& end : ends) {
    if (end.side) continue;
    std::vector<bool> fails(dropped.size(), true);
    for (const Cell cell : end.cells) {
      const std::int64_t label = labels[std::ranges::lower_bound(cells, cell) - cells.begin()];
      fails[label] = dropped[label];
    }
    dropped = std::move(fails);
  }
  std::size_t label = 0;
  labelling.filter([&](const Totals&) { return !dropped[++label]; });
}

GridView cells_for(GridView grid, By by, const Work& work) {
  if (BandReader reader(grid); by == By::selection && reader.packs_best_at_once()) {
    GridView packed(reader.copy(work), nullptr, grid.transform());
    packed.internal.volume = grid.internal.volume;
    packed.internal.band_height = grid.internal.band_height;
    return packed;
  }
  const Map* map = grid.internal.map;
  if (by != By::selection && grid.internal.shown == detail::Shown::selected && map != nullptr &&
      map->internal.by_default)
    grid.internal.shown = map->internal.inverted ? detail::Shown::zero : detail::Shown::nonzero;
  return grid;
}

void keep_largest(Labelling& labelling, std::int64_t wanted) {
  if (wanted >= labelling.count()) return;
  std::vector<std::int64_t> areas;
  areas.reserve(labelling.count());
  labelling.for_each([&](const Totals& blob) { areas.push_back(blob.area); });
  labelling.filter(AmongLargest(std::move(areas), wanted));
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

}  // namespace

AmongLargest::AmongLargest(std::vector<std::int64_t> areas, std::int64_t wanted) {
  if (wanted >= std::ssize(areas)) return;
  std::nth_element(areas.begin(), areas.begin() + wanted, areas.end(), std::greater<>());
  first_dropped_ = areas[wanted];
  ties_ = std::count(areas.begin(), areas.begin() + wanted, first_dropped_);
}

bool detail::has_filters(const BlobOptions& options) {
  return options.fill_holes || splits(options) || drops_blobs(options);
}

void detail::add_wrap(Wrap& wrap, std::string_view axis) {
  if (axis != "planes" && axis != "rows" && axis != "cols")
    throw InvalidArgument(fmt::format("'{}' is no axis to wrap; give rows, cols or planes", axis));
  (axis == "rows" ? wrap.rows : (axis == "cols" ? wrap.cols : wrap.planes)) = true;
}

void detail::check_split(const BlobOptions& options) {
  if (!splits(options)) return;
  const Option split{"split", Option::On()};
  if (options.split_depth && !(*options.split_depth >= 0)) {
    throw InvalidArgument({Option{"split_depth"}, fmt::format(" cannot be {}; give 0 cells or more",
                                                              *options.split_depth)});
  }
  if (options.by != By::selection) {
    throw InvalidArgument({split, " parts the blobs of a mask, so it cannot go with ", Option{"by"},
                           "; take one class at a time with ", Option{"select"}});
  }
  if (along_any_axis(options.wrap))
    throw InvalidArgument(
        {split, " does not work across edges, so it cannot go with ", Option{"wrap"}});
}

void detail::check_blob_options(const BlobOptions& options, const Extent& extent) {
  const char* size = extent.is_volume ? "volume" : "area";
  Neighbourhood::in(extent, options.connectivity, options.wrap);
  check_limits(options.min_area, options.max_area, fmt::format("the {} limit", size));
  check_limits(options.world_min_area, options.world_max_area,
               fmt::format("the world {} limit", size));
  check_limits(options.largest, {}, "the number of largest blobs");
  check_split(options);
  for (const End& end : options.touching) check_end(end, extent, "the cell to touch,");
}

void check_options(const BlobOptions& options, const Extent& extent, const Transform* transform) {
  detail::check_blob_options(options, extent);
  if ((options.world_min_area || options.world_max_area) && transform == nullptr) {
    throw InvalidArgument(
        {fmt::format(
             "a world {} needs the size of a cell, which this grid does not give; read it with ",
             extent.is_volume ? "volume" : "area"),
         detail::Option{"cell_size"}});
  }
}

bool passes_filters(const Totals& blob, const BlobOptions& options, const Extent& extent,
                    const Transform* transform) {
  if (options.clear_border && Border(extent, options.wrap).is_touched_by(blob)) return false;
  if (options.min_area && blob.area < *options.min_area) return false;
  if (options.max_area && blob.area > *options.max_area) return false;
  for (const End& end : options.touching) {
    if (end.side && !touches(blob, *end.side, extent)) return false;
  }
  if (!options.world_min_area && !options.world_max_area) return true;
  const double area = world_area_of(blob, *transform);
  return area >= options.world_min_area.value_or(area) * (1 - world_tolerance) &&
         area <= options.world_max_area.value_or(area) * (1 + world_tolerance);
}

FilteredLabelling::FilteredLabelling(const GridView& grid, const BlobOptions& options,
                                     Purpose purpose, LaterPass later_pass, const Work& work,
                                     const BandVisitor& visit) {
  const Extent extent = extent_of(grid);
  check_options(options, extent, grid.transform());
  Foreground foreground{.view = cells_for(grid, options.by, work.part(0, 0)),
                        .neighbourhood = {options.connectivity, options.wrap},
                        .by = options.by};
  const bool measures = purpose == Purpose::measure || purpose == Purpose::describe;
  const bool weighs = (measures || options.world_min_area || options.world_max_area) &&
                      grid.transform() != nullptr && grid.transform()->degrees;
  // Sums of floats, here or in a later pass, would come out differently in other bands.
  if (options.by == By::selection && !detail::splits(options) && !weighs &&
      (!measures || later_pass == LaterPass::none))
    heighten_bands(foreground.view, work);
  const bool holds_cells =
      std::ranges::any_of(options.touching, [](const End& end) { return !end.side; });
  const double filled = !options.fill_holes ? 0 : (detail::splits(options) ? 0.1 : 0.35);
  const double parted = detail::splits(options) ? 0.8 : filled;
  const double labelled = holds_cells ? (parted + 1) / 2 : 1;
  if (options.fill_holes) {
    holes_ = enclosed_spaces(foreground, false, work.part(0, filled));
    foreground.fill = holes_.labelling.get();
    foreground.fill_values = holes_.values;
  }
  if (detail::splits(options) &&
      !parts_.emplace(foreground, options.split_depth, work.part(filled, parted)).empty())
    foreground.parts = &*parts_;
  Keep keep{.totals = measures || drops_blobs(options),
            .later_pass = holds_cells ? LaterPass::certain : later_pass,
            .pieces = purpose == Purpose::paint,
            .valid_cells = purpose == Purpose::describe,
            .visit = visit};
  if (weighs) {
    keep.weigh = [&](const LabelledBand& band, double* weights) {
      weigh_on_ellipsoid(band, *grid.transform(), weights);
    };
  }
  Labelling& labelling = labelling_.emplace(foreground, keep, work.part(parted, labelled));
  if (drops_blobs(options)) {
    labelling.filter([&](const Totals& blob) {
      return passes_filters(blob, options, extent, grid.transform());
    });
  }
  if (holds_cells) keep_holders(labelling, options.touching, work.part(labelled, 1));
  if (options.largest) keep_largest(labelling, *options.largest);
}

}  // namespace bitgrid
