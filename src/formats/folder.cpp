#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/error.hpp"

namespace bitgrid::io {

FolderContent list_folder(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const std::vector<std::string> extensions = extensions_to_read();
  FolderContent content;
  std::error_code failed;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, failed)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    // A link that leads nowhere is taken, so that reading it says so.
    std::error_code ignored;
    const bool is_file = entry.is_regular_file(ignored) || !entry.exists(ignored);
    const bool known = is_file && std::ranges::count(extensions, extension_of(entry.path())) != 0;
    (known ? content.known : content.others).insert(entry.path());
  }
  if (failed) {
    throw FileError(Message("cannot list it: " + failed.message()).about(folder), failed.value());
  }
  if (content.known.empty()) {
    throw FileError(
        Message(fmt::format("this folder has no file that ends in {}", fmt::join(extensions, " ")))
            .about(folder));
  }
  return content;
}

}  // namespace bitgrid::io
