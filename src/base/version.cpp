#include "bitgrid/version.hpp"

std::string bitgrid::version() { return BITGRID_VERSION; }
