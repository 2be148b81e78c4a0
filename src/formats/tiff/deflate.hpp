// The strips and tiles of a TIFF with Deflate. libtiff stops when its buffer is full, and so takes
// damaged data that has grown longer for good. Here each block is read to its checksum: by
// libdeflate, which is the faster, or piece by piece by ISA-L.
#pragma once

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include "formats/tiff/handle.hpp"

namespace bitgrid::io {

class DeflatedBlocks {
 public:
  /// `step` is the number of samples that a cell has in one block.
  DeflatedBlocks(const InputFile& file, const TiffHandle& tiff, int step, std::int64_t line_bytes);

  /// A block's rows, as libtiff would give them, of the `padded_rows` that it may hold. This and
  /// the calls below return false on damage.
  [[nodiscard]] bool read_block(std::uint32_t block, std::uint8_t* out, std::int64_t rows,
                                std::int64_t padded_rows);

  void start(std::uint32_t block);
  [[nodiscard]] bool read(std::uint8_t* out, std::int64_t rows);

  /// Passes over up to `most_rows` rows of padding, and compares the checksum.
  [[nodiscard]] bool finish(std::int64_t most_rows);

 private:
  std::int64_t inflate(std::uint8_t* out, std::int64_t count);
  void load_stored(std::int64_t most);
  void undo_coding(std::uint8_t* out, std::int64_t bytes);
  void undo_differences(std::uint8_t* line) const;
  void undo_byte_planes(std::uint8_t* line);

  const InputFile& file_;
  const TiffHandle& tiff_;
  int step_, bits_, predictor_;
  std::int64_t line_bytes_;
  std::int64_t offset_ = 0, stop_ = 0;
  std::unique_ptr<inflate_state> state_ = std::make_unique<inflate_state>();
  std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> whole_{
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
  std::vector<std::uint8_t> stored_, spare_;
};

}  // namespace bitgrid::io
