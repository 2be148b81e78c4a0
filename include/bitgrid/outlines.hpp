#pragma once

#include "bitgrid/blobs.hpp"

namespace bitgrid {

class Rings;

namespace detail {
/// Throws InvalidArgument for a volume, and for edges that wrap.
void check_outlines(const GridView& grid, const BlobOptions& options);
}  // namespace detail

/// The outline of each kept blob, in the order of the table. It follows the edges of cells, has the
/// blob's holes and only its corners, and is valid by OGC's rules: parts that share no side make a
/// MultiPolygon. Very many wait in a temporary file.
class Outlines {
 public:
  explicit Outlines(const GridView& grid, const BlobOptions& options = {});

  [[nodiscard]] std::size_t size() const { return table_.size(); }
  /// As measure() gives it.
  [[nodiscard]] const BlobTable& table() const { return table_; }

  /// As well-known binary, with outer rings anticlockwise. A grid with a place has its own
  /// coordinates; any other has x = column and y = row, from its top-left corner.
  [[nodiscard]] std::string wkb(std::size_t index) const;

 private:
  friend struct OutlinesAccess;
  void write_wkb(std::size_t index, const std::function<char*(std::size_t bytes)>& room) const;

  std::shared_ptr<const Rings> rings_;
  BlobTable table_;
  std::array<double, 6> terms_{};
};

}  // namespace bitgrid
