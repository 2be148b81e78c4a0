#include "formats/raster.hpp"

#include "bitgrid/detail/value_types.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {

std::int64_t Layout::row_bytes() const {
  return packed ? divide_up(cols, 8) : cols * channels * size_of(type);
}

Rgba colour_at(const Layout& layout, std::size_t index) {
  return index < layout.palette.size() ? layout.palette[index] : Rgba{0, 0, 0, 255};
}

StoredRaster::StoredRaster(Layout described) : bytes(described.rows * described.row_bytes()) {
  layout = std::move(described);
}

void check_cells(const InputFile& file, std::int64_t rows, std::int64_t cols,
                 const ReadOptions& options) {
  if (rows < 0 || cols < 0 || rows > Grid::max_side || cols > Grid::max_side) {
    file.fail("its header gives {} rows and {} columns, but a side is from 0 to {}", rows, cols,
              Grid::max_side);
  }
  const std::int64_t most = std::min(options.max_cells, std::int64_t{1} << 56);
  if (std::max<std::int64_t>(rows, 1) > most / std::max<std::int64_t>(cols, 1)) {
    const Message cause{fmt::format("{} rows and {} columns are more than the limit of {} cells; ",
                                    rows, cols, most),
                        Option{"max_cells"}, " raises it"};
    throw FileError(cause.about(file.name()));
  }
}

std::int64_t page_of(const InputFile& file, std::int64_t pages, const ReadOptions& options) {
  const std::int64_t page = options.page.value_or(0);
  if (page >= 0 && page < pages) return page;
  file.refuse(fmt::format("there is no page {}; it has {}, counted from 0", page, pages));
}

}  // namespace bitgrid::io
