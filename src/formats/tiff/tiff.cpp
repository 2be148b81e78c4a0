#include <cmath>

#include "formats/format.hpp"
#include "formats/samples.hpp"
#include "formats/tiff/rows.hpp"
#include "formats/tiff/tags.hpp"
#include "formats/tiff/write.hpp"
#include "grid/arrays.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

struct Page {
  std::uint64_t directory;  // Its place in the file.
  std::int64_t number;      // Among all directories.
  std::uint64_t mask = 0;   // The directory of its mask, if it has one.
};

// Overviews and masks are not pages.
std::vector<Page> find_pages(TiffHandle& tiff) {
  std::vector<Page> pages;
  for (std::int64_t number = 0;; ++number) {
    const auto kind =
        tiff.get<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
    if (kind == 0 || pages.empty()) {
      pages.push_back({TIFFCurrentDirOffset(tiff), number});
    } else if (kind == FILETYPE_MASK && pages.back().mask == 0) {
      pages.back().mask = TIFFCurrentDirOffset(tiff);
    }
    if (TIFFLastDirectory(tiff) != 0) return pages;
    if (TIFFReadDirectory(tiff) == 0)
      tiff.check(false,
                 fmt::format("the TIFF is cut off or corrupt after page {}", pages.size() - 1));
    tiff.forget_faults();
  }
}

Layout describe_samples(const TiffHandle& tiff, const InputFile& file) {
  Layout layout{.format = "TIFF",
                .rows = tiff.get<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                .cols = tiff.get<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                .orientation = tiff.get<std::uint16_t>(TIFFTAG_ORIENTATION)};
  const int bits = tiff.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const int format = tiff.get<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const bool real = format == SAMPLEFORMAT_IEEEFP;
  if (bits < 1 || bits > 64 || format > SAMPLEFORMAT_VOID ||
      (real && bits != 16 && bits != 32 && bits != 64)) {
    file.fail("samples of {} bits in format {} are not read", bits, format);
  }
  const bool with_sign = format == SAMPLEFORMAT_INT && bits > 1;
  const int width = std::max(0, static_cast<int>(std::bit_width(bits - 1U)) - 3);
  layout.type = static_cast<ValueType>(width + (with_sign ? 4 : 0));
  if (real) layout.type = bits == 64 ? ValueType::float64 : ValueType::float32;
  layout.white = real ? 1 : static_cast<double>(low_bits(with_sign ? bits - 1 : bits));
  layout.channels = tiff.get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  layout.packed = bits == 1 && layout.channels == 1;
  return layout;
}

