// What the front ends ask of selections and maps, beside the public calls.
#pragma once

#include "bitgrid/io.hpp"

namespace bitgrid::io {

/// Throws InvalidArgument unless it has the syntax of ReadOptions::select.
void check_selection(std::string_view spec);

/// Costs::table for the values of this grid, from a text such as ".=1,S=3" or "#00ff00=2".
std::map<double, double> cost_table(std::string_view spec, const GridView& grid);

/// Throws InvalidArgument if ReadOptions::smooth or background makes no sense, or cannot go with
/// the other options.
void check_preparation(const ReadOptions& options);

/// What open_values() opens, as a grid that streams and has those numbers for its values.
struct Image {
  GridView grid;
  std::vector<Note> notes{};
  std::vector<std::string> companions{};  ///< As in Origin.
};
/// With ReadOptions::by it is of labels: letters count, and no channel is taken out of a colour.
Image open_image(const std::filesystem::path& path, const ReadOptions& options);

/// Those of a file, without its transparency.
std::int64_t colour_channels_of(const std::filesystem::path& path, const ReadOptions& options);

/// from_array(), for the stacked rows of a volume too.
Map map_of_array(const ArrayView& array, const std::optional<detail::Extent>& volume,
                 const ArrayOptions& options);

/// Like read(), but a raster that has no default selection gives its non-zero cells, and says in
/// Origin::why_no_selection what read() would have thrown.
Map read_for_values(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace bitgrid::io
