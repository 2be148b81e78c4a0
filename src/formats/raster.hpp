// What every reader of pictures and arrays gives: a description, and then rows of samples.
#pragma once

#include <array>

#include "bitgrid/detail/input_file.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/io.hpp"

namespace bitgrid::io {

using Rgba = std::array<std::uint8_t, 4>;

/// Decides what is selected by default.
enum class Content { picture, array, classes };

enum class Colours { grey, min_is_white, palette, rgb, bands };

/// What tags and sidecars say, until settle() has made a transform and notes of it.
struct Metadata {
  std::optional<GeoTags> keys;
  std::string system;  ///< As text, which goes before the keys.
  bool has_control_points = false;
  double scale = 1, offset = 0;
};

/// What a file's pages stand for.
struct PageAxes {
  std::int64_t planes = 1, times = 1, channels = 1;
  std::string order = "TZC";  ///< From the slowest.

  /// Counted in that order.
  [[nodiscard]] std::int64_t place_of(std::int64_t plane, std::int64_t time,
                                      std::int64_t channel) const;
};

struct Layout {
  std::string format;
  Content content = Content::picture;
  std::int64_t rows = 0, cols = 0, pages = 1;
  ValueType type = ValueType::uint8;
  /// One bit a cell, with the first cell in a byte's highest bit.
  bool packed = false;
  bool booleans = false;  ///< Bytes that stand for false and true.
  /// A cell's samples follow each other.
  int channels = 1;
  Colours colours = Colours::grey;
  int alpha = -1;  ///< Its channel.
  bool premultiplied = false;
  /// Cells with no opacity at all are nodata, if no mask and no value say which are.
  bool clear_is_nodata = false;
  double white = 255;  ///< The sample for full brightness.
  std::vector<Rgba> palette{};
  /// Colours that a grey raster gives its classes, as GDAL may add them. They select nothing.
  std::vector<Rgba> legend{};
  std::vector<double> transparent{};  ///< The samples of a colour that is not drawn.
  std::optional<Number> nodata{};
  int orientation = 1;  ///< As TIFF and EXIF number them.
  /// Which program wrote it, for the doubts on what that means by white.
  bool from_imagej = false, from_tifffile = false;
  bool channel_is_taken = false;  ///< ReadOptions::channel has chosen its pages.
  bool is_lossy = false;          ///< As JPEG is, whose flat blocks are no labels.
  std::optional<Transform> transform{};
  Metadata metadata{};
  std::vector<Message> notes{};
  PageAxes axes{};
  /// If its rows are those of a volume, plane after plane.
  std::optional<detail::Extent> volume{};
  std::vector<std::int64_t> array_shape{};  ///< With any axes that were dropped.
  std::shared_ptr<const Grid> letters{};    ///< As in Storage.

  [[nodiscard]] std::int64_t row_bytes() const;
  [[nodiscard]] detail::Extent extent() const {
    return volume.value_or(detail::Extent{1, rows, cols});
  }
  /// Such as "uint8, RGB, alpha".
  [[nodiscard]] std::string kind_in_words() const;
};

/// A palette's entry; an index past its end is black.
Rgba colour_at(const Layout& layout, std::size_t index);

class Raster {
 public:
  virtual ~Raster() = default;

  /// In the machine's byte order, and good until the next call. Rows are asked for in order from 0,
  /// and may start again at any time.
  virtual const std::uint8_t* read_row(std::int64_t row) = 0;

  Layout layout;
  /// Of the same size, and zero where a cell is nodata. It goes before the layout's value.
  std::unique_ptr<Raster> mask;
};

using RasterPtr = std::unique_ptr<Raster>;

inline bool size_is_given(const ReadOptions& options) {
  return !options.cell_sizes.empty() || options.cell_size;
}

/// Every reader calls this before it takes memory for cells.
void check_cells(const InputFile& file, std::int64_t rows, std::int64_t cols,
                 const ReadOptions& options);

/// Makes the layout of one plane that of so many, with the same checks.
void make_volume(const InputFile& file, Layout& layout, std::int64_t planes,
                 const ReadOptions& options);

/// Throws InvalidArgument, and says that one of them must be chosen.
[[noreturn]] void refuse_channels(const InputFile& file, std::int64_t channels,
                                  std::string_view advice = "");

/// Throws unless the file has the page that is asked for.
std::int64_t page_of(const InputFile& file, std::int64_t pages, const ReadOptions& options);

/// A raster that is all in memory.
class StoredRaster : public Raster {
 public:
  explicit StoredRaster(Layout described);
  const std::uint8_t* read_row(std::int64_t row) override {
    return bytes.data() + row * layout.row_bytes();
  }

  Buffer<std::uint8_t> bytes;
};

/// Turns the cells, the mask and the transform as the layout's orientation says.
RasterPtr oriented(RasterPtr raster);

/// From an EXIF block that starts with its TIFF header; 1 if it gives none.
int exif_orientation(std::string_view exif);

}  // namespace bitgrid::io
