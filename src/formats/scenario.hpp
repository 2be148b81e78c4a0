// The queries of the Moving AI benchmarks.
#pragma once

#include "bitgrid/detail/input_file.hpp"
#include "bitgrid/scenario.hpp"

namespace bitgrid::io {

Scenario parse_scenario(const InputFile& file, const GridView& map);

}  // namespace bitgrid::io
