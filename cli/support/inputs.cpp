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

}  // namespace bitgrid::cli
