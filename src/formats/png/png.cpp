#include <spng.h>

#include "formats/format.hpp"
#include "formats/png/rows.hpp"
#include "formats/samples.hpp"
#include "grid/arrays.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Context new_context(int flags) {
  Context context(spng_ctx_new(flags), spng_ctx_free);
  if (!context) throw std::bad_alloc();
  return context;
}

class Png : public Raster {
 public:
  Png(File file, const ReadOptions& options) : file_(std::move(file)) {
    constexpr double best_deflate = 1032;
    constexpr std::size_t largest_chunk = 64 << 20;
    spng_set_png_stream(context_.get(), pull, this);
    spng_set_chunk_limits(context_.get(), largest_chunk, largest_chunk);

    check(spng_get_ihdr(context_.get(), &header_));
    check_cells(*file_, header_.height, header_.width, options);
    describe();
    if (spng_exif exif{}; spng_get_exif(context_.get(), &exif) == 0)
      layout.orientation = exif_orientation({exif.data, exif.length});
    if (animated_) layout.notes.emplace_back("it is animated; only its still image is read");
    stored_bytes_ = divide_up(layout.cols * layout.channels * header_.bit_depth, 8);
    file_->expect_bytes(static_cast<double>(stored_bytes_) * header_.height / best_deflate,
                        layout.rows, layout.cols);
    if (header_.interlace_method == 0) {
      rows_ = std::make_unique<PngRows>(
          *file_, layout.rows, stored_bytes_,
          divide_up(layout.channels * std::int64_t{header_.bit_depth}, 8));
    } else {
      whole_ = Buffer<std::uint8_t>(stored_bytes_ * layout.rows);
      check(spng_decode_image(context_.get(), whole_.data(), whole_.size(), SPNG_FMT_RAW, 0));
    }
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    const std::uint8_t* stored = rows_ ? rows_->read(row) : &whole_[row * stored_bytes_];
    if (layout.packed || header_.bit_depth == 8) return stored;
    samples_.resize(layout.row_bytes());
    if (header_.bit_depth == 16) {
      std::copy_n(stored, stored_bytes_, samples_.data());
      swap_each(samples_.data(), stored_bytes_ / 2, 2);
    } else {
      widen_samples(stored, header_.bit_depth, layout.cols, layout.type, samples_.data());
    }
    return samples_.data();
  }

 private:
  static int pull(spng_ctx* /*context*/, void* self, void* out, std::size_t size) noexcept try {
    Png& png = *static_cast<Png*>(self);
    if (png.position_ == png.next_chunk_) png.skip_needless_chunks();
    png.file_->read(png.position_, out, static_cast<std::int64_t>(size));
    png.position_ += static_cast<std::int64_t>(size);
    return 0;
  } catch (const std::exception&) {
    return SPNG_IO_EOF;
  }

  // libspng would keep every text and profile, and refuses a file that has over a thousand.
  void skip_needless_chunks() {
    for (bool needed = false; !needed;) {
      position_ = next_chunk_;
      std::array<char, 8> header{};
      file_->read(position_, header.data(), header.size());
      next_chunk_ += 12 + std::int64_t{load<std::uint32_t>(header.data(), true)};
      const std::string_view type(&header[4], 4);
      animated_ = animated_ || type == "acTL";
      needed = type[0] < 'a' || type == "tRNS" || type == "eXIf";
    }
  }

  void check(int status) const {
    if (status == SPNG_EMEM) throw std::bad_alloc();
    if (status == SPNG_IO_EOF) file_->fail_cut_off();
    if (status != 0)
      file_->fail("the PNG is corrupt before byte {}: {}", position_, spng_strerror(status));
  }

  void describe() {
    const bool indexed = header_.color_type == SPNG_COLOR_TYPE_INDEXED;
    const bool rgb = !indexed && (header_.color_type & 2) != 0;
    layout = {.format = "PNG",
              .rows = header_.height,
              .cols = header_.width,
              .type = header_.bit_depth == 16 ? ValueType::uint16 : ValueType::uint8,
              .packed = header_.bit_depth == 1,
              .channels = rgb ? 3 : 1,
              .colours = indexed ? Colours::palette : (rgb ? Colours::rgb : Colours::grey),
              .white = static_cast<double>(low_bits(header_.bit_depth))};
    if ((header_.color_type & 4) != 0) layout.alpha = layout.channels++;
    spng_trns clear{};
    const int status = spng_get_trns(context_.get(), &clear);
    if (status != SPNG_ECHUNKAVAIL) check(status);
    if (status == 0 && rgb)
      layout.transparent = {1.0 * clear.red, 1.0 * clear.green, 1.0 * clear.blue};
    if (status == 0 && !rgb && !indexed) layout.transparent = {1.0 * clear.gray};
    if (!indexed) return;
    spng_plte palette{};
    check(spng_get_plte(context_.get(), &palette));
    for (std::uint32_t i = 0; i < palette.n_entries; ++i) {
      const spng_plte_entry& entry = palette.entries[i];
      const std::uint8_t alpha = i < clear.n_type3_entries ? clear.type3_alpha[i] : 255;
      layout.palette.push_back({entry.red, entry.green, entry.blue, alpha});
    }
  }

