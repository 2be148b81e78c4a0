// The rows of a TIFF page as it stores them, from strips or tiles that are decoded on all threads.
#pragma once

#include "bitgrid/detail/work.hpp"
#include "formats/tiff/deflate.hpp"

namespace bitgrid::io {

class TiffRows {
 public:
  /// `blank` is one stored sample, for the blocks that a sparse file leaves out. The cells lie
  /// `shift` bytes after those of the directory; then they must not be compressed.
  TiffRows(const InputFile& file, std::uint64_t directory, std::int64_t shift, int threads,
           std::vector<std::uint8_t> blank);

  /// In TIFF's own sense, which is not depth: one, unless each channel is stored apart.
  [[nodiscard]] int planes() const { return planes_; }

  /// How many blocks a sparse file leaves out.
  [[nodiscard]] std::int64_t absent_blocks() const { return absent_blocks_; }

  /// Good until another row is read. The planes of a row are asked for in order.
  const std::uint8_t* read(std::int64_t row, int plane);

 private:
  struct Decoder {
    std::unique_ptr<TiffHandle> tiff;
    std::unique_ptr<DeflatedBlocks> deflated;  // Null if libtiff decodes.
    Buffer<std::uint8_t> tile;
  };

  Decoder& decoder(int index);
  [[nodiscard]] std::unique_ptr<TiffHandle> open_page() const;
  void fill_blank(std::uint8_t* out, std::int64_t size) const;
  void check_blocks();
  void decode_band(std::int64_t top);
  void decode_block(Decoder& decoder, Cell corner, int plane);
  void decode_line(Decoder& decoder, std::int64_t row, int plane, std::uint8_t* out) const;

  const InputFile& file_;
  std::uint64_t directory_;
  std::int64_t shift_;
  Work work_;
  std::vector<std::uint8_t> blank_;
  std::vector<Decoder> decoders_;
  bool tiled_ = false, by_lines_ = false;
  int planes_ = 1;
  std::int64_t rows_ = 0, cols_ = 0, cell_bits_ = 0, row_bytes_ = 0;
  std::int64_t block_rows_ = 0, block_cols_ = 0, band_rows_ = 0;
  std::int64_t padded_rows_ = 0;  // A block may have as many, even where the page ends sooner.
  std::int64_t absent_blocks_ = 0;
  std::int64_t band_top_ = -1;
  Buffer<std::uint8_t> band_;
};

}  // namespace bitgrid::io
