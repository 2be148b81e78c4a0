// Searches with no preparation.
#pragma once

#include "path/query.hpp"

namespace bitgrid {

/// Looks at no more of a grid than it must. The grid does not stream.
Found search(const GridView& grid, const Query& query, const Disc& disc, const Work& work);

// These two take a grid with a closed frame, and ends that are open.
Found search_by_detours(const Grid& framed, const Query& query, const Work& work);
Found search_by_jumps(const Grid& framed, const Query& query, const Work& work);

}  // namespace bitgrid
