#include "formats/tiff/page.hpp"

#include "formats/samples.hpp"
#include "formats/tiff/rows.hpp"
#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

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
  Tiff(File file, const TiffHandle& tiff, const Layout& described, int threads, std::int64_t shift)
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

}  // namespace

RasterPtr open_samples(File file, const TiffHandle& tiff, const Layout& layout, int threads,
                       std::int64_t shift) {
  return std::make_unique<Tiff>(std::move(file), tiff, layout, threads, shift);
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

}  // namespace bitgrid::io
