#include "bitgrid/detail/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace bitgrid::io {

InputFile::InputFile(const std::filesystem::path& path, std::int64_t most_if_blank)
    : name_(path == "-" ? "standard input" : path.string()) {
  Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) fail_with_errno(name_, "open it");
  if (S_ISDIR(status.st_mode))
    throw FileError(Message("this is a folder, not a file").about(name_), EISDIR);
  if (!S_ISREG(status.st_mode)) {
    spool(file, most_if_blank);
    return;
  }
  start_ = std::clamp<std::int64_t>(lseek(file.get(), 0, SEEK_CUR), 0, status.st_size);
  size_ = status.st_size - start_;
  file_ = std::move(file);
  std::error_code failed;
  const auto changed = std::filesystem::last_write_time(path, failed);
  if (path != "-" && !failed)
    stamp_ = fmt::format("{} {}", size_, changed.time_since_epoch().count());
}

InputFile::InputFile(std::string name, std::string bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)), size_(std::ssize(bytes_)) {}

void InputFile::spool(const Descriptor& pipe, std::int64_t most_if_blank) {
  constexpr std::size_t most_in_memory = 16 << 20;
  std::string block(1 << 16, '\0');
  bool is_blank = false;
  for (ssize_t count = 0; (count = ::read(pipe.get(), block.data(), block.size())) != 0;) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_with_errno(name_, "read it");
    if (size_ == 0) is_blank = count >= 64 && block.find_first_not_of('\0') >= 64;
    if (is_blank && size_ + count > most_if_blank) {
      most_if_blank == 0 ? fail("it starts with nothing but zero bytes")
                         : fail("it has more than the {} bytes that are due", most_if_blank);
    }
    bytes_.append(block.data(), count);
    size_ += count;
    if (!file_ && bytes_.size() < most_in_memory) continue;
    if (!file_) file_ = Descriptor::nameless_in(std::filesystem::temp_directory_path());
    if (!file_ || !file_.write_all(bytes_)) fail_with_errno(name_, "spool it to a temporary file");
    bytes_.clear();
  }
  bytes_.shrink_to_fit();
}

std::int64_t InputFile::read_some(std::int64_t offset, void* out, std::int64_t count) const {
  if (offset < 0 || offset >= size_) return 0;
  count = std::min(count, size_ - offset);
  if (!file_) {
    std::copy_n(bytes_.data() + offset, count, static_cast<char*>(out));
    return count;
  }
  const std::int64_t done = file_.read_at(start_ + offset, out, count);
  if (done < 0) fail_with_errno(name_, "read it");
  return done;
}

void InputFile::read(std::int64_t offset, void* out, std::int64_t count) const {
  if (read_some(offset, out, count) != count) fail_cut_off();
}

std::string InputFile::head(std::int64_t most) const {
  std::string bytes(std::min(most, size_), '\0');
  read(0, bytes.data(), std::ssize(bytes));
  return bytes;
}

void InputFile::expect_bytes(double needed, std::int64_t rows, std::int64_t cols) const {
  if (needed <= static_cast<double>(size_)) return;
  fail(
      "the file is cut off at byte {}: too short for the {} rows and {} columns that its header "
      "gives",
      size_, rows, cols);
}

void ByteStream::seek(std::int64_t offset) {
  if (offset < start_ || offset > start_ + std::ssize(buffer_)) {
    buffer_.clear();
    start_ = offset;
  }
  next_ = offset - start_;
}

bool ByteStream::refill(std::int64_t at_least) {
  start_ = position();
  next_ = 0;
  const std::int64_t usual = at_least * std::max<std::int64_t>(1, (1 << 17) / at_least);
  buffer_.resize(std::clamp<std::int64_t>(file_.size() - start_, 0, usual));
  file_.read(start_, buffer_.data(), std::ssize(buffer_));
  return std::ssize(buffer_) >= at_least;
}

std::uint8_t* ByteStream::take(std::int64_t count) {
  if (next_ + count > buffer_.size() && !refill(count)) {
    file_.fail_cut_off();
  }
  next_ += count;
  return buffer_.data() + next_ - count;
}

}  // namespace bitgrid::io
