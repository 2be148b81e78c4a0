#include <csetjmp>
#include <cstdio>

// jpeglib.h needs <cstdio>, and jerror.h needs jpeglib.h.
#include <jpeglib.h>

#include <jerror.h>

#include "formats/format.hpp"

namespace bitgrid::io {
namespace {

class Decoder {
 public:
  explicit Decoder(const InputFile& file) : file_(file), bytes_(file.head(file.size())) {
    info_.err = jpeg_std_error(&errors_);
    info_.client_data = this;
    errors_.error_exit = leave;
    errors_.emit_message = warn;
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { jpeg_destroy_decompress(&info_); }

  RasterPtr decode(const ReadOptions& options) {
    guarded([&] {
      jpeg_create_decompress(&info_);
      jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
      jpeg_save_markers(&info_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_read_header(&info_, TRUE);
    });
    const bool grey = info_.num_components == 1;
    const Layout layout{.format = "JPEG",
                        .rows = info_.image_height,
                        .cols = info_.image_width,
                        .channels = grey ? 1 : 3,
                        .colours = grey ? Colours::grey : Colours::rgb,
                        .orientation = orientation(),
                        .is_lossy = true};
    check_cells(file_, layout.rows, layout.cols, options);
    // Each block of 64 cells takes at least a bit.
    file_.expect_bytes(static_cast<double>(layout.rows * layout.cols) / 512, layout.rows,
                       layout.cols);

    auto picture = std::make_unique<StoredRaster>(layout);
    guarded([&] { jpeg_start_decompress(&info_); });
    if (info_.output_components == 2 || info_.output_components > 4)
      file_.fail("its colours are not grey, RGB or CMYK");
    std::vector<JSAMPLE> inks(4 * layout.cols);
    for (std::int64_t r = 0; r < layout.rows; ++r) {
      std::uint8_t* out = &picture->bytes[r * layout.row_bytes()];
      JSAMPROW row = info_.output_components == 4 ? inks.data() : out;
      guarded([&] { jpeg_read_scanlines(&info_, &row, 1); });
      if (row != out) from_inks(inks, out);
    }
    return picture;
  }

 private:
  // libjpeg leaves by longjmp, so `step` must hold nothing with a destructor.
  template <class Step>
  void guarded(Step&& step) {
    if (setjmp(way_out_) == 0) return step();
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (errors_.msg_code == JWRN_JPEG_EOF) file_.fail_cut_off();
    std::array<char, JMSG_LENGTH_MAX> cause{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), cause.data());
    file_.fail("the JPEG cannot be read from row {} on: {}", info_.output_scanline, cause.data());
  }

  static void leave(j_common_ptr info) {
    std::longjmp(static_cast<Decoder*>(info->client_data)->way_out_, 1);
  }

  // After most warnings, libjpeg would make up the missing cells.
  static void warn(j_common_ptr info, int level) {
    const int code = info->err->msg_code;
    const bool harmless = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                          code == JWRN_NOT_SEQUENTIAL || code == JWRN_EXTRANEOUS_DATA;
    if (level < 0 && !harmless) leave(info);
  }

  [[nodiscard]] int orientation() const {
    for (jpeg_saved_marker_ptr marker = info_.marker_list; marker != nullptr;
         marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.size() > 6 && data.starts_with("Exif")) return exif_orientation(data.substr(6));
    }
    return 1;
  }

  // Adobe's files store how little ink there is.
  void from_inks(const std::vector<JSAMPLE>& inks, std::uint8_t* out) const {
    const int flip = info_.saw_Adobe_marker != 0 ? 0 : 255;
    for (std::size_t i = 0; i < inks.size(); i += 4) {
      for (std::size_t c = 0; c < 3; ++c)
        *out++ = ((inks[i + c] ^ flip) * (inks[i + 3] ^ flip) + 127) / 255;
    }
  }

  const InputFile& file_;
  std::string bytes_;
  jpeg_decompress_struct info_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf way_out_{};
};

RasterPtr open_jpeg(const File& file, const ReadOptions& options) {
  return Decoder(*file).decode(options);
}

}  // namespace

Format jpeg_format() {
  return {.name = "JPEG",
          .extensions = {".jpg", ".jpeg"},
          .recognises = [](std::string_view head) { return head.starts_with("\xFF\xD8\xFF"); },
          .open = open_jpeg,
          .has_sidecars = true};
}

}  // namespace bitgrid::io
