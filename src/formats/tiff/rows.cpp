#include "formats/tiff/rows.hpp"

#include <cstring>

#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

constexpr std::int64_t shared_band = 4 << 20;     // Enough work to start threads for.
constexpr std::int64_t cached_band = 256 << 10;   // One thread finds it again in its cache.
constexpr std::int64_t largest_strip = 16 << 20;  // Larger ones are decoded a row at a time.

// The fewest bytes that a codec needs for a block, or 0 if there is no such bound.
double least_bytes(int compression, double rows, double row_bytes) {
  switch (compression) {
    case COMPRESSION_NONE:
      return rows * row_bytes;
    case COMPRESSION_PACKBITS:
      return rows * row_bytes / 64;
    case COMPRESSION_LZW:
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
      return rows * row_bytes / 4096;
    case COMPRESSION_ZSTD:
      return rows * row_bytes / 65536;
    case COMPRESSION_CCITTFAX3:
    case COMPRESSION_CCITTFAX4:
      return rows / 8;
    default:
      return 0;
  }
}

}  // namespace

TiffRows::TiffRows(const InputFile& file, std::uint64_t directory, std::int64_t shift, int threads,
                   std::vector<std::uint8_t> blank)
    : file_(file),
      directory_(directory),
      shift_(shift),
      work_(threads),
      blank_(std::move(blank)),
      decoders_(1) {
  const TiffHandle& tiff = *(decoders_[0].tiff = open_page());
  const int channels = tiff.get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  if (tiff.get<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) planes_ = channels;
  tiled_ = TIFFIsTiled(tiff) != 0;
  rows_ = tiff.get<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  cols_ = tiff.get<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  cell_bits_ = std::int64_t{tiff.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)} * (channels / planes_);
  row_bytes_ = divide_up(cols_ * cell_bits_, 8);
  padded_rows_ = tiff.get<std::uint32_t>(tiled_ ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
  block_rows_ = std::min(rows_, padded_rows_);
  block_cols_ = tiled_ ? tiff.get<std::uint32_t>(TIFFTAG_TILEWIDTH) : cols_;
  if (block_rows_ == 0 || block_cols_ == 0 ||
      (block_cols_ < cols_ && block_cols_ * cell_bits_ % 8 != 0)) {
    file_.fail("its blocks cannot have {} rows and {} columns", block_rows_, block_cols_);
  }
  check_blocks();
  by_lines_ = !tiled_ && block_rows_ > largest_strip / row_bytes_;
  const std::int64_t usual_band = work_.workers(rows_) > 1 ? shared_band : cached_band;
  const std::int64_t blocks_down =
      std::max<std::int64_t>(1, usual_band / row_bytes_ / planes_ / block_rows_);
  band_rows_ = by_lines_ ? 1 : std::min(rows_, block_rows_ * blocks_down);
  band_ = Buffer<std::uint8_t>(planes_ * band_rows_ * row_bytes_);
  const std::int64_t blocks =
      planes_ * divide_up(band_rows_, block_rows_) * divide_up(cols_, block_cols_);
  decoders_.resize(by_lines_ ? planes_ : work_.workers(std::min(blocks, std::ssize(band_) >> 17)));
}

std::unique_ptr<TiffHandle> TiffRows::open_page() const {
  auto tiff = std::make_unique<TiffHandle>(file_, directory_);
  tiff->shift_data(shift_);
  if (tiff->get<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG)
    TIFFSetField(*tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  tiff->forget_faults();
  return tiff;
}

TiffRows::Decoder& TiffRows::decoder(int index) {
  Decoder& decoder = decoders_[index];
  if (!decoder.tiff) decoder.tiff = open_page();
  const int compression = decoder.tiff->get<std::uint16_t>(TIFFTAG_COMPRESSION);
  if (!decoder.deflated &&
      (compression == COMPRESSION_DEFLATE || compression == COMPRESSION_ADOBE_DEFLATE)) {
    const int step = decoder.tiff->get<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) / planes_;
    decoder.deflated = std::make_unique<DeflatedBlocks>(file_, *decoder.tiff, step,
                                                        divide_up(block_cols_ * cell_bits_, 8));
  }
  return decoder;
}

