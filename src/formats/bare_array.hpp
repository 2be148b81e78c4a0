// Numbers that follow each other in a file, as after the header of .npy, or with no header at all.
#pragma once

#include <optional>
#include <vector>

#include "base/spool.hpp"
#include "formats/raster.hpp"

namespace bitgrid::io {

struct ArrayPlace {
  std::int64_t start = 0;  ///< In the file.
  std::int64_t item_size = 1;
  detail::Extent extent{};
  bool fortran_order = false;
};

/// The stored bytes of each row, in order from 0.
class ArrayRows {
 public:
  ArrayRows(const InputFile& file, const ArrayPlace& place)
      : file_(file), place_(place), stream_(file) {}

  /// Good until the next call.
  const std::uint8_t* read(std::int64_t row);

 private:
  const std::uint8_t* gather_row(std::int64_t row);
  const std::uint8_t* gather_from_plane(std::int64_t row);
  void spool_planes();
  [[nodiscard]] std::int64_t lines_in_a_block() const;

  const InputFile& file_;
  ArrayPlace place_;
  ByteStream stream_;
  std::vector<std::uint8_t> band_, turned_;
  std::optional<Spool> planes_;
};

}  // namespace bitgrid::io
