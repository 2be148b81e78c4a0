// The cells of the page that a handle is at.
#pragma once

#include "formats/raster.hpp"
#include "formats/tiff/handle.hpp"

namespace bitgrid::io {

/// As they are stored, `shift` bytes after where the directory says.
RasterPtr open_samples(File file, const TiffHandle& tiff, const Layout& layout, int threads,
                       std::int64_t shift = 0);

/// Whole, as libtiff converts them.
RasterPtr read_as_rgb(TiffHandle& tiff, Layout layout);

}  // namespace bitgrid::io
