#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>

namespace bitgrid::io {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept { std::swap(number_, other.number_); }
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// False on an error, with errno set.
  [[nodiscard]] bool write_all(std::string_view bytes) const;

  /// Returns how many bytes there were, or -1 on an error, with errno set.
  [[nodiscard]] std::int64_t read_at(std::int64_t offset, void* out, std::int64_t count) const;

  /// A file in `folder` that has no name, so that nothing is left if the process dies.
  static Descriptor nameless_in(const std::filesystem::path& folder);

 private:
  int number_ = -1;
};

/// Throws FileError with the system's words for errno.
[[noreturn]] void fail_with_errno(std::string_view name, std::string_view doing);

}  // namespace bitgrid::io
