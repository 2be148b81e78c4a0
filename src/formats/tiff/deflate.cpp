#include "formats/tiff/deflate.hpp"

#include <bit>

#include "formats/samples.hpp"
#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

// Adds to each sample the one `step` samples before it.
template <class T>
void add_up_samples(std::uint8_t* line, std::int64_t bytes, std::int64_t step) {
  constexpr std::int64_t size = sizeof(T);
  for (std::int64_t first = 0; first < step; ++first) {
    T sum = 0;
    for (std::int64_t at = first * size; at < bytes; at += step * size) {
      sum += load<T>(line + at);
      std::memcpy(line + at, &sum, size);
    }
  }
}

}  // namespace

DeflatedBlocks::DeflatedBlocks(const InputFile& file, const TiffHandle& tiff, int step,
                               std::int64_t line_bytes)
    : file_(file),
      tiff_(tiff),
      step_(step),
      bits_(tiff.get<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
      predictor_(tiff.get<std::uint16_t>(TIFFTAG_PREDICTOR)),
      line_bytes_(line_bytes) {
  if (!whole_) throw std::bad_alloc();
  const bool whole_bytes = bits_ >= 8 && std::has_single_bit(static_cast<unsigned>(bits_));
  if (predictor_ > PREDICTOR_FLOATINGPOINT || (predictor_ > PREDICTOR_NONE && !whole_bytes))
    file.fail("predictor {} is not read with samples of {} bits", predictor_, bits_);
}

void DeflatedBlocks::start(std::uint32_t block) {
  offset_ = static_cast<std::int64_t>(TIFFGetStrileOffset(tiff_, block));
  stop_ = offset_ + static_cast<std::int64_t>(TIFFGetStrileByteCount(tiff_, block));
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
}

void DeflatedBlocks::load_stored(std::int64_t most) {
  stored_.resize(std::min(stop_ - offset_, most));
  file_.read(offset_, stored_.data(), std::ssize(stored_));
  if (tiff_.get<std::uint16_t>(TIFFTAG_FILLORDER) == FILLORDER_LSB2MSB)
    TIFFReverseBits(stored_.data(), std::ssize(stored_));
  offset_ += std::ssize(stored_);
}

// Returns how many bytes there were, or -1 if the data is damaged or stops short of its end.
std::int64_t DeflatedBlocks::inflate(std::uint8_t* out, std::int64_t count) {
  std::int64_t done = 0;
  while (done < count && state_->block_state != ISAL_BLOCK_FINISH) {
    if (state_->avail_in == 0 && offset_ < stop_) {
      load_stored(1 << 18);
      state_->next_in = stored_.data();
      state_->avail_in = stored_.size();
    }
    state_->next_out = out + done;
    state_->avail_out = std::min<std::int64_t>(count - done, 1 << 30);
    if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) return -1;
    done = state_->next_out - out;
    const bool hungry = state_->avail_out != 0 && state_->block_state != ISAL_BLOCK_FINISH;
    if (hungry && state_->avail_in == 0 && offset_ == stop_) return -1;
  }
  return done;
}

void DeflatedBlocks::undo_differences(std::uint8_t* line) const {
  if (bits_ == 8) add_up_samples<std::uint8_t>(line, line_bytes_, step_);
  if (bits_ == 16) add_up_samples<std::uint16_t>(line, line_bytes_, step_);
  if (bits_ == 32) add_up_samples<std::uint32_t>(line, line_bytes_, step_);
  if (bits_ == 64) add_up_samples<std::uint64_t>(line, line_bytes_, step_);
}

// A line of floats holds all their highest bytes, then all their next ones, as differences.
void DeflatedBlocks::undo_byte_planes(std::uint8_t* line) {
  add_up_samples<std::uint8_t>(line, line_bytes_, step_);
  spare_.assign(line, line + line_bytes_);
  const std::int64_t size = bits_ / 8;
  const std::int64_t count = line_bytes_ / size;
  for (std::int64_t byte = 0; byte < size; ++byte) {
    const std::uint8_t* plane = &spare_[(size - 1 - byte) * count];
    for (std::int64_t i = 0; i < count; ++i) line[i * size + byte] = plane[i];
  }
}

void DeflatedBlocks::undo_coding(std::uint8_t* out, std::int64_t bytes) {
  const bool has_order = bits_ == 16 || bits_ == 24 || bits_ == 32 || bits_ == 64;
  if (TIFFIsByteSwapped(tiff_) != 0 && has_order && predictor_ != PREDICTOR_FLOATINGPOINT)
    swap_each(out, bytes / (bits_ / 8), bits_ / 8);
  for (std::uint8_t* line = out; predictor_ > PREDICTOR_NONE && line < out + bytes;
       line += line_bytes_)
    predictor_ == PREDICTOR_HORIZONTAL ? undo_differences(line) : undo_byte_planes(line);
}

bool DeflatedBlocks::read_block(std::uint32_t block, std::uint8_t* out, std::int64_t rows,
                                std::int64_t padded_rows) {
  start(block);
  load_stored(stop_);
  // Near the end of its input libdeflate copies byte by byte, and those few bytes can stand for
  // most of a small block. So the input is made to seem longer.
  constexpr std::size_t slack = 64;
  const std::size_t size = stored_.size();
  stored_.resize(size + slack);
  std::size_t used = 0;
  const libdeflate_result result = libdeflate_zlib_decompress_ex(
      whole_.get(), stored_.data(), stored_.size(), out, rows * line_bytes_, &used, nullptr);
  if (result == LIBDEFLATE_SUCCESS) undo_coding(out, rows * line_bytes_);
  if (result != LIBDEFLATE_INSUFFICIENT_SPACE) return result == LIBDEFLATE_SUCCESS && used <= size;
  start(block);
  return read(out, rows) && finish(padded_rows - rows);
}

bool DeflatedBlocks::read(std::uint8_t* out, std::int64_t rows) {
  if (inflate(out, rows * line_bytes_) != rows * line_bytes_) return false;
  undo_coding(out, rows * line_bytes_);
  return true;
}

bool DeflatedBlocks::finish(std::int64_t most_rows) {
  spare_.resize(line_bytes_);
  for (; most_rows >= 0 && state_->block_state != ISAL_BLOCK_FINISH; --most_rows) {
    if (inflate(spare_.data(), line_bytes_) < 0) return false;
  }
  return state_->block_state == ISAL_BLOCK_FINISH;
}

}  // namespace bitgrid::io
