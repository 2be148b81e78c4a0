// Where rows of samples go to be written.
#pragma once

#include "bitgrid/detail/output_file.hpp"
#include "formats/raster.hpp"

namespace bitgrid::io {

class Sink {
 public:
  virtual ~Sink() = default;

  /// Laid out as a Raster gives it.
  virtual void write_row(const std::uint8_t* row) = 0;
  virtual void finish() {}
};

using SinkPtr = std::unique_ptr<Sink>;

/// For Writer::open.
template <class Kind>
SinkPtr make_sink(OutputFile& file, const Layout& layout) {
  return std::make_unique<Kind>(file, layout);
}

/// A PNG that goes to `put`, and not to a file.
SinkPtr png_sink(std::function<void(std::string_view)> put, const Layout& layout);

}  // namespace bitgrid::io
