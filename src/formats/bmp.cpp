// BMP, of Windows and of OS/2. No library that systems package reads every header and palette.
#include <bit>

#include "formats/format.hpp"
#include "formats/samples.hpp"
#include "grid/arrays.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

// The bits under the mask, repeated or cut to fill a byte.
std::uint8_t field_as_byte(std::uint32_t pixel, std::uint32_t mask) {
  if (mask == 0) return 0;
  const int bits = std::popcount(mask);
  std::uint32_t value = (pixel & mask) << std::countl_zero(mask);
  for (int filled = bits; filled < 8; filled *= 2) value |= value >> filled;
  return value >> 24;
}

class Bmp {
 public:
  Bmp(const InputFile& file, const ReadOptions& options)
      : file_(file), stream_(file), header_size_(field<std::uint32_t>(14)) {
    const bool os2 = header_size_ == 12;
    const std::int64_t height = os2 ? field<std::uint16_t>(20) : field<std::int32_t>(22);
    top_down_ = height < 0;
    layout_ = {.format = "BMP",
               .rows = std::abs(height),
               .cols = os2 ? field<std::uint16_t>(18) : field<std::int32_t>(18)};
    bits_ = field<std::uint16_t>(os2 ? 24 : 28);
    if (header_size_ >= 20) coding_ = field<std::uint32_t>(30);
    check_cells(file, layout_.rows, layout_.cols, options);
    if (header_size_ < 12 || layout_.rows * layout_.cols == 0 || !is_known())
      file.fail("a BMP of {} bits a cell in coding {} is not read", bits_, coding_);
    bits_ <= 8 ? read_palette(os2 ? 3 : 4) : read_masks();
  }

  RasterPtr decode() {
    const std::int64_t start = field<std::uint32_t>(10);
    const std::int64_t line = 4 * divide_up(layout_.cols * bits_, 32);
    // With runs, two bytes can end a row.
    file_.expect_bytes(static_cast<double>(start + layout_.rows * (has_runs() ? 2 : line)),
                       layout_.rows, layout_.cols);
    auto picture = std::make_unique<StoredRaster>(layout_);
    stream_.seek(start);
    if (has_runs()) {
      read_runs(*picture);
    } else {
      for (std::int64_t r = 0; r < layout_.rows; ++r)
        unpack(stream_.take(line), layout_.cols, row_of(*picture, r));
    }
    // Some programs give a mask for alpha, and leave its bits unused.
    for (std::size_t i = 3; layout_.alpha >= 0 && any_alpha_ == 0 && i < picture->bytes.size();
         i += 4)
      picture->bytes[i] = 255;
    return picture;
  }

 private:
  enum Coding { plain, runs_of_8, runs_of_4, fields, fields_with_alpha = 6 };

  template <class T>
  T field(std::int64_t offset) {
    stream_.seek(offset);
    return load<T>(stream_.take(sizeof(T)));
  }

  [[nodiscard]] bool has_runs() const { return coding_ == runs_of_8 || coding_ == runs_of_4; }

  [[nodiscard]] bool is_known() const {
    if (has_runs()) return bits_ == (coding_ == runs_of_8 ? 8 : 4);
    if (coding_ == fields || coding_ == fields_with_alpha) return bits_ == 16 || bits_ == 32;
    return coding_ == plain &&
           (bits_ == 24 || (bits_ <= 32 && std::has_single_bit(static_cast<unsigned>(bits_))));
  }

  void read_palette(std::int64_t entry_size) {
    const std::int64_t start = 14 + header_size_;
    const std::int64_t count =
        std::min<std::int64_t>((field<std::uint32_t>(10) - start) / entry_size, 1 << bits_);
    if (count < 1) file_.fail("the BMP has no palette");
    layout_.colours = Colours::palette;
    stream_.seek(start);
    for (std::int64_t i = 0; i < count; ++i) {
      const std::uint8_t* entry = stream_.take(entry_size);
      layout_.palette.push_back({entry[2], entry[1], entry[0], 255});
    }
  }

