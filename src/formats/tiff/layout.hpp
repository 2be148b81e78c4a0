// What the tags of a page say of its samples.
#pragma once

#include "formats/raster.hpp"
#include "formats/tiff/handle.hpp"

namespace bitgrid::io {

Layout describe_samples(const TiffHandle& tiff, const InputFile& file);

/// False for colours that libtiff has to convert.
bool describe_colours(const TiffHandle& tiff, Layout& layout);

}  // namespace bitgrid::io
