#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "bitgrid/detail/descriptor.hpp"
#include "bitgrid/error.hpp"

namespace bitgrid::io {

using detail::Message;
using detail::Option;

/// Bytes that can be read at any place, from any thread. A pipe is spooled first.
class InputFile {
 public:
  /// A pipe that starts with zeros may be endless, so it is refused once it passes `most_if_blank`.
  explicit InputFile(const std::filesystem::path& path, std::int64_t most_if_blank = 0);
  InputFile(std::string name, std::string bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  /// Its size and time of change when it was opened; empty for what cannot be opened again.
  [[nodiscard]] const std::string& stamp() const { return stamp_; }

  /// Returns how many bytes there were.
  std::int64_t read_some(std::int64_t offset, void* out, std::int64_t count) const;
  void read(std::int64_t offset, void* out, std::int64_t count) const;
  [[nodiscard]] std::string head(std::int64_t most) const;

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> cause, Args&&... args) const {
    fail_at(0, cause, std::forward<Args>(args)...);
  }

  template <class... Args>
  [[noreturn]] void fail_at(std::int64_t line, fmt::format_string<Args...> cause,
                            Args&&... args) const {
    throw FileError(Message(fmt::format(cause, std::forward<Args>(args)...)).about(name_, line));
  }

  [[noreturn]] void fail_cut_off() const { fail("the file is cut off at byte {}", size_); }

  /// For a file that is sound, but does not go with the options.
  [[noreturn]] void refuse(const Message& cause) const {
    throw InvalidArgument(cause.about(name_));
  }

  /// Fails unless the file could hold what its header promises.
  void expect_bytes(double needed, std::int64_t rows, std::int64_t cols) const;

 private:
  void spool(const Descriptor& pipe, std::int64_t most_if_blank);

  std::string name_, stamp_;
  Descriptor file_;
  std::string bytes_;  // In place of the descriptor.
  std::int64_t start_ = 0;
  std::int64_t size_ = 0;
};

using File = std::shared_ptr<const InputFile>;

/// Reads a file from front to back, through a buffer.
class ByteStream {
 public:
  explicit ByteStream(const InputFile& file) : file_(file) {}

  [[nodiscard]] std::int64_t position() const { return start_ + static_cast<std::int64_t>(next_); }
  void seek(std::int64_t offset);

  /// -1 at the end.
  int peek() { return next_ < buffer_.size() || refill() ? buffer_[next_] : -1; }
  void skip() { ++next_; }

  /// The next `count` bytes, good until the next call. They may be changed.
  std::uint8_t* take(std::int64_t count);

 private:
  bool refill(std::int64_t at_least = 1);

  const InputFile& file_;
  std::vector<std::uint8_t> buffer_;
  std::int64_t start_ = 0;
  std::size_t next_ = 0;
};

}  // namespace bitgrid::io
