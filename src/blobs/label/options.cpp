#include "blobs/label/options.hpp"

#include <fmt/format.h>

#include "bitgrid/error.hpp"
#include "grid/ends.hpp"
#include "grid/neighbourhood.hpp"

namespace bitgrid {
namespace {

std::string size_word(const Extent& extent) { return extent.is_volume ? "volume" : "area"; }

template <class T>
void check_not_negative(const std::string& name, const std::optional<T>& limit) {
  if (limit && !(*limit >= 0))
    throw InvalidArgument({Option{name}, fmt::format(" cannot be {}; give 0 or more", *limit)});
}

template <class T>
void check_limits(const std::string& low_name, const std::optional<T>& low,
                  const std::string& high_name, const std::optional<T>& high) {
  check_not_negative(low_name, low);
  check_not_negative(high_name, high);
  if (low && high && *low > *high) {
    throw InvalidArgument(
        {Option{low_name}, fmt::format(" is {}, which is above the maximum, {}", *low, *high)});
  }
}

}  // namespace

bool drops_blobs(const BlobOptions& options) {
  return options.clear_border || options.min_area || options.max_area || options.world_min_area ||
         options.world_max_area || options.largest || !options.touching.empty();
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
  const std::string size = size_word(extent);
  Neighbourhood::in(extent, options.connectivity, options.wrap);
  check_limits("min_" + size, options.min_area, "max_" + size, options.max_area);
  check_limits("world_min_" + size, options.world_min_area, "world_max_" + size,
               options.world_max_area);
  check_not_negative("largest", options.largest);
  check_split(options);
  for (const End& end : options.touching) check_end(end, extent, "the cell to touch,");
}

void check_options(const BlobOptions& options, const Extent& extent, const Transform* transform) {
  detail::check_blob_options(options, extent);
  if ((options.world_min_area || options.world_max_area) && transform == nullptr) {
    throw InvalidArgument(
        {Option{(options.world_min_area ? "world_min_" : "world_max_") + size_word(extent)},
         " needs the size of a cell, which this grid does not give; read it with ",
         Option{"cell_size"}});
  }
}

}  // namespace bitgrid
