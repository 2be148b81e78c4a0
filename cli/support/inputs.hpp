#pragma once

#include <string>
#include <vector>

#include "bitgrid/io.hpp"

namespace bitgrid::cli {

/// With each folder replaced by its files of known extensions, sorted.
std::vector<std::string> files_among(const std::vector<std::string>& paths);

/// One that gives every world column that any of the files has.
std::optional<Transform> fullest_transform(const std::vector<std::string>& files,
                                           const ReadOptions& options);

}  // namespace bitgrid::cli
