#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "formats/geo/metadata.hpp"
#include "formats/source.hpp"
#include "grid/arrays.hpp"
#include "grid/band_reader.hpp"
#include "map/read.hpp"

namespace bitgrid {
namespace io {
namespace {

class ArrayRaster : public Raster {
 public:
  ArrayRaster(const ArrayView& array, const std::optional<detail::Extent>& volume)
      : array_(array),
        // In Fortran order, one row is spread over as many lines of the cache as it has cells.
        height_(is_by_planes(array) ? usual_band_planes(*volume) * volume->rows : 1) {
    layout = {.format = "array",
              .content = Content::array,
              .rows = array.rows,
              .cols = array.cols,
              .type = array.type,
              .volume = volume};
    band_.resize(std::min(height_, array.rows) * layout.row_bytes() / 8 + 1);
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    if (row % height_ == 0) {
      copy_array(part_of(array_, {row, 0, std::min(row + height_, array_.rows), array_.cols}),
                 band_.data());
    }
    return reinterpret_cast<const std::uint8_t*>(band_.data()) + row % height_ * layout.row_bytes();
  }

 private:
  ArrayView array_;
  std::int64_t height_;
  std::vector<std::uint64_t> band_;
};

void place(Layout& layout, const ArrayOptions& options) {
  if (!options.transform) {
    if (options.crs.empty()) return;
    throw InvalidArgument({Option{"crs"}, " needs ", Option{"transform"}, " to place the array"});
  }
  if (!options.cell_sizes.empty())
    throw InvalidArgument(
        {"give ", Option{"cell_size"}, " or ", Option{"transform"}, ", not both"});
  if (!has_area(*options.transform))
    throw InvalidArgument("the transform gives cells a size that is zero or not a number");
  if (layout.volume &&
      (options.transform->placed || !options.crs.empty() || !(options.transform->cell_depth > 0)))
    throw InvalidArgument({"a volume has no place in the world; give the size of its cells with ",
                           Option{"cell_size"}});
  layout.transform = options.transform;
  if (!layout.volume) layout.transform->cell_depth = 0;
  if (!options.crs.empty()) {
    layout.transform = {.coefficients = options.transform->coefficients, .placed = true};
    layout.metadata.system = options.crs;
    settle(layout, false);
    if (layout.transform && layout.transform->internal.name.empty()) {
      throw InvalidArgument(fmt::format(
          "the coordinate system {} is not one that PROJ reads; give EPSG:CODE or well-known text",
          in_quotes(options.crs)));
    }
  }
  if (layout.transform && layout.transform->geo_tags)
    layout.transform->geo_tags->nodata = layout.nodata;
}

}  // namespace
}  // namespace io

Map io::map_of_array(const ArrayView& array, const std::optional<detail::Extent>& volume,
                     const ArrayOptions& options) {
  check_size(array.rows, array.cols);
  auto raster = std::make_unique<io::ArrayRaster>(array, volume);
  raster->layout.nodata = options.nodata;
  if (const std::optional<ArrayView>& valid = options.valid) {
    detail::check_same_extent("valid", {1, valid->rows, valid->cols}, {1, array.rows, array.cols});
    raster->mask = std::make_unique<io::ArrayRaster>(*valid, volume);
  }
  io::place(raster->layout, options);
  Map map =
      io::read_map(io::Source(std::move(raster), "the array"), {.select = options.select,
                                                                .progress = options.progress,
                                                                .cell_sizes = options.cell_sizes,
                                                                .smooth = options.smooth,
                                                                .background = options.background,
                                                                .ground = options.ground});
  map.internal.values = std::make_shared<detail::ArrayValues>(array, options.nodata);
  return map;
}

Map from_array(const ArrayView& array, const ArrayOptions& options) {
  return io::map_of_array(array, {}, options);
}

}  // namespace bitgrid
