// Splits a picture into light and dark cells.
#pragma once

#include "select/raster_selection.hpp"

namespace bitgrid::io {

struct ShadeRequest {
  bool light;
  int channel;
  std::optional<Number> threshold;  ///< Otsu's, if none is given.
  bool is_default;                  ///< The user has not said which cells are meant.
  bool in_memory;
  bool doubts_threshold;
  /// It is a drawing, so what is transparent is white even if all else has one colour.
  bool is_on_paper = false;
};

RasterSelection select_by_shade(Raster& raster, const ShadeRequest& request, const Work& work);

}  // namespace bitgrid::io