  File file_;
  Context context_ = new_context(0);
  std::int64_t position_ = 0;
  std::int64_t next_chunk_ = 33;  // After the signature and the header.
  bool animated_ = false;
  spng_ihdr header_{};
  std::int64_t stored_bytes_ = 0;
  std::unique_ptr<PngRows> rows_;
  Buffer<std::uint8_t> whole_;
  std::vector<std::uint8_t> samples_;
};

class PngSink : public Sink {
 public:
  PngSink(std::function<void(std::string_view)> put, const Layout& layout)
      : put_(std::move(put)), row_bytes_(layout.row_bytes()) {
    if (std::max(layout.rows, layout.cols) > INT32_MAX || std::min(layout.rows, layout.cols) == 0) {
      throw InvalidArgument(fmt::format("PNG cannot hold {} rows and {} columns; use .npy",
                                        layout.rows, layout.cols));
    }
    spng_ihdr header{static_cast<std::uint32_t>(layout.cols),
                     static_cast<std::uint32_t>(layout.rows), 8, SPNG_COLOR_TYPE_GRAYSCALE};
    if (layout.packed) header.bit_depth = 1;
    if (layout.type == ValueType::uint16) header.bit_depth = 16;
    if (layout.colours == Colours::rgb)
      header.color_type =
          layout.alpha < 0 ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    if (!layout.palette.empty()) header.color_type = SPNG_COLOR_TYPE_INDEXED;
    spng_set_png_stream(context_.get(), push, this);
    check(spng_set_ihdr(context_.get(), &header));
    if (!layout.palette.empty()) set_palette(layout);
    spng_set_option(context_.get(), SPNG_IMG_COMPRESSION_LEVEL,
                    layout.colours == Colours::rgb ? 6 : 2);
    spng_set_option(context_.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    check(spng_encode_image(context_.get(), nullptr, 0, SPNG_FMT_PNG,
                            SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
  }

  void write_row(const std::uint8_t* row) override {
    check(spng_encode_row(context_.get(), row, row_bytes_));
  }

 private:
  void set_palette(const Layout& layout) {
    spng_plte palette{.n_entries = layout.packed ? 2U : 256U};
    spng_trns opacities{};
    for (std::uint32_t i = 0; i < palette.n_entries; ++i) {
      const auto [red, green, blue, alpha] = colour_at(layout, i);
      palette.entries[i] = {red, green, blue};
      opacities.type3_alpha[i] = alpha;
      if (alpha != UINT8_MAX) opacities.n_type3_entries = i + 1;
    }
    check(spng_set_plte(context_.get(), &palette));
    if (opacities.n_type3_entries > 0) check(spng_set_trns(context_.get(), &opacities));
  }

  static int push(spng_ctx* /*context*/, void* self, void* bytes, std::size_t size) noexcept try {
    static_cast<PngSink*>(self)->put_({static_cast<char*>(bytes), size});
    return 0;
  } catch (const std::exception&) {
    static_cast<PngSink*>(self)->failure_ = std::current_exception();
    return SPNG_IO_ERROR;
  }

  void check(int status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status != 0 && status != SPNG_EOI)
      throw Error(fmt::format("cannot make the PNG: {}", spng_strerror(status)));
  }

  std::function<void(std::string_view)> put_;
  std::int64_t row_bytes_;
  Context context_ = new_context(SPNG_CTX_ENCODER);
  std::exception_ptr failure_;
};

RasterPtr open_png(const File& file, const ReadOptions& options) {
  return std::make_unique<Png>(file, options);
}

}  // namespace

SinkPtr png_sink(std::function<void(std::string_view)> put, const Layout& layout) {
  return std::make_unique<PngSink>(std::move(put), layout);
}

Format png_format() {
  const auto write = [](OutputFile& file, const Layout& layout) {
    return png_sink([&file](std::string_view bytes) { file.write(bytes); }, layout);
  };
  return {.name = "PNG",
          .extensions = {".png"},
          .recognises = [](std::string_view head) { return head.starts_with("\x89PNG"); },
          .open = open_png,
          .has_sidecars = true,
          .writer = {.open = write,
                     .packs_masks = true,
                     .label_types = {ValueType::uint16},
                     .takes_classes = true,
                     .takes_colours = true}};
}

}  // namespace bitgrid::io
