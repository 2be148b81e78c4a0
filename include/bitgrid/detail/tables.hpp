// The tables of paths and routes, whose cells may be the stacked ones of a volume.
#pragma once

#include <filesystem>

#include "bitgrid/path.hpp"
#include "bitgrid/routes.hpp"

namespace bitgrid::io {

/// For cells whose volume is not at hand.
inline constexpr detail::Extent any_volume{Grid::max_side, std::int64_t{1} << 31, Grid::max_side,
                                           true};

/// Whether the table of a path is written as a line, and not as CSV.
bool names_a_line(const std::filesystem::path& path);

void write_path(const std::filesystem::path& path, const Path& found, const detail::Extent& extent,
                const Transform* place);
void write_routes(const std::filesystem::path& path, const Routes& found,
                  const detail::Extent& extent);
void write_cut(const std::filesystem::path& path, const Routes& found,
               const detail::Extent& extent);

}  // namespace bitgrid::io
