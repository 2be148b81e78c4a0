#pragma once

#include <string>
#include <vector>

namespace bitgrid {

/// The release, such as "0.1.0".
[[nodiscard]] std::string version();

/// The instruction sets that this build can use on this CPU, best first, such as "avx2".
[[nodiscard]] std::vector<std::string> vector_targets();

/// The one in use: the best, unless the environment variable BITGRID_TARGET names another.
[[nodiscard]] std::string vector_target();

}  // namespace bitgrid
