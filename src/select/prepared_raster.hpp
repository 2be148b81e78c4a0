// A grey picture made ready for its threshold, by ReadOptions::smooth and ReadOptions::background.
#pragma once

#include "bitgrid/detail/formats.hpp"
#include "select/raster_selection.hpp"

namespace bitgrid::io {

/// Throws InvalidArgument, and says that the file is no grey picture because of `cause`.
[[noreturn]] void refuse_to_prepare(const InputFile& file, const ReadOptions& options,
                                    std::string_view cause);

/// Like select_in_raster(), in a prepared copy of the raster, which the selection keeps. `details`
/// gives the size of cells, and gets the hints.
RasterSelection select_in_prepared(const InputFile& file, Raster& raster,
                                   const ReadOptions& options, Map& details, const Work& work);

}  // namespace bitgrid::io
