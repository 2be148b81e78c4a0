#include "bitgrid/detail/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "bitgrid/error.hpp"

namespace bitgrid::io {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t done = ::write(number_, bytes.data(), bytes.size());
    if (done < 0 && errno != EINTR) return false;
    if (done > 0) bytes.remove_prefix(done);
  }
  return true;
}

std::int64_t Descriptor::read_at(std::int64_t offset, void* out, std::int64_t count) const {
  std::int64_t done = 0;
  while (done < count) {
    const ssize_t more =
        pread(number_, static_cast<char*>(out) + done, count - done, offset + done);
    if (more < 0 && errno != EINTR) return -1;
    if (more == 0) break;
    if (more > 0) done += more;
  }
  return done;
}

Descriptor Descriptor::nameless_in(const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (Descriptor file(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)); file)
    return file;
#endif
  std::string name = folder / ".bitgrid-XXXXXX";
  Descriptor file(mkstemp(name.data()));
  if (file) unlink(name.c_str());
  return file;
}

void fail_with_errno(std::string_view name, std::string_view doing) {
  const int code = errno;
  const detail::Message cause =
      fmt::format("cannot {}: {}", doing, std::generic_category().message(code));
  throw FileError(cause.about(std::string(name)), code);
}

}  // namespace bitgrid::io
