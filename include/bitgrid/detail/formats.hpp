// What the front ends ask of the formats before they start work.
#pragma once

#include "bitgrid/io.hpp"

namespace bitgrid::io {

enum class Written { mask, labels, reals, classes };

/// Of the files that are read from a folder.
std::vector<std::string> extensions_to_read();

std::vector<std::string> extensions_to_write(Written what);

/// Whether a mask of this name is written as text.
bool is_written_as_text(const std::filesystem::path& path);

/// Throws Overflow if the format cannot hold the blobs' labels.
void check_label_room(const std::filesystem::path& path, const Blobs& blobs);

inline const std::vector<std::string> outline_extensions{".geojson", ".json"};

/// Throws InvalidArgument if write_outlines() can be seen to fail for this grid's place.
void check_outline_place(const GridView& grid);

/// Throws InvalidArgument unless it has the syntax of ReadOptions::select.
void check_selection(std::string_view spec);

/// The transform that reading the file would give. It reads no more than it has to.
std::optional<Transform> transform_of(const std::filesystem::path& path,
                                      const ReadOptions& options);

/// The other files that reading this one may read. For a pipe, only reading it can tell.
std::vector<std::string> companions_of(const std::filesystem::path& path);

/// A warning if a raster that is written here would be read with sidecars that are already there.
std::optional<Note> note_on_old_sidecars(const std::filesystem::path& path);

/// What open_values() opens, as a grid that streams and has those numbers for its values.
struct Image {
  GridView grid;
  std::vector<Note> notes;
};
/// With ReadOptions::by it is of labels: letters count, and no channel is taken out of a colour.
Image open_image(const std::filesystem::path& path, const ReadOptions& options);

/// Those of a file, without its transparency.
std::int64_t colour_channels_of(const std::filesystem::path& path, const ReadOptions& options);

/// Like read(), but a raster that has no default selection gives its non-zero cells, and says in
/// Origin::why_no_selection what read() would have thrown.
Map read_for_values(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace bitgrid::io
