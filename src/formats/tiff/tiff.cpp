// The pages of a TIFF.
#include "formats/format.hpp"
#include "formats/tiff/layout.hpp"
#include "formats/tiff/page.hpp"
#include "formats/tiff/tags.hpp"
#include "formats/tiff/write.hpp"

namespace bitgrid::io {
namespace {

struct Page {
  std::uint64_t directory;  // Its place in the file.
  std::int64_t number;      // Among all directories.
  std::uint64_t mask = 0;   // The directory of its mask, if it has one.
};

// Overviews and masks are not pages.
std::vector<Page> find_pages(TiffHandle& tiff) {
  std::vector<Page> pages;
  for (std::int64_t number = 0;; ++number) {
    const auto kind =
        tiff.get<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
    if (kind == 0 || pages.empty()) {
      pages.push_back({TIFFCurrentDirOffset(tiff), number});
    } else if (kind == FILETYPE_MASK && pages.back().mask == 0) {
      pages.back().mask = TIFFCurrentDirOffset(tiff);
    }
    if (TIFFLastDirectory(tiff) != 0) return pages;
    if (TIFFReadDirectory(tiff) == 0)
      tiff.check(false,
                 fmt::format("the TIFF is cut off or corrupt after page {}", pages.size() - 1));
    tiff.forget_faults();
  }
}

bool is_tiff(std::string_view head) {
  using namespace std::string_view_literals;
  return std::ranges::count(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                            head.substr(0, 4)) != 0;
}

RasterPtr open_mask(const File& file, TiffHandle& tiff, const Layout& page, int threads) {
  const Layout layout = describe_samples(tiff, *file);
  if (layout.rows != page.rows || layout.cols != page.cols) return nullptr;
  return open_samples(file, tiff, layout, threads);
}

class TiffPages : public Pages {
 public:
  TiffPages(File file, TiffHandle& first)
      : file_(std::move(file)),
        imagej_(first),
        ome_(first.text(TIFFTAG_IMAGEDESCRIPTION)),
        tifffile_(first.text(TIFFTAG_IMAGEDESCRIPTION), first),
        pages_(find_pages(first)) {
    axes.planes = count = std::max({std::ssize(pages_), imagej_.images(), tifffile_.images()});
    if (count > 1 && !ome_.add_axes(*this) && !imagej_.add_axes(*this)) tifffile_.add_axes(*this);
  }

  [[nodiscard]] RasterPtr open(std::int64_t number, const ReadOptions& options) const override {
    const bool has_directory = number < std::ssize(pages_);
    const Page page = pages_[has_directory ? number : 0];
    TiffHandle tiff(*file_, page.directory);
    Layout layout = describe_samples(tiff, *file_);
    layout.pages = count;
    layout.axes = not_a_series.empty() ? axes : PageAxes();
    check_cells(*file_, layout.rows, layout.cols, options);
    if (tiff.get<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
      file_->fail("its planes are in one page, which is not read; save each as a page of its own");
    read_geo_tags(tiff, options, layout);
    if (!layout.transform) ome_.add_to(layout, page.number);
    imagej_.add_to(layout);
    tifffile_.add_to(layout);
    const bool plain_colours = describe_colours(tiff, layout);
    if (!has_directory && (pages_.size() > 1 || !plain_colours ||
                           tiff.get<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE)) {
      file_->fail("its description has {} pages, but the file only {}", count, pages_.size());
    }
    // In a stack that has only one directory, the pages follow each other.
    const std::int64_t page_bytes = layout.rows * TIFFScanlineSize(tiff);
    if (!has_directory && number >= file_->size() / std::max<std::int64_t>(page_bytes, 1))
      file_->fail("the file is cut off at byte {}, before page {}", file_->size(), number);
    RasterPtr raster = plain_colours ? open_samples(file_, tiff, layout, options.threads,
                                                    has_directory ? 0 : number * page_bytes)
                                     : read_as_rgb(tiff, layout);
    if (page.mask != 0) {
      tiff.go_to(page.mask);
      raster->mask = open_mask(file_, tiff, layout, options.threads);
    }
    return raster;
  }

 private:
  File file_;
  ImageJTags imagej_;
  OmeDescription ome_;
  TifffileDescription tifffile_;
  std::vector<Page> pages_;
};

std::shared_ptr<const Pages> find_tiff_pages(const File& file) {
  TiffHandle first(*file);
  return std::make_shared<TiffPages>(file, first);
}

RasterPtr open_tiff(const File& file, const ReadOptions& options) {
  const std::shared_ptr<const Pages> pages = find_tiff_pages(file);
  return pages->open(page_of(*file, pages->count, options), options);
}

}  // namespace

Format tiff_format() {
  return {.name = "TIFF",
          .extensions = {".tif"},
          .recognises = is_tiff,
          .open = open_tiff,
          .find_pages = find_tiff_pages,
          .has_volumes = true,
          .has_transform = true,
          .has_sidecars = true,
          .writer = tiff_writer()};
}

}  // namespace bitgrid::io
