#include "formats/raster.hpp"

#include "bitgrid/detail/value_types.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {

std::int64_t Layout::row_bytes() const {
  return packed ? divide_up(cols, 8) : cols * channels * size_of(type);
}

std::string Layout::kind_in_words() const {
  constexpr std::array kinds{"", ", min-is-white", ", palette", ", RGB", ""};
  return fmt::format("{}{}{}", packed ? "1 bit" : type_names.at(static_cast<int>(type)),
                     kinds.at(static_cast<int>(colours)), alpha >= 0 ? ", alpha" : "");
}

std::int64_t PageAxes::place_of(std::int64_t plane, std::int64_t time, std::int64_t channel) const {
  std::int64_t place = 0;
  for (const char axis : order) {
    if (axis == 'Z') place = place * planes + plane;
    if (axis == 'T') place = place * times + time;
    if (axis == 'C') place = place * channels + channel;
  }
  return place;
}

Rgba colour_at(const Layout& layout, std::size_t index) {
  return index < layout.palette.size() ? layout.palette[index] : Rgba{0, 0, 0, 255};
}

StoredRaster::StoredRaster(Layout described) : bytes(described.rows * described.row_bytes()) {
  layout = std::move(described);
}

namespace {

void check_limit(const InputFile& file, const detail::Extent& extent, const ReadOptions& options) {
  const std::int64_t most = std::min(options.max_cells, std::int64_t{1} << 56);
  const std::int64_t rows = std::max(extent.stacked_rows(), extent.planes);
  if (std::max<std::int64_t>(rows, 1) <= most / std::max<std::int64_t>(extent.cols, 1)) return;
  const Message cause{
      fmt::format("{} are more than the limit of {} cells; ", extent.in_words(), most),
      Option{"max_cells"}, " raises it"};
  throw FileError(cause.about(file.name()));
}

}  // namespace

void check_cells(const InputFile& file, std::int64_t rows, std::int64_t cols,
                 const ReadOptions& options) {
  if (rows < 0 || cols < 0 || rows > Grid::max_side || cols > Grid::max_side) {
    file.fail("its header gives {} rows and {} columns, but a side is from 0 to {}", rows, cols,
              Grid::max_side);
  }
  check_limit(file, {1, rows, cols}, options);
}

void make_volume(const InputFile& file, Layout& layout, std::int64_t planes,
                 const ReadOptions& options) {
  try {
    layout.volume = detail::Extent::of_volume(planes, layout.rows, layout.cols);
  } catch (const InvalidArgument& error) {
    throw FileError(error.internal().about(file.name()));
  }
  check_limit(file, *layout.volume, options);
  if (options.internal.dimensions == detail::Dimensions::two)
    file.refuse(
        fmt::format("it is a volume of {}, but a 2D grid is needed", layout.volume->in_words()));
  layout.rows *= planes;
}

void refuse_channels(const InputFile& file, std::int64_t channels, std::string_view advice) {
  file.refuse(
      {fmt::format("it has {} channel{}; choose one with ", channels, channels == 1 ? "" : "s"),
       Option{"channel"}, fmt::format(", from 0 to {}{}", channels - 1, advice)});
}

std::int64_t page_of(const InputFile& file, std::int64_t pages, const ReadOptions& options) {
  const std::int64_t page = options.page.value_or(0);
  if (page >= 0 && page < pages) return page;
  file.refuse(fmt::format("there is no page {}; it has {}, counted from 0", page, pages));
}

}  // namespace bitgrid::io
