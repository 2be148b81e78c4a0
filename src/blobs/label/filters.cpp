#include "blobs/label/filters.hpp"

#include <fmt/format.h>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "bitgrid/map.hpp"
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

bool drops_blobs(const BlobOptions& options) {
  return options.clear_border || options.min_area || options.max_area || options.world_min_area ||
         options.world_max_area || options.largest || !options.touching.empty();
}

bool touches(const Totals& blob, Side side, Cell size) {
  if (side == Side::left) return blob.col_start == 0;
  if (side == Side::top) return blob.row_start == 0;
  return side == Side::right ? blob.col_stop == size.col : blob.row_stop == size.row;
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

GridView cells_for(GridView grid, By by) {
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
  return options.fill_holes || drops_blobs(options);
}

void check_options(const BlobOptions& options, Cell size, const Transform* transform) {
  check_limits(options.min_area, options.max_area, "the area limit");
  check_limits(options.world_min_area, options.world_max_area, "the world area limit");
  check_limits(options.largest, {}, "the number of largest blobs");
  if ((options.world_min_area || options.world_max_area) && transform == nullptr) {
    throw InvalidArgument(
        {"a world area needs the size of a cell, which this grid does not give; read it with ",
         detail::Option{"cell_size"}});
  }
  for (const End& end : options.touching) {
    for (const Cell cell : end.cells) check_inside(cell, size.row, size.col, "the cell to touch,");
  }
}

bool passes_filters(const Totals& blob, const BlobOptions& options, Cell size,
                    const Transform* transform) {
  if (options.clear_border && blob.touches_border(size.row, size.col)) return false;
  if (options.min_area && blob.area < *options.min_area) return false;
  if (options.max_area && blob.area > *options.max_area) return false;
  for (const End& end : options.touching) {
    if (end.side && !touches(blob, *end.side, size)) return false;
  }
  if (!options.world_min_area && !options.world_max_area) return true;
  const double area = world_area_of(blob, *transform);
  return area >= options.world_min_area.value_or(area) * (1 - world_tolerance) &&
         area <= options.world_max_area.value_or(area) * (1 + world_tolerance);
}

FilteredLabelling::FilteredLabelling(const GridView& grid, const BlobOptions& options,
                                     Purpose purpose, LaterPass later_pass, const Work& work,
                                     const BandVisitor& visit) {
  const Cell size{grid.rows(), grid.cols()};
  check_options(options, size, grid.transform());
  Foreground foreground{
      .view = cells_for(grid, options.by), .neighbourhood = options.connectivity, .by = options.by};
  const bool holds_cells =
      std::ranges::any_of(options.touching, [](const End& end) { return !end.side; });
  const double filled = options.fill_holes ? 0.35 : 0;
  const double labelled = holds_cells ? 0.7 : 1;
  if (options.fill_holes) {
    holes_ = enclosed_spaces(foreground, false, work.part(0, filled));
    foreground.fill = holes_.labelling.get();
    foreground.fill_values = holes_.values;
  }
  const bool measures = purpose == Purpose::measure || purpose == Purpose::describe;
  Keep keep{.totals = measures || drops_blobs(options),
            .later_pass = holds_cells ? LaterPass::certain : later_pass,
            .pieces = purpose == Purpose::paint,
            .valid_cells = purpose == Purpose::describe,
            .visit = visit};
  const bool world_areas = measures || options.world_min_area || options.world_max_area;
  if (world_areas && grid.transform() != nullptr && grid.transform()->degrees) {
    keep.weigh = [&](const LabelledBand& band, double* weights) {
      weigh_on_ellipsoid(band, *grid.transform(), weights);
    };
  }
  Labelling& labelling = labelling_.emplace(foreground, keep, work.part(filled, labelled));
  if (drops_blobs(options)) {
    labelling.filter(
        [&](const Totals& blob) { return passes_filters(blob, options, size, grid.transform()); });
  }
  if (holds_cells) keep_holders(labelling, options.touching, work.part(labelled, 1));
  if (options.largest) keep_largest(labelling, *options.largest);
}

}  // namespace bitgrid