  void read_masks() {
    masks_ = {0xFF0000, 0xFF00, 0xFF, 0};
    if (bits_ == 16) masks_ = {0x7C00, 0x3E0, 0x1F, 0};
    for (int i = 0; i < 3 && coding_ != plain; ++i) masks_[i] = field<std::uint32_t>(54 + 4 * i);
    const bool gives_alpha =
        (header_size_ >= 56 && header_size_ != 64) || coding_ == fields_with_alpha;
    if (gives_alpha && bits_ != 24) masks_[3] = field<std::uint32_t>(66);
    layout_.colours = Colours::rgb;
    layout_.channels = 3;
    if (masks_[3] != 0) layout_.alpha = layout_.channels++;
  }

  [[nodiscard]] std::uint8_t* row_of(StoredRaster& picture, std::int64_t stored) const {
    return &picture.bytes[(top_down_ ? stored : layout_.rows - 1 - stored) * layout_.row_bytes()];
  }

  void unpack(const std::uint8_t* in, std::int64_t count, std::uint8_t* out) {
    if (bits_ == 8) {
      std::copy_n(in, count, out);
    } else if (bits_ < 8) {
      widen_samples(in, bits_, count, ValueType::uint8, out);
    } else if (bits_ == 24) {
      std::copy_n(in, 3 * count, out);
      swap_each(out, count, 3);
    } else {
      for (std::int64_t c = 0; c < count; ++c, in += bits_ / 8) {
        const std::uint32_t pixel = bits_ == 16 ? load<std::uint16_t>(in) : load<std::uint32_t>(in);
        any_alpha_ |= pixel & masks_[3];
        for (int i = 0; i < layout_.channels; ++i) *out++ = field_as_byte(pixel, masks_[i]);
      }
    }
  }

  // A pair of bytes is a count and what to repeat. After a count of 0, the second byte ends the row
  // (0) or the picture (1), skips cells (2), or is the number of plain cells that follow.
  void read_runs(StoredRaster& picture) {
    std::array<std::uint8_t, 256> same{};
    for (Cell at; at.row < layout_.rows;) {
      const auto [count, code] = load<std::array<std::uint8_t, 2>>(stream_.take(2));
      if (count == 0 && code == 1) return;
      if (count == 0 && code == 0) {
        at = {at.row + 1, 0};
      } else if (count == 0 && code == 2) {
        const std::uint8_t* skip = stream_.take(2);
        at = {at.row + skip[1], at.col + skip[0]};
      } else {
        const std::int64_t cells = count == 0 ? code : count;
        std::fill_n(same.begin(), count, code);
        const std::uint8_t* in =
            count == 0 ? stream_.take(2 * divide_up(cells * bits_, 16)) : same.data();
        if (at.col < layout_.cols)
          unpack(in, std::min(cells, layout_.cols - at.col), row_of(picture, at.row) + at.col);
        at.col += cells;
      }
    }
  }

  const InputFile& file_;
  ByteStream stream_;
  std::int64_t header_size_;
  Layout layout_;
  int bits_ = 0;
  std::uint32_t coding_ = plain;
  bool top_down_ = false;
  std::array<std::uint32_t, 4> masks_{};  // Red, green, blue and alpha.
  std::uint32_t any_alpha_ = 0;
};

RasterPtr open_bmp(const File& file, const ReadOptions& options) {
  return Bmp(*file, options).decode();
}

}  // namespace

Format bmp_format() {
  const auto is_bmp = [](std::string_view head) {
    return head.starts_with("BM") && head.find('\0') != std::string_view::npos;
  };
  return {.name = "BMP",
          .extensions = {".bmp"},
          .recognises = is_bmp,
          .open = open_bmp,
          .has_sidecars = true};
}

}  // namespace bitgrid::io
