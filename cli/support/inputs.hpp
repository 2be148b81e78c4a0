#pragma once

#include <string>
#include <vector>

namespace bitgrid::cli {

/// With each folder replaced by its files of known extensions, sorted.
std::vector<std::string> files_among(const std::vector<std::string>& paths);

}  // namespace bitgrid::cli
