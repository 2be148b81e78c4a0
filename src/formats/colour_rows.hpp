#pragma once

#include "formats/raster.hpp"

namespace bitgrid::io {

/// Any picture as red, green, blue and alpha, each from 0 to 255. Simple, and not fast.
class ColourRows {
 public:
  using Colour = std::array<double, 4>;

  /// With a channel, that alone is read, as grey.
  explicit ColourRows(Raster& raster, std::optional<std::int64_t> channel = {})
      : raster_(raster), channel_(channel), colours_(raster.layout.cols) {}

  /// Good until the next call.
  std::span<const Colour> read(std::int64_t row);

 private:
  Raster& raster_;
  std::optional<std::int64_t> channel_;
  std::vector<Colour> colours_;
};

}  // namespace bitgrid::io
