// From a file's bytes to plain text.
#include <utf8.h>

#include <algorithm>

#include "bitgrid/detail/text.hpp"
#include "files/unicode.hpp"
#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian, const InputFile& file) {
  if (bytes.size() % 2 != 0) file.fail("the UTF-16 text is cut off at byte {}", bytes.size());
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = load<char16_t>(&bytes[2 * i], big_endian);
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::invalid_utf16&) {
    file.fail("the UTF-16 text is damaged: it holds half of a character");
  }
}

// What web pages and word processors put into pasted text.
std::string without_invisibles(std::string_view rest) {
  std::string text;
  while (!rest.empty()) {
    const std::string_view character = take_character(rest);
    const char32_t code = code_of(character);
    if (code == 0xA0 || code == 0x3000 || code == 0x202F || (code >= 0x2000 && code <= 0x200A)) {
      text += ' ';
    } else if (code == 0x2212) {
      text += '-';
    } else if (code >= 0xFF01 && code <= 0xFF5E) {
      text += static_cast<char>(code - 0xFEE0);  // The full-width forms of ASCII.
    } else if (code == 0x2018 || code == 0x2019 || code == 0x201C || code == 0x201D) {
      text += code < 0x201C ? '\'' : '"';
    } else if (code != 0xFEFF && code != 0xFE0F && code != 0x2060 &&
               (code < 0x200B || code > 0x200F)) {
      text += character;
    }
  }
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t stop = std::min(text.find('\r', start), text.size());
    std::char_traits<char>::move(&text[kept], &text[start], stop - start);
    kept += stop - start;
    start = stop + 1;
    if (start < text.size() && text[start] != '\n') text[kept++] = '\n';
  }
  text.resize(kept);
}

bool is_control(unsigned char c) { return c < 32 && c != '\t' && c != '\n' && c != '\r'; }

}  // namespace

std::string read_text(const InputFile& file, const Message& nor_else) {
  const auto refuse = [&](std::size_t at) {
    throw FileError(
        (Message(fmt::format("byte {} is not text", at)) += nor_else).about(file.name()));
  };
  const std::string head = file.head(64);
  const bool little =
      head.starts_with("\xFF\xFE") || (head.size() > 1 && head[0] >= '\t' && head[1] == 0);
  const bool big =
      head.starts_with("\xFE\xFF") || (head.size() > 1 && head[0] == 0 && head[1] >= '\t');
  if (!little && !big && head.size() == 64 && std::ranges::any_of(head, is_control)) {
    refuse(std::ranges::find_if(head, is_control) - head.begin());
  }
  std::string text = file.head(file.size());
  if (little || big) text = from_utf16(text, big, file);
  if (text.ends_with('\x1A')) text.pop_back();
  std::uint8_t controls = 0;
  std::uint8_t all_bits = 0;
  std::uint8_t returns = 0;
  for (const char c : text) {
    controls |= is_control(c) ? 1 : 0;
    returns |= c == '\r' ? 1 : 0;
    all_bits |= c;
  }
  if (controls != 0) refuse(std::ranges::find_if(text, is_control) - text.begin());
  if (all_bits >= 0x80) text = without_invisibles(text);
  if (returns != 0) unify_line_ends(text);
  return text;
}

}  // namespace bitgrid::io
