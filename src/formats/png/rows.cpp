#include "formats/png/rows.hpp"

#include <isa-l/crc.h>

#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

using Byte = std::uint8_t;

// Rows start this far into their buffers, so that the pixel left of the first is zeros.
constexpr std::int64_t lead = 8;

int paeth(int left, int up, int corner) {
  const int from_left = std::abs(up - corner);
  const int from_up = std::abs(left - corner);
  const int from_corner = std::abs(left + up - 2 * corner);
  const int other = from_up <= from_corner ? up : corner;
  return from_left <= std::min(from_up, from_corner) ? left : other;
}

// Masks are mostly flat, so these two first try to settle eight bytes at once.
void undo_sub(const Byte* in, Byte* out, std::int64_t size, std::int64_t step) {
  std::int64_t i = 0;
  for (Byte left = 0; step == 1 && i + 8 <= size; i += 8) {
    if (load<Word>(in + i) == 0) {
      std::memset(out + i, left, 8);
    } else {
      for (std::int64_t j = i; j < i + 8; ++j) out[j] = left += in[j];
    }
  }
  for (; i < size; ++i) out[i] = in[i] + out[i - step];
}

// Once a pixel equals the one above, so do the next, for as long as their differences are zero.
void undo_paeth(const Byte* in, const Byte* up, Byte* out, std::int64_t size, std::int64_t step) {
  std::int64_t i = 0;
  for (Byte left = 0; step == 1 && i + 8 < size;) {
    if (left == up[i - 1]) {
      const auto differences = load<Word>(in + i);
      std::memcpy(out + i, up + i, 8);
      i += differences == 0 ? 8 : std::countr_zero(differences) / 8;
      left = up[i - 1];
      if (differences == 0) continue;
    }
    for (const std::int64_t stop = i + 2; i < stop; ++i)
      out[i] = left = in[i] + paeth(left, up[i], up[i - 1]);
  }
  while (i < size) {
    const std::int64_t stop = std::min(i + 8, size);
    if (stop == i + 8 && load<Word>(in + i) == 0 &&
        (load<Word>(out + i - 8) ^ load<Word>(up + i - 8)) >> (64 - 8 * step) == 0) {
      std::memcpy(out + i, up + i, 8);
      i = stop;
    }
    for (; i < stop; ++i) out[i] = in[i] + paeth(out[i - step], up[i], up[i - step]);
  }
}

bool unfilter(const Byte* line, const Byte* up, Byte* out, std::int64_t size, std::int64_t step) {
  const Byte* in = line + 1;
  switch (line[0]) {
    case 0:
      std::memcpy(out, in, size);
      return true;
    case 1:
      undo_sub(in, out, size, step);
      return true;
    case 2:
      for (std::int64_t i = 0; i < size; ++i) out[i] = in[i] + up[i];
      return true;
    case 3:
      for (std::int64_t i = 0; i < size; ++i) out[i] = in[i] + (out[i - step] + up[i]) / 2;
      return true;
    case 4:
      undo_paeth(in, up, out, size, step);
      return true;
    default:
      return false;
  }
}

}  // namespace

PngRows::PngRows(const InputFile& file, std::int64_t rows, std::int64_t row_bytes,
                 std::int64_t pixel_bytes)
    : file_(file),
      stream_(file),
      rows_(rows),
      row_bytes_(row_bytes),
      pixel_bytes_(pixel_bytes),
      batch_(std::clamp<std::int64_t>((1 << 18) / (row_bytes + 1), 1, rows)),
      state_(std::make_unique<inflate_state>()),
      filtered_(batch_ * (row_bytes + 1)),
      current_(lead + row_bytes) {}

void PngRows::restart() {
  constexpr std::int64_t signature = 8;
  stream_.seek(signature);
  chunk_left_ = 0;
  checksum_.reset();
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
  above_ = Buffer<Byte>(lead + row_bytes_);
}

// Hands the inflater more of the image data. Returns false at the file's last chunk.
bool PngRows::feed() {
  while (chunk_left_ == 0) {
    if (checksum_ && load<std::uint32_t>(stream_.take(4), true) != *checksum_) {
      file_.fail("the PNG data that ends at byte {} is corrupt: its checksum is wrong",
                 stream_.position());
    }
    checksum_.reset();
    const Byte* header = stream_.take(8);
    const std::int64_t length = load<std::uint32_t>(header, true);
    if (std::memcmp(header + 4, "IEND", 4) == 0) return false;
    if (std::memcmp(header + 4, "IDAT", 4) == 0) {
      checksum_ = crc32_gzip_refl(0, header + 4, 4);
      chunk_left_ = length;
    } else {
      stream_.seek(stream_.position() + length + 4);
    }
  }
  state_->avail_in = std::min<std::int64_t>(chunk_left_, 1 << 16);
  state_->next_in = stream_.take(state_->avail_in);
  checksum_ = crc32_gzip_refl(checksum_.value_or(0), state_->next_in, state_->avail_in);
  chunk_left_ -= state_->avail_in;
  return true;
}

// Returns how many bytes there were.
std::int64_t PngRows::inflate(Byte* out, std::int64_t count, std::int64_t row) {
  std::int64_t done = 0;
  while (done < count && state_->block_state != ISAL_BLOCK_FINISH) {
    state_->next_out = out + done;
    state_->avail_out = std::min<std::int64_t>(count - done, 1 << 30);
    if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) {
      file_.fail("the PNG data is corrupt, before byte {} and from row {} on", stream_.position(),
                 row);
    }
    done = state_->next_out - out;
    const bool hungry = state_->avail_out != 0 && state_->block_state != ISAL_BLOCK_FINISH;
    if (hungry && state_->avail_in == 0 && !feed())
      file_.fail("the PNG data is cut off at byte {}", stream_.position());
  }
  return done;
}

const Byte* PngRows::read(std::int64_t row) {
  row == 0 ? restart() : std::swap(current_, above_);
  const std::int64_t line = row_bytes_ + 1;
  if (row % batch_ == 0) {
    const std::int64_t wanted = std::min(batch_, rows_ - row) * line;
    const std::int64_t got = inflate(filtered_.data(), wanted, row);
    if (got < wanted) file_.fail("the PNG data ends in row {} of {}", row + got / line, rows_);
  }
  if (!unfilter(&filtered_[row % batch_ * line], &above_[lead], &current_[lead], row_bytes_,
                pixel_bytes_)) {
    file_.fail("the PNG data is corrupt in row {}", row);
  }
  if (row == rows_ - 1) {
    // Reads on to the last checksums.
    Byte extra = 0;
    inflate(&extra, 1, row);
    while (feed()) continue;
  }
  return &current_[lead];
}

}  // namespace bitgrid::io
