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

/// Throws InvalidArgument unless it has the syntax of ReadOptions::raw.
void check_raw(std::string_view form);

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

}  // namespace bitgrid::io
