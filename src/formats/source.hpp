// An opened file, of whichever kind its content shows it to be.
#pragma once

#include "formats/format.hpp"
#include "formats/text/grid.hpp"

namespace bitgrid::io {

/// How a format itself tells the open cells of its raster.
struct OwnRule {
  std::string words;
  std::function<Grid(Raster& raster, std::vector<Message>& notes)> open_cells;
};

/// It has either a raster or a text grid.
struct Source {
  /// Throws InvalidArgument if it has several pages, times or channels that the options leave open.
  Source(File input, std::filesystem::path its_path, const ReadOptions& options);
  Source(const std::filesystem::path& path, const ReadOptions& options);
  /// Of cells that are in no file, under a name for messages.
  Source(RasterPtr cells, const std::string& name);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() = default;

  [[nodiscard]] std::int64_t pages() const { return raster ? raster->layout.pages : 1; }
  [[nodiscard]] std::int64_t channels() const;
  [[nodiscard]] PageAxes axes() const { return raster ? raster->layout.axes : PageAxes(); }

  /// The format, the place and the notes, in a map that has no cells yet.
  [[nodiscard]] Map details(const ReadOptions& options) const;

  File file;
  std::filesystem::path path;  ///< Its sidecars, and the files that it names, are found from here.
  std::optional<std::int64_t> channel;
  const Format* format = nullptr;
  std::string text;
  TextGrid grid;
  RasterPtr raster;
  std::optional<OwnRule> own_rule;
  std::vector<std::string> named_files;
  File picture;  ///< The one of those that holds the cells, if any does.

 private:
  void open_file(const ReadOptions& options);
};

/// From ReadOptions::cell_size or cell_sizes.
std::optional<Transform> given_cell_size(const ReadOptions& options, bool of_volume);

void add_note(Map& details, const Message& message, Note::Kind kind = Note::Kind::note);

}  // namespace bitgrid::io
