// Names of the detail namespace that every job uses.
#pragma once

#include "bitgrid/view.hpp"

namespace bitgrid {

// NOLINTBEGIN(misc-unused-using-decls): the jobs that include this file use them.
using detail::Extent;
using detail::extent_of;
using detail::Message;
using detail::Option;
// NOLINTEND(misc-unused-using-decls)

}  // namespace bitgrid
