#pragma once

#include "formats/format.hpp"

namespace bitgrid::io {

/// A file of rows, which appears when it is committed.
class RasterWriter {
 public:
  RasterWriter(const std::filesystem::path& path, const Writer& writer, const Layout& layout)
      : file_(path, writer.access), sink_(writer.open(file_, layout)) {}

  void write_row(const void* row) { sink_->write_row(static_cast<const std::uint8_t*>(row)); }

  void commit() {
    sink_->finish();
    sink_.reset();
    file_.commit();
  }

 private:
  OutputFile file_;
  SinkPtr sink_;
};

/// With the grid's size and place.
inline Layout layout_of(const GridView& grid, ValueType type) {
  Layout layout{.rows = grid.rows(), .cols = grid.cols(), .type = type};
  if (grid.transform() != nullptr) layout.transform = *grid.transform();
  layout.volume = grid.internal.volume;
  if (grid.internal.map != nullptr) layout.array_shape = grid.internal.map->internal.array_shape;
  return layout;
}

}  // namespace bitgrid::io
