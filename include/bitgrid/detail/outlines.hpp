#pragma once

#include "bitgrid/outlines.hpp"

namespace bitgrid {

struct OutlinesAccess {
  static BlobTable take_table(Outlines&& outlines) { return std::move(outlines.table_); }

  /// Like Outlines::wkb(), into the memory that `room` gives.
  static void write_wkb(const Outlines& outlines, std::size_t index,
                        const std::function<char*(std::size_t bytes)>& room) {
    outlines.write_wkb(index, room);
  }
};

}  // namespace bitgrid
