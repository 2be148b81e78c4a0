// From an opened file to its selected cells.
#pragma once

#include "formats/source.hpp"
#include "map/kept_file.hpp"
#include "map/selected_rows.hpp"

namespace bitgrid::io {

/// Selects in the whole source. Given the kept file, the map has its values.
Map read_map(const Source& source, const ReadOptions& given,
             const std::optional<KeptFile>& kept = {});

/// Null if the source should be read into memory. Otherwise `details` must outlive the rows.
std::shared_ptr<SelectedRows> stream(const Source& source, const ReadOptions& options,
                                     Map& details);

/// Like read_map(), but only to count, and so in flat memory.
std::int64_t count_selected(const Source& source, const ReadOptions& options, Map& details);

}  // namespace bitgrid::io

namespace bitgrid {

/// What pictures need to know of a MapFile, beyond its public face.
struct MapFileAccess {
  static const io::Source& source(const MapFile& file);
};

}  // namespace bitgrid
