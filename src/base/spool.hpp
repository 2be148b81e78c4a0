#pragma once

#include <cstdint>
#include <span>

#include "bitgrid/buffer.hpp"
#include "bitgrid/detail/descriptor.hpp"

namespace bitgrid {

/// Bytes that are appended, and later read in any order. The latest are in memory, and the others
/// in a temporary file.
class Spool {
 public:
  explicit Spool(std::int64_t most_in_memory) : latest_(most_in_memory) {}

  [[nodiscard]] std::int64_t size() const { return in_file_ + in_memory_; }

  void append(std::span<const std::byte> bytes);
  void read(std::int64_t offset, std::span<std::byte> out) const;

  /// The bytes from there on; null if they start in the file.
  [[nodiscard]] const void* in_memory(std::int64_t offset) const {
    return offset < in_file_ ? nullptr : latest_.data() + (offset - in_file_);
  }

 private:
  Buffer<char> latest_;
  io::Descriptor file_;
  std::int64_t in_file_ = 0, in_memory_ = 0;
};

}  // namespace bitgrid
