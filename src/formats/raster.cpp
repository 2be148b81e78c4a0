#include "formats/raster.hpp"

#include "bitgrid/detail/value_types.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

using namespace std::string_view_literals;

bool is_pnm(std::string_view head) {
  if (head.size() < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6') return false;
  const std::size_t next = head.find_first_not_of(" \t\r\n", 2);
  return next == std::string_view::npos || head[next] == '#' ||
         (next > 2 && (head[next] == '-' || (head[next] >= '0' && head[next] <= '9')));
}

}  // namespace

std::int64_t Layout::row_bytes() const {
  return packed ? divide_up(cols, 8) : cols * channels * size_of(type);
}

Rgba colour_at(const Layout& layout, std::size_t index) {
  return index < layout.palette.size() ? layout.palette[index] : Rgba{0, 0, 0, 255};
}

StoredRaster::StoredRaster(Layout described) : bytes(described.rows * described.row_bytes()) {
  layout = std::move(described);
}

RasterPtr open_raster(const File& file, const ReadOptions& options) {
  const std::string head = file->head(32);
  if (head.empty()) file->fail("the file is empty");
  const auto starts = [&](auto... magic) { return (head.starts_with(magic) || ...); };
  if (starts("\x89PNG"sv)) return open_png(file, options);
  if (starts("II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv)) return open_tiff(file, options);
  if (starts("\x93NUMPY"sv)) return open_npy(file, options);
  if (starts("\xFF\xD8\xFF"sv)) return open_jpeg(file, options);
  if (starts("GIF87a"sv, "GIF89a"sv)) return open_gif(file, options);
  if (starts("BM"sv) && head.find('\0') != std::string::npos) return open_bmp(file, options);
  if (is_pnm(head)) return open_pnm(file, options);
  if (starts("PK\3\4"sv))
    file->fail("this is a zip archive, as .npz and .xlsx are; save the grid as .npy or CSV");
  if (starts("\x1F\x8B"sv)) file->fail("this is a gzip archive; unpack it first");
  return nullptr;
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
