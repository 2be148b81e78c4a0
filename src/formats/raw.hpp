// A file of bare numbers, whose size and type the user gives.
#pragma once

#include "formats/raster.hpp"

namespace bitgrid::io {

/// As ReadOptions::raw describes it.
RasterPtr open_raw(const File& file, const ReadOptions& options);

/// How long a file of that form is.
std::int64_t bytes_of_raw(std::string_view text);

}  // namespace bitgrid::io
