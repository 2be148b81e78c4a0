#pragma once

#include "bitgrid/detail/file_values.hpp"
#include "formats/source.hpp"

namespace bitgrid::io {

/// With the file still open, for a MapFile.
KeptFile kept_open(const Source& source, const ReadOptions& options);

/// For a Map, of which a program may hold more than it can have open files.
KeptFile kept_closed(const Source& source, const ReadOptions& options);

/// Throws FileError if the file was not kept, and has changed or gone.
std::unique_ptr<Source> source_of(const KeptFile& kept);

/// Collects rows of numbers into one array.
class ValueCollector {
 public:
  /// `row` gives the type and the width.
  ValueCollector(std::int64_t rows, const ArrayView& row);
  void add(std::int64_t index, const ArrayView& row);

  Buffer<std::byte> bytes;
  ArrayView array;
};

}  // namespace bitgrid::io