std::vector<Rgba> colour_map_of(const TiffHandle& tiff, const Layout& layout) {
  std::uint16_t* red = nullptr;
  std::uint16_t* green = nullptr;
  std::uint16_t* blue = nullptr;
  const int bits = tiff.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  if (bits > 16 || layout.type > ValueType::uint16 ||
      TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
    return {};
  int any = 0;
  for (int i = 0; i < 1 << bits; ++i) any |= red[i] | green[i] | blue[i];
  const int shift = any > 255 ? 8 : 0;  // Some writers store 8-bit colours.
  const auto byte = [&](int value) { return static_cast<std::uint8_t>(value >> shift); };
  std::vector<Rgba> colours(1 << bits);
  for (int i = 0; i < 1 << bits; ++i)
    colours[i] = {byte(red[i]), byte(green[i]), byte(blue[i]), 255};
  return colours;
}

// False for colours that libtiff has to convert.
bool describe_colours(const TiffHandle& tiff, Layout& layout) {
  std::uint16_t photometric = PHOTOMETRIC_MINISBLACK;
  TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
  const int compression = tiff.get<std::uint16_t>(TIFFTAG_COMPRESSION);
  if (photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG)
    photometric = PHOTOMETRIC_RGB;
  if (photometric > PHOTOMETRIC_MASK || compression == COMPRESSION_OJPEG) return false;
  if (photometric == PHOTOMETRIC_MINISWHITE) layout.colours = Colours::min_is_white;
  if (photometric == PHOTOMETRIC_RGB && layout.channels >= 3) layout.colours = Colours::rgb;
  (photometric == PHOTOMETRIC_PALETTE ? layout.palette : layout.legend) =
      colour_map_of(tiff, layout);
  if (!layout.palette.empty()) layout.colours = Colours::palette;
  const int own = layout.colours == Colours::rgb ? 3 : 1;
  std::uint16_t extras = 0;
  std::uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  if (layout.channels == own + 1 && extras == 1 && kinds[0] != EXTRASAMPLE_UNSPECIFIED &&
      layout.palette.empty()) {
    layout.alpha = own;
    layout.premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
  } else if (own == 1 && layout.channels > 1) {
    layout.colours = Colours::bands;
    if (layout.channels == 4 && extras == 3 && kinds[2] != EXTRASAMPLE_UNSPECIFIED)
      layout.alpha = 3;
  }
  return true;
}

RasterPtr read_as_rgb(TiffHandle& tiff, Layout layout) {
  layout.type = ValueType::uint8;
  layout.packed = false;
  layout.channels = 4;
  layout.colours = Colours::rgb;
  layout.alpha = 3;
  layout.premultiplied = true;
  layout.white = 255;
  layout.nodata.reset();
  layout.transparent.clear();
  auto raster = std::make_unique<StoredRaster>(layout);
  auto* cells = reinterpret_cast<std::uint32_t*>(raster->bytes.data());
  // Asking for the file's own orientation leaves the rows as they are stored.
  tiff.check(
      TIFFReadRGBAImageOriented(tiff, layout.cols, layout.rows, cells, layout.orientation, 1) != 0,
      "its colours cannot be read");
  return raster;
}

std::vector<std::uint8_t> blank_sample(const Layout& layout) {
  std::vector<std::uint8_t> bytes(size_of(layout.type));
  with_type(layout.type, [&]<class T>(T) {
    const Number nodata = layout.packed ? 0 : layout.nodata.value_or(0);
    const bool fits =
        nodata >= std::numeric_limits<T>::lowest() && nodata <= std::numeric_limits<T>::max();
    const T value = std::is_floating_point_v<T> || fits ? static_cast<T>(nodata) : T{};
    std::memcpy(bytes.data(), &value, sizeof value);
  });
  return bytes;
}

class Tiff : public Raster {
 public:
  Tiff(File file, const TiffHandle& tiff, const Layout& described, int threads,
       std::int64_t shift = 0)
      : file_(std::move(file)),
        bits_(tiff.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
        rows_(*file_, TIFFCurrentDirOffset(tiff), shift, threads, blank_sample(described)) {
    layout = described;
    const bool from_gdal = layout.content == Content::classes || layout.nodata;
    if (rows_.absent_blocks() > 0 && !from_gdal) {
      layout.notes.emplace_back(fmt::format("it leaves out {} of its blocks, which are read as 0",
                                            rows_.absent_blocks()));
    }
    // libtiff gives 24 bits in the machine's byte order. GDAL takes what libtiff gives for highest
    // byte first, and other readers take the file itself so.
    reversed_ = bits_ == 24 && TIFFIsBigEndian(tiff) != 0 && !from_gdal;
    if (bits_ == 24 && TIFFIsBigEndian(tiff) == 0 && !from_gdal)
      layout.notes.emplace_back(
          "programs differ on samples of 24 bits; the highest byte is taken to come first, as in "
          "GDAL");
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    if (rows_.planes() == 1) return widened(rows_.read(row, 0), layout.cols * layout.channels);
    const std::int64_t size = size_of(layout.type);
    cells_.resize(layout.row_bytes());
    for (int plane = 0; plane < rows_.planes(); ++plane) {
      const std::uint8_t* samples = widened(rows_.read(row, plane), layout.cols);
      for (std::int64_t c = 0; c < layout.cols; ++c) {
        std::memcpy(&cells_[(c * layout.channels + plane) * size], samples + c * size, size);
      }
    }
    return cells_.data();
  }

 private:
  const std::uint8_t* widened(const std::uint8_t* stored, std::int64_t count) {
    const std::int64_t size = size_of(layout.type);
    if (layout.packed || bits_ == 8 * size) return stored;
    samples_.resize(count * size);
    if (is_float(layout.type)) {
      for (std::int64_t i = 0; i < count; ++i) {
        const float value = from_half(load<std::uint16_t>(stored + 2 * i));
        std::memcpy(&samples_[i * size], &value, size);
      }
    } else if (reversed_) {
      std::vector<std::uint8_t> swapped(stored, stored + 3 * count);
      swap_each(swapped.data(), count, 3);
      widen_samples(swapped.data(), bits_, count, layout.type, samples_.data());
    } else {
      widen_samples(stored, bits_, count, layout.type, samples_.data());
    }
    return samples_.data();
  }

  File file_;
  int bits_;
  bool reversed_ = false;
  TiffRows rows_;
  std::vector<std::uint8_t> samples_, cells_;
};

bool is_tiff(std::string_view head) {
  using namespace std::string_view_literals;
  return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                            head.substr(0, 4)) != 0;
}

RasterPtr open_mask(const File& file, TiffHandle& tiff, const Layout& page, int threads) {
  const Layout layout = describe_samples(tiff, *file);
  if (layout.rows != page.rows || layout.cols != page.cols) return nullptr;
  return std::make_unique<Tiff>(file, tiff, layout, threads);
}

class TiffPages : public Pages {
 public:
  TiffPages(File file, TiffHandle& first)
      : file_(std::move(file)),
        imagej_(first),
        ome_(first.text(TIFFTAG_IMAGEDESCRIPTION)),
        tifffile_(first.text(TIFFTAG_IMAGEDESCRIPTION), first),
        pages_(find_pages(first)) {
    axes.planes = count = std::max({std::ssize(pages_), imagej_.images(), tifffile_.images()});
    if (count > 1 && !ome_.add_axes(*this) && !imagej_.add_axes(*this)) tifffile_.add_axes(*this);
  }

  [[nodiscard]] RasterPtr open(std::int64_t number, const ReadOptions& options) const override {
    const bool has_directory = number < std::ssize(pages_);
    const Page page = pages_[has_directory ? number : 0];
    TiffHandle tiff(*file_, page.directory);
    Layout layout = describe_samples(tiff, *file_);
    layout.pages = count;
    layout.axes = not_a_series.empty() ? axes : PageAxes();
    check_cells(*file_, layout.rows, layout.cols, options);
    if (tiff.get<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
      file_->fail("its planes are in one page, which is not read; save each as a page of its own");
    read_geo_tags(tiff, options, layout);
    if (!layout.transform) ome_.add_to(layout, page.number);
    imagej_.add_to(layout);
    tifffile_.add_to(layout);
    const bool plain_colours = describe_colours(tiff, layout);
    if (!has_directory && (pages_.size() > 1 || !plain_colours ||
                           tiff.get<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE)) {
      file_->fail("its description has {} pages, but the file only {}", count, pages_.size());
    }
    // In a stack that has only one directory, the pages follow each other.
    const std::int64_t page_bytes = layout.rows * TIFFScanlineSize(tiff);
    if (!has_directory && number >= file_->size() / std::max<std::int64_t>(page_bytes, 1))
      file_->fail("the file is cut off at byte {}, before page {}", file_->size(), number);
    RasterPtr raster = plain_colours
                           ? std::make_unique<Tiff>(file_, tiff, layout, options.threads,
                                                    has_directory ? 0 : number * page_bytes)
                           : read_as_rgb(tiff, layout);
    if (page.mask != 0) {
      tiff.go_to(page.mask);
      raster->mask = open_mask(file_, tiff, layout, options.threads);
    }
    return raster;
  }

 private:
  File file_;
  ImageJTags imagej_;
  OmeDescription ome_;
  TifffileDescription tifffile_;
  std::vector<Page> pages_;
};

std::shared_ptr<const Pages> find_tiff_pages(const File& file) {
  TiffHandle first(*file);
  return std::make_shared<TiffPages>(file, first);
}

RasterPtr open_tiff(const File& file, const ReadOptions& options) {
  const std::shared_ptr<const Pages> pages = find_tiff_pages(file);
  return pages->open(page_of(*file, pages->count, options), options);
}

}  // namespace

Format tiff_format() {
  return {.name = "TIFF",
          .extensions = {".tif"},
          .recognises = is_tiff,
          .open = open_tiff,
          .find_pages = find_tiff_pages,
          .has_volumes = true,
          .has_transform = true,
          .has_sidecars = true,
          .writer = tiff_writer()};
}

}  // namespace bitgrid::io
