// What a format declares of itself. To add one, define it in a file of its own and name it in the
// list below.
#pragma once

#include "bitgrid/detail/formats.hpp"
#include "formats/sink.hpp"

namespace bitgrid::io {

struct Source;
class Pages;

struct Writer {
  SinkPtr (*open)(OutputFile& file, const Layout& layout) = nullptr;
  OutputFile::Access access = OutputFile::Access::forward;
  bool packs_masks = false;  ///< To one bit a cell, not one byte.
  bool marks_nodata = false;
  bool marks_white_zero = false;  ///< It can say that 0 is white.
  /// Those in which it takes labels, from the narrowest; none if it takes no labels.
  std::vector<ValueType> label_types{};
  bool takes_reals = false;
  /// Of any type if it takes reals, and else of uint8 and uint16.
  bool takes_classes = false;
  bool takes_colours = false;  ///< A palette, or red, green and blue.
  bool takes_volumes = false;
  /// Its volumes are for ImageJ, which opens no float64, and no stack of one bit a cell whose pages
  /// lie between their directories.
  bool stacks_for_imagej = false;
};

struct Format {
  std::string name;
  /// For the files of a folder; content alone decides how a file is read. The first is written.
  std::vector<std::string> extensions;
  /// Sees the first 32 bytes of a binary format, and the whole of a text. Null for plain text,
  /// which is whatever nothing else recognises.
  bool (*recognises)(std::string_view content) = nullptr;
  /// A binary format has `open`. A text has `parse`, which gives the source a grid or a raster.
  RasterPtr (*open)(const File& file, const ReadOptions& options) = nullptr;
  void (*parse)(Source& source, const ReadOptions& options) = nullptr;
  /// Beside `open`, if its pages may be the planes of a volume.
  std::shared_ptr<const Pages> (*find_pages)(const File& file) = nullptr;
  bool has_volumes = false;
  /// Whether a file can give the size of its cells.
  bool has_transform = false;
  /// Whether world files and their kin are looked for beside it.
  bool has_sidecars = false;
  /// The other files that a text names, and that reading it would read.
  std::vector<std::string> (*named_files)(const InputFile& file, const std::string& text,
                                          const std::filesystem::path& folder) = nullptr;
  Writer writer{};  ///< Its `open` is null if the format is only read.
};

Format png_format();
Format tiff_format();
Format pnm_format();
Format jpeg_format();
Format bmp_format();
Format gif_format();
Format npy_format();
Format text_format();
Format movingai_format();
Format ros_format();
Format esri_ascii_format();

/// The one list of formats. Messages and help name them in this order.
inline const std::vector<Format>& formats() {
  static const std::vector<Format> all{png_format(),  tiff_format(),      pnm_format(),
                                       jpeg_format(), bmp_format(),       gif_format(),
                                       npy_format(),  text_format(),      movingai_format(),
                                       ros_format(),  esri_ascii_format()};
  return all;
}

/// The format that a file's first bytes show; null if it can only be text.
const Format* binary_format_of(const InputFile& file);

/// The cells of a binary format as they are stored, with no regard to sidecars.
RasterPtr open_picture(const File& file, const ReadOptions& options);

/// The file as text. Throws FileError, and names the binary formats, if it is none.
std::string text_of(const InputFile& file);

const Format& text_format_of(std::string_view text);

/// The format that a path's extension names. Throws InvalidArgument unless it can hold `what`.
const Format& format_to_write(const std::filesystem::path& path, Written what);

/// Such as "TIFF (.tif) or .npy": those that take labels wider than `type`.
std::string formats_with_wider_labels(ValueType type);

}  // namespace bitgrid::io
