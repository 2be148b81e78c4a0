#include "formats/tiff/layout.hpp"

#include "bitgrid/detail/value_types.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

std::vector<Rgba> colour_map_of(const TiffHandle& tiff, const Layout& layout) {
  std::uint16_t* red = nullptr;
  std::uint16_t* green = nullptr;
  std::uint16_t* blue = nullptr;
  const int bits = tiff.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  if (bits > 16 || !is_uint8_or_uint16(layout.type) ||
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

}  // namespace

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
  layout.type = type_of(with_sign ? 'i' : 'u', 1 << width);
  if (real) layout.type = bits == 64 ? ValueType::float64 : ValueType::float32;
  layout.white = real ? 1 : static_cast<double>(low_bits(with_sign ? bits - 1 : bits));
  layout.channels = tiff.get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  layout.packed = bits == 1 && layout.channels == 1;
  const int compression = tiff.get<std::uint16_t>(TIFFTAG_COMPRESSION);
  layout.is_lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG;
  return layout;
}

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

}  // namespace bitgrid::io
