#include "blobs/label/filtered_labelling.hpp"

#include "bitgrid/map.hpp"
#include "blobs/label/filters.hpp"

namespace bitgrid {
namespace {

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
  // Sums of floats, here or in a later pass, would come out differently in other bands. A visitor
  // has counted the bands already.
  const bool sums_floats = weighs || (measures && later_pass != LaterPass::none);
  if (options.by == By::selection && !detail::splits(options) && !sums_floats && !visit)
    heighten_bands(foreground.view, work);
  const bool holds_cells =
      std::ranges::any_of(options.touching, [](const End& end) { return !end.side; });
  const double filled = !options.fill_holes ? 0 : (detail::splits(options) ? 0.1 : 0.35);
  const double parted = detail::splits(options) ? 0.8 : filled;
  const double labelled = holds_cells ? (parted + 1) / 2 : 1;
  if (options.fill_holes) {
    holes_ = enclosed_spaces(foreground, Holding::no_nodata, work.part(0, filled));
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
