// Files that stay open, so that each of their pages is found only once.
#pragma once

#include <map>
#include <mutex>

#include "formats/format.hpp"

namespace bitgrid {

class detail::OpenFiles {
 public:
  io::File file(const std::filesystem::path& path, std::int64_t most_if_blank) {
    const std::scoped_lock lock(opening_);
    io::File& file = files_[path];
    return file ? file : file = std::make_shared<io::InputFile>(path, most_if_blank);
  }

  std::shared_ptr<const io::Pages> pages(const io::File& file, const io::Format& format) {
    const std::scoped_lock lock(opening_);
    std::shared_ptr<const io::Pages>& pages = pages_[file];
    return pages ? pages : pages = format.find_pages(file);
  }

 private:
  std::mutex opening_;
  std::map<std::filesystem::path, io::File> files_;
  std::map<io::File, std::shared_ptr<const io::Pages>> pages_;
};

namespace io {

/// From ReadExtras::open_files, if there are any. A stack has only a name.
File file_at(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace io

}  // namespace bitgrid
