// What the front ends ask of the formats before they start work.
#pragma once

#include <set>
#include "bitgrid/io.hpp"

namespace bitgrid::io {

enum class Written { mask, labels, reals, classes };

/// Of the files that are read from a folder.
std::vector<std::string> extensions_to_read();

std::vector<std::string> extensions_to_write(Written what);

struct FolderContent {
  std::set<std::string> known, others;  ///< By those extensions. Hidden files are in neither.
};

/// Throws FileError if it has no file of a known extension.
FolderContent list_folder(const std::filesystem::path& folder);

/// Throws InvalidArgument if the grid is a volume, and the path's format holds none.
void check_volume_format(const std::filesystem::path& path, Written what, const GridView& grid);

/// Whether a mask of this name is written as text.
bool is_written_as_text(const std::filesystem::path& path);

/// Throws Overflow if the format cannot hold the blobs' labels.
void check_label_room(const std::filesystem::path& path, const Blobs& blobs);

/// What distance_transform() gave for this grid, as .npy or as a .tif that keeps the grid's place.
void write_distance_transform(const std::filesystem::path& path, std::span<const float> distances,
                              const GridView& grid);

inline const std::vector<std::string> outline_extensions{".geojson", ".json"};

/// Throws InvalidArgument if write_outlines() can be seen to fail for this grid's place.
void check_outline_place(const GridView& grid);

/// Throws InvalidArgument unless it has the syntax of ReadOptions::select.
void check_selection(std::string_view spec);

/// The same for ReadOptions::raw.
void check_raw(std::string_view form);

/// Costs::table for the values of this grid, from a text such as ".=1,S=3" or "#00ff00=2".
std::map<double, double> cost_table(std::string_view spec, const GridView& grid);

/// Throws InvalidArgument if ReadOptions::smooth or background makes no sense, or cannot go with
/// the other options.
void check_preparation(const ReadOptions& options);

/// What reading a file would give.
struct Header {
  std::optional<Transform> transform{};
  bool is_volume = false;
};

/// It reads no more than it has to.
Header header_of(const std::filesystem::path& path, const ReadOptions& options);

/// What there is to choose from in a file, or in the first slice of a stack.
struct Series {
  std::int64_t pages = 1, times = 1;
};

Series series_of(const std::filesystem::path& path, const ReadOptions& options);

/// For ReadExtras::open_files.
std::shared_ptr<detail::OpenFiles> keep_files_open();

/// The options for a file that goes with another, as an intensity image does. A page, a time, a
/// stack and a raw form apply only if they can.
ReadOptions options_beside(const std::filesystem::path& path, ReadOptions options);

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

/// from_array(), for the stacked rows of a volume too.
Map map_of_array(const ArrayView& array, const std::optional<detail::Extent>& volume,
                 const ArrayOptions& options);

/// Like read(), but a raster that has no default selection gives its non-zero cells, and says in
/// Origin::why_no_selection what read() would have thrown.
Map read_for_values(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace bitgrid::io
