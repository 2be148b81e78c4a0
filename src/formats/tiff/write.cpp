#include "formats/tiff/write.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "formats/tiff/tags.hpp"

namespace bitgrid::io {
namespace {

// Deflate can make data a little larger, so this is short of 4 GiB.
constexpr double most_for_plain_tiff = 4e9;

// ImageJ reads one bit a cell only without compression, and no picture of 2^31 cells or more.
bool is_compressed(const Layout& layout) {
  return !layout.packed || layout.rows * layout.cols > INT32_MAX;
}

int photometric_of(const Layout& layout) {
  if (!layout.palette.empty()) return PHOTOMETRIC_PALETTE;
  if (layout.colours == Colours::rgb) return PHOTOMETRIC_RGB;
  return layout.colours == Colours::min_is_white ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
}

class TiffSink : public Sink {
 public:
  TiffSink(OutputFile& file, const Layout& layout)
      : tiff_(file, static_cast<double>(layout.rows) * static_cast<double>(layout.row_bytes()) >
                        most_for_plain_tiff),
        layout_(layout),
        page_rows_(layout.extent().rows),
        row_bytes_(layout.row_bytes()) {
    tiff_.check(layout.rows > 0 && layout.cols > 0,
                "TIFF cannot hold a grid with no cells; use .npy");
    describe_page(layout);
    write_imagej_tags(tiff_, layout);
  }

  void write_row(const std::uint8_t* row) override {
    if (rows_ > 0 && rows_ % page_rows_ == 0) {
      tiff_.check(TIFFWriteDirectory(tiff_) != 0, "cannot write it");
      describe_page(layout_);
      strips_ = 0;
    }
    strip_.insert(strip_.end(), row, row + row_bytes_);
    if (++rows_ % page_rows_ == 0 || std::ssize(strip_) == strip_bytes_) write_strip();
  }

  void finish() override { tiff_.check(TIFFFlush(tiff_) != 0, "cannot write it"); }

 private:
  void describe_page(const Layout& layout) {
    const std::int64_t strip_rows = std::clamp<std::int64_t>((1 << 18) / row_bytes_, 1, page_rows_);
    strip_bytes_ = strip_rows * row_bytes_;
    const auto set = [&](std::uint32_t tag, std::int64_t value) {
      TIFFSetField(tiff_, tag, static_cast<std::uint32_t>(value));
    };
    set(TIFFTAG_IMAGEWIDTH, layout.cols);
    set(TIFFTAG_IMAGELENGTH, page_rows_);
    set(TIFFTAG_ROWSPERSTRIP, strip_rows);
    set(TIFFTAG_SAMPLESPERPIXEL, layout.channels);
    const std::int64_t bits = layout.packed ? 1 : 8 * size_of(layout.type);
    set(TIFFTAG_BITSPERSAMPLE, bits);
    set(TIFFTAG_SAMPLEFORMAT,
        is_float(layout.type)
            ? SAMPLEFORMAT_IEEEFP
            : (kind_of(layout.type) == 'i' ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT));
    set(TIFFTAG_PHOTOMETRIC, photometric_of(layout));
    if (const std::uint16_t kind = EXTRASAMPLE_UNASSALPHA; layout.alpha >= 0)
      TIFFSetField(tiff_, TIFFTAG_EXTRASAMPLES, 1, &kind);
    if (is_compressed(layout)) {
      set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
      set(TIFFTAG_ZIPQUALITY, 1);
    }
    if (!layout.palette.empty()) {
      std::array<std::vector<std::uint16_t>, 3> map;
      for (std::size_t i = 0; i < std::size_t{1} << bits; ++i) {
        for (std::size_t c = 0; c < 3; ++c) map[c].push_back(colour_at(layout, i)[c] * 257);
      }
      TIFFSetField(tiff_, TIFFTAG_COLORMAP, map[0].data(), map[1].data(), map[2].data());
    }
    write_geo_tags(tiff_, layout);
  }

  void write_strip() {
    tiff_.check(TIFFWriteEncodedStrip(tiff_, strips_++, strip_.data(), std::ssize(strip_)) >= 0,
                "cannot write it");
    strip_.clear();
  }

  TiffHandle tiff_;
  Layout layout_;
  std::int64_t page_rows_, row_bytes_, strip_bytes_ = 0, rows_ = 0;
  std::vector<std::uint8_t> strip_;
  std::uint32_t strips_ = 0;
};

}  // namespace

Writer tiff_writer() {
  return {.open = make_sink<TiffSink>,
          .access = OutputFile::Access::seekable,
          .packs_masks = true,
          .marks_nodata = true,
          .marks_white_zero = true,
          .label_types = {ValueType::uint16, ValueType::int32, ValueType::int64, ValueType::uint64},
          .takes_reals = true,
          .takes_classes = true,
          .takes_colours = true,
          .takes_volumes = true,
          .stacks_for_imagej = true};
}

}  // namespace bitgrid::io
