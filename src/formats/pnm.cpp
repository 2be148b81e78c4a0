#include "formats/format.hpp"
#include "formats/samples.hpp"
#include "grid/arrays.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

class Pnm : public Raster {
 public:
  Pnm(File file, const ReadOptions& options) : file_(std::move(file)), stream_(*file_) {
    // Binary pictures may follow each other, as pages.
    std::vector<std::int64_t> pages{0};
    for (read_header(options); !plain_; read_header(options)) {
      stream_.seek(first_row_ + layout.rows * layout.row_bytes());
      if (skip_space() != 'P') break;
      pages.push_back(stream_.position());
    }
    stream_.seek(pages[page_of(*file_, std::ssize(pages), options)]);
    read_header(options);
    layout.pages = std::ssize(pages);
    samples_.resize(layout.row_bytes());
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    if (row == 0) stream_.seek(first_row_);
    if (plain_) return read_plain_row(row);
    const std::uint8_t* stored = stream_.take(layout.row_bytes());
    if (layout.type == ValueType::uint8) return stored;
    std::copy_n(stored, samples_.size(), samples_.data());
    swap_each(samples_.data(), std::ssize(samples_) / 2, 2);
    return samples_.data();
  }

 private:
  static bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
  static bool is_digit(int c) { return c >= '0' && c <= '9'; }

  void skip_comment() {
    for (int c = 0; (c = stream_.peek()) >= 0 && c != '\n' && c != '\r';) stream_.skip();
  }

  int skip_space() {
    while (is_space(stream_.peek()) || stream_.peek() == '#')
      stream_.peek() == '#' ? skip_comment() : stream_.skip();
    return stream_.peek();
  }

  std::int64_t number(std::string_view what, bool one_digit = false) {
    if (skip_space() < 0)
      file_->fail("the file is cut off at byte {}, where {} is due", file_->size(), what);
    if (!is_digit(stream_.peek()))
      file_->fail("byte {} is not a digit, but {} is due there", stream_.position(), what);
    std::int64_t value = 0;
    do {
      value = 10 * value + stream_.peek() - '0';
      if (value > Grid::max_side)
        file_->fail("{} at byte {} is too large", what, stream_.position());
      stream_.skip();
    } while (!one_digit && is_digit(stream_.peek()));
    return value;
  }

  void read_header(const ReadOptions& options) {
    const int kind = stream_.take(2)[1] - '1';
    if (kind < 0 || kind > 5)
      file_->fail("what follows the picture at byte {} is not PNM", stream_.position() - 2);
    plain_ = kind < 3;
    layout = {.format = "PNM",
              .packed = kind % 3 == 0,
              .channels = kind % 3 == 2 ? 3 : 1,
              .colours = std::array{Colours::min_is_white, Colours::grey, Colours::rgb}[kind % 3]};
    layout.cols = number("the width");
    layout.rows = number("the height");
    check_cells(*file_, layout.rows, layout.cols, options);
    if (layout.rows * layout.cols == 0)
      file_->fail("its header gives {} rows and {} columns", layout.rows, layout.cols);
    layout.white = layout.packed ? 1 : static_cast<double>(number("the maximum value"));
    if (layout.white < 1 || layout.white > UINT16_MAX)
      file_->fail("its maximum value, {}, is not from 1 to 65535", layout.white);
    if (layout.white > UINT8_MAX) layout.type = ValueType::uint16;
    if (stream_.peek() == '#') skip_comment();
    const int last = *stream_.take(1);
    if (!is_space(last))
      file_->fail("byte {} is not the white space that ends a header", stream_.position() - 1);
    const std::int64_t least =
        layout.rows * (plain_ ? layout.cols * layout.channels : layout.row_bytes());
    // Some Windows programs end the header with two bytes.
    if (last == '\r' && stream_.peek() == '\n' && stream_.position() + least + 1 == file_->size())
      stream_.skip();
    first_row_ = stream_.position();
    file_->expect_bytes(static_cast<double>(first_row_ + least), layout.rows, layout.cols);
  }

  const std::uint8_t* read_plain_row(std::int64_t row) {
    std::ranges::fill(samples_, 0);
    const std::int64_t size = size_of(layout.type);
    for (std::int64_t i = 0; i < layout.cols * layout.channels; ++i) {
      const std::int64_t value = number("a sample", layout.packed);
      if (static_cast<double>(value) > layout.white) {
        file_->fail("row {} holds {}, which is above the maximum value, {}", row, value,
                    layout.white);
      }
      if (layout.packed) {
        samples_[i / 8] |= value << (7 - i % 8);
      } else {
        std::memcpy(&samples_[i * size], &value, size);
      }
    }
    if (row == layout.rows - 1 && is_digit(skip_space())) {
      file_->fail("there are more samples, from byte {}, than its header gives",
                  stream_.position());
    }
    return samples_.data();
  }

  File file_;
  ByteStream stream_;
  bool plain_ = false;
  std::int64_t first_row_ = 0;
  std::vector<std::uint8_t> samples_;
};

class PbmSink : public Sink {
 public:
  PbmSink(OutputFile& file, const Layout& layout) : file_(file), line_(layout.row_bytes(), '\0') {
    file_.write(fmt::format("P4\n{} {}\n", layout.cols, layout.rows));
  }

  // In this format a set bit is black.
  void write_row(const std::uint8_t* row) override {
    std::transform(row, row + line_.size(), line_.begin(), std::bit_not<>());
    file_.write(line_);
  }

 private:
  OutputFile& file_;
  std::string line_;
};

bool is_pnm(std::string_view head) {
  if (head.size() < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6') return false;
  const std::size_t next = head.find_first_not_of(" \t\r\n", 2);
  return next == std::string_view::npos || head[next] == '#' ||
         (next > 2 && (head[next] == '-' || (head[next] >= '0' && head[next] <= '9')));
}

RasterPtr open_pnm(const File& file, const ReadOptions& options) {
  return std::make_unique<Pnm>(file, options);
}

}  // namespace

Format pnm_format() {
  return {.name = "PNM",
          .extensions = {".pbm", ".pgm", ".ppm", ".pnm"},
          .recognises = is_pnm,
          .open = open_pnm,
          .has_sidecars = true,
          .writer = {.open = make_sink<PbmSink>, .packs_masks = true}};
}

}  // namespace bitgrid::io
