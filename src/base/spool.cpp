#include "base/spool.hpp"

#include <algorithm>
#include <cstring>

namespace bitgrid {

void Spool::append(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    if (in_memory_ == std::ssize(latest_)) {
      const std::filesystem::path folder = std::filesystem::temp_directory_path();
      if (!file_) file_ = io::Descriptor::nameless_in(folder);
      if (!file_ || !file_.write_all({latest_.data(), latest_.size()}))
        io::fail_with_errno(folder.string(), "write a temporary file there");
      in_file_ += std::exchange(in_memory_, 0);
    }
    const std::int64_t count = std::min(std::ssize(bytes), std::ssize(latest_) - in_memory_);
    std::memcpy(latest_.data() + in_memory_, bytes.data(), count);
    in_memory_ += count;
    bytes = bytes.subspan(count);
  }
}

void Spool::read(std::int64_t offset, std::span<std::byte> out) const {
  const auto filed = std::clamp<std::int64_t>(in_file_ - offset, 0, std::ssize(out));
  if (filed > 0 && file_.read_at(offset, out.data(), filed) != filed)
    io::fail_with_errno(std::filesystem::temp_directory_path().string(), "read a temporary file");
  if (filed < std::ssize(out))
    std::memcpy(out.data() + filed, latest_.data() + (offset + filed - in_file_),
                out.size() - filed);
}

}  // namespace bitgrid
