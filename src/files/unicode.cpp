#include "files/unicode.hpp"

#include <utf8.h>

#include <cstdint>

#include "bitgrid/detail/text.hpp"

namespace bitgrid::io {

std::string_view take_character(std::string_view& text) {
  const char* end = text.data();
  if (is_ascii(text.substr(0, 1)) || utf8::find_invalid(text.substr(0, 4)) == 0) {
    ++end;
  } else {
    utf8::unchecked::next(end);
  }
  const std::string_view character(text.data(), end);
  text.remove_prefix(character.size());
  return character;
}

char32_t code_of(std::string_view character) {
  return character.size() == 1 ? static_cast<std::uint8_t>(character[0])
                               : utf8::unchecked::peek_next(character.data());
}

bool is_ascii(std::string_view text) {
  std::uint8_t any = 0;
  for (const char c : text) any |= c;
  return any < 0x80;
}

std::string valid_utf8(std::string_view text) { return utf8::replace_invalid(text); }

}  // namespace bitgrid::io
