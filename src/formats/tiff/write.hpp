#pragma once

#include "formats/format.hpp"

namespace bitgrid::io {

Writer tiff_writer();

}  // namespace bitgrid::io
