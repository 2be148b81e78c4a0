// giflib gives each frame's indices. Later frames are painted over earlier ones, so only the first
// page has a palette.
#include <gif_lib.h>

#include "formats/format.hpp"

namespace bitgrid::io {
namespace {

// Goes through the frames once.
class GifFrames {
 public:
  explicit GifFrames(const InputFile& file) : file_(file), stream_(file) {
    int code = 0;
    gif_.reset(DGifOpen(this, pull, &code));
    if (!gif_) fail(code);
  }

  [[nodiscard]] const GifFileType& screen() const { return *gif_; }
  [[nodiscard]] const GraphicsControlBlock& control() const { return control_; }

  // Moves to the next frame, whose cells must then be skipped or visited.
  bool next() {
    control_ = {.TransparentColor = NO_TRANSPARENT_COLOR};
    // Many files lack their last byte.
    for (GifRecordType type{}; stream_.peek() >= 0;) {
      check(DGifGetRecordType(gif_.get(), &type));
      if (type == TERMINATE_RECORD_TYPE) break;
      if (type == IMAGE_DESC_RECORD_TYPE) {
        check(DGifGetImageHeader(gif_.get()));
        return true;
      }
      int code = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(gif_.get(), &code, &block));
      if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
        DGifExtensionToGCB(block[0], block + 1, &control_);
      while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
    }
    return false;
  }

  void skip() {
    GifByteType* block = nullptr;
    do check(DGifGetCodeNext(gif_.get(), &block));
    while (block != nullptr);
  }

  [[nodiscard]] std::vector<Rgba> palette() const {
    const ColorMapObject* map =
        gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    std::vector<Rgba> colours(256, {0, 0, 0, 255});
    // Without a palette, the format leaves the colours to the reader.
    for (int i = 0; map == nullptr && i < 256; ++i) std::fill_n(colours[i].begin(), 3, i);
    for (int i = 0; map != nullptr && i < map->ColorCount; ++i)
      colours[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
    if (control_.TransparentColor >= 0) colours[control_.TransparentColor][3] = 0;
    return colours;
  }

  // The index of what lies behind this frame.
  [[nodiscard]] std::uint8_t ground() const {
    return control_.TransparentColor >= 0 ? control_.TransparentColor : gif_->SBackGroundColor;
  }

  // Calls visit(place on the screen, index) for each cell of the frame.
  template <class Visit>
  void for_each_index(Visit&& visit) {
    using Passes = std::vector<std::pair<int, int>>;  // The first row and the step.
    const GifImageDesc& frame = gif_->Image;
    if (frame.Width * std::int64_t{frame.Height} == 0) return skip();
    const int shown = std::min(frame.Width, gif_->SWidth - frame.Left);
    std::vector<GifPixelType> line(frame.Width);
    for (const auto& [first, step] :
         frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (std::int64_t r = first; r < frame.Height; r += step) {
        check(DGifGetLine(gif_.get(), line.data(), frame.Width));
        for (int c = 0; c < shown && frame.Top + r < gif_->SHeight; ++c)
          visit((frame.Top + r) * gif_->SWidth + frame.Left + c, line[c]);
      }
    }
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static int pull(GifFileType* gif, GifByteType* out, int size) noexcept try {
    std::copy_n(static_cast<GifFrames*>(gif->UserData)->stream_.take(size), size, out);
    return size;
  } catch (const std::exception&) {
    static_cast<GifFrames*>(gif->UserData)->cut_off_ = true;
    return 0;
  }

  [[noreturn]] void fail(int code) const {
    if (cut_off_) file_.fail_cut_off();
    const char* cause = GifErrorString(code);
    file_.fail("the GIF is corrupt before byte {}: {}", stream_.position(),
               cause != nullptr ? cause : "its cause is unknown");
  }

  void check(int status) const {
    if (status == GIF_ERROR) fail(gif_->Error);
  }

  const InputFile& file_;
  ByteStream stream_;
  bool cut_off_ = false;
  std::unique_ptr<GifFileType, Close> gif_;
  GraphicsControlBlock control_{};
};

RasterPtr first_frame(GifFrames& frames, Layout layout) {
  frames.next();
  layout.colours = Colours::palette;
  layout.palette = frames.palette();
  auto picture = std::make_unique<StoredRaster>(layout);
  std::ranges::fill(picture->bytes, frames.ground());
  frames.for_each_index([&](std::int64_t at, std::uint8_t index) { picture->bytes[at] = index; });
  return picture;
}

RasterPtr later_frame(GifFrames& frames, Layout layout, std::int64_t page) {
  layout.colours = Colours::rgb;
  layout.channels = 4;
  layout.alpha = 3;
  auto picture = std::make_unique<StoredRaster>(layout);
  const std::span screen(reinterpret_cast<Rgba*>(picture->bytes.data()), picture->bytes.size() / 4);
  for (std::int64_t i = 0; i <= page && frames.next(); ++i) {
    const std::vector<Rgba> palette = frames.palette();
    if (i == 0) std::ranges::fill(screen, palette[frames.ground()]);
    // A frame says what it leaves behind: itself, the ground, or what was there before it.
    const int disposal = i == page ? DISPOSE_DO_NOT : frames.control().DisposalMode;
    frames.for_each_index([&](std::int64_t at, std::uint8_t index) {
      if (disposal == DISPOSE_BACKGROUND) {
        screen[at] = palette[frames.ground()];
      } else if (palette[index][3] != 0 && (disposal != DISPOSE_PREVIOUS || i == 0)) {
        screen[at] = palette[index];
      }
    });
  }
  return picture;
}

RasterPtr open_gif(const File& file, const ReadOptions& options) {
  constexpr double best_lzw = 4096;
  GifFrames frames(*file);
  Layout layout{
      .format = "GIF", .rows = frames.screen().SHeight, .cols = frames.screen().SWidth, .pages = 0};
  check_cells(*file, layout.rows, layout.cols, options);
  file->expect_bytes(static_cast<double>(layout.rows * layout.cols) / best_lzw, layout.rows,
                     layout.cols);
  try {
    for (GifFrames all(*file); all.next(); ++layout.pages) all.skip();
  } catch (const FileError& error) {
    if (layout.pages <= options.page.value_or(0)) throw;
    layout.notes.emplace_back(fmt::format("its pages from {} on cannot be read: {}", layout.pages,
                                          error.internal().about("").text()));
  }
  if (layout.pages == 0) file->fail("the GIF holds no picture");
  const std::int64_t page = page_of(*file, layout.pages, options);
  return page == 0 ? first_frame(frames, layout) : later_frame(frames, layout, page);
}

}  // namespace

Format gif_format() {
  const auto is_gif = [](std::string_view head) {
    return head.starts_with("GIF87a") || head.starts_with("GIF89a");
  };
  return {.name = "GIF",
          .extensions = {".gif"},
          .recognises = is_gif,
          .open = open_gif,
          .has_sidecars = true};
}

}  // namespace bitgrid::io
