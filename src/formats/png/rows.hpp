// The rows of a PNG that is not interlaced. libspng could give them, but inflating and unfiltering
// are most of the time it takes to read a mask, and it cannot be made to use ISA-L. With its
// spng_decode_row in place of this file, the whole of `bitgrid blobs --threads 1` took 1.8 times as
// long in the median, and from 1.1 to 3.3, on seven real pictures tiled to 4096 × 4096 (libspng
// 0.7.3 and zlib 1.2.13). The gain is least on pictures of one bit a cell.
#pragma once

#include <optional>

#include <isa-l/igzip_lib.h>

#include "bitgrid/buffer.hpp"
#include "bitgrid/detail/input_file.hpp"

namespace bitgrid::io {

class PngRows {
 public:
  PngRows(const InputFile& file, std::int64_t rows, std::int64_t row_bytes,
          std::int64_t pixel_bytes);

  /// Unfiltered, and good until the next call. Row 0 starts again.
  const std::uint8_t* read(std::int64_t row);

 private:
  void restart();
  bool feed();
  std::int64_t inflate(std::uint8_t* out, std::int64_t count, std::int64_t row);

  const InputFile& file_;
  ByteStream stream_;
  std::int64_t rows_, row_bytes_, pixel_bytes_, batch_;
  std::unique_ptr<inflate_state> state_;
  std::int64_t chunk_left_ = 0;
  std::optional<std::uint32_t> checksum_;  // Of the chunk so far.
  Buffer<std::uint8_t> filtered_, current_, above_;
};

}  // namespace bitgrid::io
