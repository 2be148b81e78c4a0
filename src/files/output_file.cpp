#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/detail/text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <random>
#include <utility>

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

thread_local OutputBatch* open_batch = nullptr;

// A hidden name beside a file. Whatever has it in the end is removed.
struct SpareName {
  explicit SpareName(const fs::path& beside)
      : name(beside.parent_path() / fmt::format(".bitgrid-{:08x}", std::random_device()())) {}
  SpareName(const SpareName&) = delete;
  SpareName& operator=(const SpareName&) = delete;
  ~SpareName() { unlink(name.c_str()); }

  std::string name;
};

// Only root may give a file away, but its group may still be one of the user's.
void take_rights(const Descriptor& file, const struct stat& old) {
  for (const uid_t owner : {old.st_uid, static_cast<uid_t>(-1)}) {
    if (fchown(file.get(), owner, old.st_gid) == 0) break;
  }
  fchmod(file.get(), old.st_mode & 0777);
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

// A reader of standard output may stop early, as `head` does.
void OutputFile::send(const Descriptor& out, std::string_view bytes) const {
  if (!out.write_all(bytes) && !(errno == EPIPE && is_standard_output(name_)))
    fail_with_errno(name_, "write it");
}

void OutputFile::flush() {
  send(draft_ ? draft_ : device_, buffer_);
  buffer_.clear();
}

void OutputFile::copy_draft_to(const Descriptor& out) const {
  std::string block(buffer_size, '\0');
  for (std::int64_t offset = 0;;) {
    const std::int64_t count = draft_.read_at(offset, block.data(), std::ssize(block));
    if (count == 0) return;
    if (count < 0) fail_with_errno(name_, "write it");
    send(out, std::string_view(block).substr(0, count));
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
  std::optional<OutputBatch> own;
  if (open_batch == nullptr) own.emplace();
  open_batch->files_.push_back(std::move(*this));
  if (own) own->commit();
}

OutputBatch::OutputBatch() : outer_(std::exchange(open_batch, this)) {}
OutputBatch::~OutputBatch() { open_batch = outer_; }

// All that is slow or likely to fail comes before the first file is replaced. If a later one then
// cannot be, the earlier ones are put back.
void OutputBatch::commit() {
  std::vector<OutputFile> files = std::exchange(files_, {});
  std::vector<std::optional<struct stat>> olds(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (struct stat old{}; stat(files[i].target_.c_str(), &old) == 0) olds[i] = old;
    if (olds[i] && fsync(files[i].draft_.get()) != 0 && errno != EINVAL)
      fail_with_errno(files[i].name_, "write it");
  }
  std::deque<SpareName> drafts;
  for (std::size_t i = 0; i < files.size(); ++i) {
    files[i].name_draft(drafts.emplace_back(files[i].target_).name);
    if (const auto& old = olds[i]) take_rights(files[i].draft_, *old);
  }
  std::deque<SpareName> kept;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const char* target = files[i].target_.c_str();
    const char* spare = kept.emplace_back(target).name.c_str();
    if (olds[i] && i + 1 < files.size()) std::ignore = link(target, spare);
    if (rename(drafts[i].name.c_str(), target) == 0) continue;
    const int cause = errno;
    for (std::size_t j = 0; j < i; ++j) {
      olds[j] ? rename(kept[j].name.c_str(), files[j].target_.c_str())
              : unlink(files[j].target_.c_str());
    }
    errno = cause;
    fail_with_errno(files[i].name_, "write it");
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
  const std::string extension = lower_case(path.extension().string());
  return extension == ".tiff" ? ".tif" : extension;
}

std::string expect_extension(const fs::path& path, const std::vector<std::string>& allowed) {
  std::string extension = extension_of(path);
  if (std::ranges::count(allowed, extension) != 0) return extension;
  throw InvalidArgument(
      Message(fmt::format("the name must end in one of {}", fmt::join(allowed, ", "))).about(path));
}

}  // namespace bitgrid::io
