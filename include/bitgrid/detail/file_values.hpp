// The stored values of a map that was read from a file. Most jobs never look at them, so a map
// keeps only what it takes to decode them later.
#pragma once

#include <mutex>

#include "bitgrid/detail/input_file.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "bitgrid/io.hpp"

namespace bitgrid::io {

struct KeptFile {
  std::string name;            ///< As it was given.
  std::filesystem::path path;  ///< From the root.
  /// Null if it was too large to keep. It is then opened again, and must have the same stamp.
  File content;
  std::string stamp;
  std::optional<std::int64_t> page, channel;
  std::optional<bool> header, index;
  std::optional<std::int64_t> time{};
  std::string raw{};
  detail::Dimensions dimensions = detail::Dimensions::two;
  /// Of a stack, from the root. The stamp is then that of them all, and there is no content.
  std::vector<std::filesystem::path> slices{};
  bool as_stored = false;  ///< As in ReadExtras.

  /// Null if it has changed or gone.
  [[nodiscard]] File open() const;
};

class FileValues : public detail::StoredValues {
 public:
  explicit FileValues(KeptFile kept) : kept_(std::move(kept)) {}
  /// With codes that have been decoded already.
  FileValues(KeptFile kept, Buffer<std::byte> bytes, const ArrayView& codes,
             detail::Storage storage);

  ArrayView array(detail::Colour colour) override;
  detail::Storage storage() override;
  [[nodiscard]] std::string file() const override { return kept_.name; }

  [[nodiscard]] const KeptFile& kept() const { return kept_; }

 private:
  struct Decoded {
    Buffer<std::byte> bytes;
    ArrayView array;
  };

  Decoded decode(detail::Colour colour);

  KeptFile kept_;
  std::mutex decoding_;
  std::optional<Decoded> codes_, lumas_;
  std::optional<detail::Storage> storage_;
};

}  // namespace bitgrid::io
