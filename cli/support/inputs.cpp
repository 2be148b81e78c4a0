#include "support/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/output_file.hpp"

namespace bitgrid::cli {

std::vector<std::string> files_among(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  const std::vector<std::string> known = io::extensions_to_read();
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code failed;
    if (!fs::is_directory(path, failed)) {
      files.push_back(path);
      continue;
    }
    const auto first = std::ssize(files);
    for (const fs::directory_entry& entry : fs::directory_iterator(path, failed)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (!hidden && !entry.is_directory() &&
          std::ranges::count(known, io::extension_of(entry.path())) != 0)
        files.push_back(entry.path());
    }
    if (failed)
      throw FileError(fmt::format("{}: cannot list it: {}", path, failed.message()),
                      failed.value());
    if (first == std::ssize(files))
      throw FileError(
          fmt::format("{}: this folder has no file that ends in {}", path, fmt::join(known, " ")));
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

std::optional<Transform> fullest_transform(const std::vector<std::string>& files,
                                           const ReadOptions& options) {
  std::optional<Transform> fullest;
  for (const std::string& file : files) {
    std::error_code ignored;
    // A pipe can be read only once, so it is given room for everything.
    if (file == "-" || std::filesystem::is_other(file, ignored)) return Transform{.placed = true};
    try {
      if (auto transform = io::transform_of(file, options)) fullest = std::move(transform);
    } catch (const std::exception&) {
      continue;  // It is reported when its turn comes.
    }
    if (fullest && fullest->placed) break;
  }
  return fullest;
}

}  // namespace bitgrid::cli
