#pragma once

#include <string>
#include <vector>

namespace bitgrid::cli {

/// What to type into any POSIX shell to give it these words, whatever bytes they hold.
std::string for_shell(const std::vector<std::string>& words);

}  // namespace bitgrid::cli
