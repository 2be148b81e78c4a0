// Units of length.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bitgrid/world.hpp"

namespace bitgrid::io {

/// With one spelling for the micrometre and one for the ångström; any other name stays as it is.
std::string unit_named(std::string_view name);

/// Such as "m" for "metres"; nothing if the unit is not known.
std::optional<std::string> short_name_of_unit(std::string_view name);

/// The short names of all that are known.
std::vector<std::string> unit_names();

/// The short name of the unit that is this many metres long, if it has one.
std::optional<std::string> unit_of_length(double metres);

/// How many of `unit` there are in one `other`; nothing if that is not known.
std::optional<double> units_in(std::string_view other, std::string_view unit);

/// From the text of ReadOptions::cell_sizes. Throws InvalidArgument, also if the sizes are not for
/// a grid of this many dimensions, where that is known.
Transform parse_cell_sizes(std::string_view text, std::optional<int> dimensions = {});

/// Those for one plane, if they are the three of a volume.
std::string without_depth(std::string cell_sizes);

}  // namespace bitgrid::io
