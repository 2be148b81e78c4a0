#include "formats/open_files.hpp"

#include "formats/raw.hpp"

namespace bitgrid::io {

std::shared_ptr<detail::OpenFiles> keep_files_open() {
  return std::make_shared<detail::OpenFiles>();
}

File file_at(const std::filesystem::path& path, const ReadOptions& options) {
  if (options.stack) return std::make_shared<InputFile>(path, "");
  const std::int64_t most_if_blank = options.raw.empty() ? 0 : bytes_of_raw(options.raw);
  const auto& open_files = options.internal.open_files;
  return open_files ? open_files->file(path, most_if_blank)
                    : std::make_shared<InputFile>(path, most_if_blank);
}

}  // namespace bitgrid::io
