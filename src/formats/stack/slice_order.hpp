// The order that the names of slices give them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bitgrid/detail/message.hpp"

namespace bitgrid::io {

/// As people would: 2 before 10, -1 before 0, and 0.25 before 0.5. Returns a note if their numbers
/// have a gap.
std::optional<detail::Message> sort_slices(std::vector<std::string>& files);

}  // namespace bitgrid::io
