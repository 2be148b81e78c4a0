// The characters of a text in UTF-8.
#pragma once

#include <string_view>

namespace bitgrid::io {

/// Takes the first character off a text that is not empty. A byte that is not UTF-8 stands alone.
std::string_view take_character(std::string_view& text);

/// Of what take_character() gave.
char32_t code_of(std::string_view character);

bool is_ascii(std::string_view text);

}  // namespace bitgrid::io