void TiffRows::check_blocks() {
  TiffHandle& tiff = *decoder(0).tiff;
  const int compression = tiff.get<std::uint16_t>(TIFFTAG_COMPRESSION);
  if (TIFFIsCODECConfigured(compression) == 0)
    file_.fail("its compression, number {}, is not one that libtiff reads here", compression);
  const std::uint32_t blocks = tiled_ ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  const std::int64_t down = divide_up(rows_, block_rows_);
  const auto size = static_cast<std::uint64_t>(file_.size());
  file_.expect_bytes(2.0 * blocks, rows_, cols_);
  for (std::uint32_t block = 0; block < blocks; ++block) {
    const std::uint64_t offset = TIFFGetStrileOffset(tiff, block) + shift_;
    const std::uint64_t bytes = TIFFGetStrileByteCount(tiff, block);
    if (offset > size || bytes > size - offset)
      file_.fail("the file is cut off at byte {}, in block {} of {}", size, block, blocks);
    const std::int64_t rows =
        tiled_ ? block_rows_ : std::min(block_rows_, rows_ - block % down * block_rows_);
    const double least = least_bytes(compression, static_cast<double>(rows),
                                     static_cast<double>(block_cols_ * cell_bits_) / 8);
    const bool sparse = bytes == 0 && offset == 0 && !tiff.lists_are_padded();
    absent_blocks_ += sparse ? 1 : 0;
    if (!sparse && (bytes == 0 || static_cast<double>(bytes) < least)) {
      file_.fail(
          "block {} has {} bytes: too few for the {} rows and {} columns that its header gives",
          block, bytes, rows_, cols_);
    }
  }
  tiff.forget_faults();
}

void TiffRows::fill_blank(std::uint8_t* out, std::int64_t size) const {
  for (std::int64_t i = 0; i < size; ++i) out[i] = blank_[i % blank_.size()];
}

void TiffRows::decode_block(Decoder& decoder, Cell corner, int plane) {
  TiffHandle& tiff = *decoder.tiff;
  const std::int64_t rows = std::min(block_rows_, rows_ - corner.row);
  const std::int64_t line = divide_up(block_cols_ * cell_bits_, 8);
  const std::int64_t left = corner.col * cell_bits_ / 8;
  std::uint8_t* place = &band_[(plane * band_rows_ + corner.row - band_top_) * row_bytes_ + left];
  if (tiled_ && decoder.tile.empty()) decoder.tile = Buffer<std::uint8_t>(TIFFTileSize64(tiff));
  std::uint8_t* out = tiled_ ? decoder.tile.data() : place;
  const std::int64_t size = tiled_ ? std::ssize(decoder.tile) : rows * line;
  const std::uint32_t block = tiled_ ? TIFFComputeTile(tiff, corner.col, corner.row, 0, plane)
                                     : TIFFComputeStrip(tiff, corner.row, plane);
  bool sound = true;
  if (TIFFGetStrileByteCount(tiff, block) == 0) {
    fill_blank(out, rows * line);
  } else if (decoder.deflated) {
    sound = decoder.deflated->read_block(block, out, tiled_ ? padded_rows_ : rows, padded_rows_);
  } else {
    sound = (tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, block, out, size) >=
            rows * line;
  }
  tiff.check(sound, fmt::format("the TIFF data is corrupt in rows {} to {}", corner.row,
                                corner.row + rows - 1));
  for (std::int64_t r = 0; tiled_ && r < rows; ++r) {
    std::memcpy(place + r * row_bytes_, out + r * line, std::min(line, row_bytes_ - left));
  }
}

void TiffRows::decode_line(Decoder& decoder, std::int64_t row, int plane, std::uint8_t* out) const {
  TiffHandle& tiff = *decoder.tiff;
  const std::uint32_t block = TIFFComputeStrip(tiff, row, plane);
  const std::int64_t done = row % block_rows_ + 1;
  bool sound = true;
  if (TIFFGetStrileByteCount(tiff, block) == 0) {
    fill_blank(out, row_bytes_);
  } else if (decoder.deflated) {
    if (done == 1) decoder.deflated->start(block);
    const bool last = done == block_rows_ || row + 1 == rows_;
    sound =
        decoder.deflated->read(out, 1) && (!last || decoder.deflated->finish(padded_rows_ - done));
  } else {
    sound = TIFFReadScanline(tiff, out, row, plane) >= 0;
  }
  tiff.check(sound, fmt::format("the TIFF data is corrupt in row {}", row));
}

void TiffRows::decode_band(std::int64_t top) {
  band_top_ = top;
  const std::int64_t across = divide_up(cols_, block_cols_);
  const std::int64_t blocks = across * divide_up(std::min(band_rows_, rows_ - top), block_rows_);
  try {
    run_tasks(planes_ * blocks, static_cast<int>(decoders_.size()), work_, [&](const Task& task) {
      const std::int64_t block = task.index % blocks;
      decode_block(decoder(task.worker),
                   {top + block / across * block_rows_, block % across * block_cols_},
                   static_cast<int>(task.index / blocks));
    });
  } catch (...) {
    band_top_ = -1;
    throw;
  }
}

const std::uint8_t* TiffRows::read(std::int64_t row, int plane) {
  std::uint8_t* place = &band_[(plane * band_rows_ + row % band_rows_) * row_bytes_];
  if (by_lines_) {
    decode_line(decoder(plane), row, plane, place);
  } else if (band_top_ != row - row % band_rows_) {
    decode_band(row - row % band_rows_);
  }
  return place;
}

}  // namespace bitgrid::io
