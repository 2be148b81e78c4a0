#include "bitgrid/detail/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>

namespace bitgrid::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_size = 1 << 18;

// The descriptor that a path names, if any. Opening such a path anew would lose its position.
int standard_stream(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/fd/1") return STDOUT_FILENO;
  return path == "/dev/stderr" || path == "/dev/fd/2" ? STDERR_FILENO : -1;
}

// A link stays, and the file that it points to is replaced.
fs::path followed(fs::path path) {
  std::error_code ignored;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, ignored); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path.has_parent_path() ? path : "." / path;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, Access access) : name_(path.string()) {
  if (is_device(path)) {
    const int stream = standard_stream(path);
    device_ = Descriptor(stream >= 0 ? dup(stream) : open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device_) fail_with_errno(name_, "write it");
    if (access == Access::forward) return;
    draft_ = Descriptor::nameless_in(fs::temp_directory_path());
  } else {
    target_ = followed(path);
    std::error_code ignored;
    if (fs::is_directory(target_, ignored))
      throw FileError(Message("this is a folder, not a file").about(name_), EISDIR);
    if (::access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail_with_errno(name_, "write it");
    draft_ = Descriptor::nameless_in(target_.parent_path());
  }
  if (!draft_) fail_with_errno(name_, "write in its folder");
}

void OutputFile::check(const fs::path& path) {
  if (!is_device(path)) static_cast<void>(OutputFile(path));
}

void OutputFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= buffer_size) flush();
}

void OutputFile::flush() {
  if (!(draft_ ? draft_ : device_).write_all(buffer_)) fail_with_errno(name_, "write it");
  buffer_.clear();
}

void OutputFile::copy_draft_to(const Descriptor& out) const {
  std::string block(buffer_size, '\0');
  for (off_t offset = 0;;) {
    const ssize_t count = pread(draft_.get(), block.data(), block.size(), offset);
    if (count == 0) return;
    if (count < 0 || !out.write_all(std::string_view(block).substr(0, count)))
      fail_with_errno(name_, "write it");
    offset += count;
  }
}

// Where the system cannot link a nameless file, it is copied.
void OutputFile::name_draft(const std::string& name) {
  const std::string self = fmt::format("/proc/self/fd/{}", draft_.get());
  if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) return;
  Descriptor copy(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!copy) fail_with_errno(name_, "write it");
  copy_draft_to(copy);
  draft_ = std::move(copy);
}

void OutputFile::commit() {
  flush();
  if (device_) return draft_ ? copy_draft_to(device_) : void();
  struct stat old {};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  if (replaces && fsync(draft_.get()) != 0 && errno != EINVAL) fail_with_errno(name_, "write it");
  const std::string beside =
      target_.parent_path() / fmt::format(".bitgrid-{:08x}", std::random_device()());
  try {
    name_draft(beside);
    if (replaces) fchmod(draft_.get(), old.st_mode & 0777);
    if (rename(beside.c_str(), target_.c_str()) != 0) fail_with_errno(name_, "write it");
  } catch (const FileError&) {
    unlink(beside.c_str());
    throw;
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

bool is_standard_output(const fs::path& path) { return standard_stream(path) == STDOUT_FILENO; }

bool is_device(const fs::path& path) {
  std::error_code ignored;
  return standard_stream(path) >= 0 || fs::is_other(fs::status(path, ignored));
}

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return std::tolower(c); });
  return extension == ".tiff" ? ".tif" : extension;
}

std::string expect_extension(const fs::path& path, const std::vector<std::string>& allowed) {
  std::string extension = extension_of(path);
  if (std::ranges::count(allowed, extension) != 0) return extension;
  throw InvalidArgument(
      Message(fmt::format("the name must end in one of {}", fmt::join(allowed, ", "))).about(path));
}

}  // namespace bitgrid::io
