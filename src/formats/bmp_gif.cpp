// stb_image returns only colours. To get a palette's indices, each entry is first replaced by the
// grey of its own index.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

#include "formats/format.hpp"
#include "grid/arrays.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

class Picture {
 public:
  explicit Picture(const InputFile& file) : file_(file) {
    if (file.size() > INT32_MAX) file.fail("a BMP or GIF file may have up to 2 GiB");
    bytes_ = file.head(file.size());
  }

  template <class T = std::uint8_t>
  [[nodiscard]] std::int64_t at(std::int64_t offset) const {
    if (offset + std::int64_t{sizeof(T)} > file_.size())
      file_.fail("the file is cut off at byte {}", file_.size());
    return load<T>(&bytes_[offset]);
  }

  void set(std::int64_t offset, std::int64_t value) { bytes_[offset] = static_cast<char>(value); }

  std::vector<Rgba> take_palette(std::int64_t offset, std::int64_t count, std::int64_t stride,
                                 bool blue_first) {
    std::vector<Rgba> palette(count, {0, 0, 0, 255});
    for (std::int64_t i = 0; i < count; ++i) {
      for (int c = 0; c < 3; ++c) {
        palette[i][blue_first ? 2 - c : c] = at(offset + i * stride + c);
        set(offset + i * stride + c, i);
      }
    }
    return palette;
  }

  [[nodiscard]] RasterPtr decode(Layout layout, std::int64_t page) const {
    if (layout.rows * layout.cols * (page == 0 ? 1 : layout.pages) > INT32_MAX / 4) {
      file_.fail("a {} picture may have up to 2^29 cells; save it as PNG or TIFF", layout.format);
    }
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes_.data());
    const auto size = static_cast<int>(bytes_.size());
    int cols = 0;
    int rows = 0;
    int pages = 1;
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
        page == 0
            ? stbi_load_from_memory(data, size, &cols, &rows, &channels, 4)
            : stbi_load_gif_from_memory(data, size, nullptr, &cols, &rows, &pages, &channels, 4),
        stbi_image_free);
    if (!rgba || rows != layout.rows || cols != layout.cols || page >= pages) {
      file_.fail("the {} data cannot be read: {}", layout.format,
                 rgba ? "its size is wrong" : stbi_failure_reason());
    }
    const bool indexed = !layout.palette.empty();
    layout.colours = indexed ? Colours::palette : Colours::rgb;
    layout.channels = indexed ? 1 : channels;
    if (layout.channels == 4) layout.alpha = 3;
    auto raster = std::make_unique<StoredRaster>(layout);
    const std::int64_t cells = layout.rows * layout.cols;
    for (std::int64_t i = 0; i < cells; ++i) {
      std::copy_n(rgba.get() + 4 * (page * cells + i), layout.channels,
                  &raster->bytes[i * layout.channels]);
    }
    return raster;
  }

 private:
  const InputFile& file_;
  std::string bytes_;
};

struct GifFrame {
  std::int64_t palette, palette_size;
  std::int64_t control;  // Where its graphic control fields are; 0 if it has none.
};

std::vector<GifFrame> frames_of(const Picture& gif, const InputFile& file) {
  const auto table_size = [&](std::int64_t flags) {
    return gif.at(flags) >= 128 ? 2 << (gif.at(flags) & 7) : 0;
  };
  const GifFrame usual{13, table_size(10), 0};
  std::vector<GifFrame> frames;
  GifFrame frame = usual;
  for (std::int64_t at = 13 + 3 * usual.palette_size; gif.at(at) != ';'; ++at) {
    if (gif.at(at) == ',') {
      if (table_size(at + 9) > 0) frame = {at + 10, table_size(at + 9), frame.control};
      frames.push_back(std::exchange(frame, usual));
      at += 11 + 3 * table_size(at + 9);
    } else if (gif.at(at) == '!') {
      if (gif.at(at + 1) == 0xF9) frame.control = at + 3;
      at += 2;
    } else {
      file.fail("the GIF is corrupt at byte {}", at);
    }
    while (gif.at(at) != 0) at += gif.at(at) + 1;
    if (at + 1 == file.size()) break;
  }
  if (frames.empty()) file.fail("the GIF holds no picture");
  return frames;
}

RasterPtr open_bmp(const File& file, const ReadOptions& options) {
  Picture bmp(*file);
  const std::int64_t pixels = bmp.at<std::uint32_t>(10);
  const std::int64_t header = bmp.at<std::uint32_t>(14);
  const bool old = header == 12;
  Layout layout{.format = "BMP",
                .rows = old ? bmp.at<std::uint16_t>(20) : std::abs(bmp.at<std::int32_t>(22)),
                .cols = old ? bmp.at<std::uint16_t>(18) : bmp.at<std::int32_t>(18)};
  const std::int64_t bits = bmp.at<std::uint16_t>(old ? 24 : 28);
  check_cells(*file, layout.rows, layout.cols, options);
  if (!old && (bmp.at(30) == 1 || bmp.at(30) == 2))
    file->fail("run-length BMP is not read; save it as PNG");
  file->expect_bytes(
      static_cast<double>(pixels) + 4.0 * static_cast<double>(divide_up(layout.cols * bits, 32)) *
                                        static_cast<double>(layout.rows),
      layout.rows, layout.cols);
  if (bits <= 8) {
    const std::int64_t stride = old ? 3 : 4;
    layout.palette = bmp.take_palette(
        14 + header, std::clamp<std::int64_t>((pixels - 14 - header) / stride, 0, 256), stride,
        true);
  }
  return bmp.decode(layout, 0);
}

RasterPtr open_gif(const File& file, const ReadOptions& options) {
  constexpr double best_lzw = 4096;
  Picture gif(*file);
  Layout layout{
      .format = "GIF", .rows = gif.at<std::uint16_t>(8), .cols = gif.at<std::uint16_t>(6)};
  check_cells(*file, layout.rows, layout.cols, options);
  file->expect_bytes(static_cast<double>(layout.rows * layout.cols) / best_lzw, layout.rows,
                     layout.cols);
  const std::vector<GifFrame> frames = frames_of(gif, *file);
  layout.pages = std::ssize(frames);
  const std::int64_t page = page_of(*file, layout.pages, options);
  // Later frames are painted over earlier ones, so only the first has indices of its own.
  if (page == 0) {
    const GifFrame& first = frames.front();
    layout.palette = gif.take_palette(first.palette, first.palette_size, 3, false);
    if (first.control != 0 && gif.at(first.control) % 2 == 1 &&
        gif.at(first.control + 3) < first.palette_size) {
      layout.palette[gif.at(first.control + 3)][3] = 0;
      gif.set(first.control, gif.at(first.control) - 1);
    }
  }
  return gif.decode(layout, page);
}

}  // namespace

Format bmp_format() {
  const auto is_bmp = [](std::string_view head) {
    return head.starts_with("BM") && head.find('\0') != std::string_view::npos;
  };
  return {.name = "BMP", .extensions = {".bmp"}, .recognises = is_bmp, .open = open_bmp};
}

Format gif_format() {
  const auto is_gif = [](std::string_view head) {
    return head.starts_with("GIF87a") || head.starts_with("GIF89a");
  };
  return {.name = "GIF", .extensions = {".gif"}, .recognises = is_gif, .open = open_gif};
}

}  // namespace bitgrid::io
