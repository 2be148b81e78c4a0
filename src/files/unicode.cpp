#include "files/unicode.hpp"

#include <algorithm>
#include <charconv>

namespace bitgrid::io {
namespace {

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  const int more = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  text.push_back(static_cast<char>(0xFF80 >> more | code >> 6 * more));
  for (int i = more; i-- > 0;) text.push_back(static_cast<char>(0x80 | (code >> 6 * i & 63)));
}

std::string from_utf16(std::string_view bytes, bool big_endian, const InputFile& file) {
  if (bytes.size() % 2 != 0) file.fail("the UTF-16 text is cut off at byte {}", bytes.size());
  const auto unit = [&](std::size_t i) -> char32_t {
    return static_cast<std::uint8_t>(bytes[i + (big_endian ? 0 : 1)]) << 8 |
           static_cast<std::uint8_t>(bytes[i + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    char32_t code = unit(i);
    if (code >> 10 == 0x36 && i + 2 < bytes.size())
      code = 0x10000 + ((code & 1023) << 10 | (unit(i += 2) & 1023));
    append_utf8(text, code);
  }
  return text;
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

std::string_view take_character(std::string_view& text) {
  const auto first = static_cast<std::uint8_t>(text[0]);
  std::size_t size = first < 0xC2 || first > 0xF4 ? 1 : std::countl_one(first);
  for (std::size_t i = 1; i < size; ++i) {
    if (i >= text.size() || (text[i] & 0xC0) != 0x80) size = 1;
  }
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

char32_t code_of(std::string_view character) {
  char32_t code = static_cast<std::uint8_t>(character[0]);
  if (character.size() > 1) code &= 0x7F >> character.size();
  for (const char c : character.substr(1)) code = code << 6 | (c & 63);
  return code;
}

bool is_ascii(std::string_view text) {
  std::uint8_t any = 0;
  for (const char c : text) any |= c;
  return any < 0x80;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const char32_t code = code_of(character);
    const bool bad = character.size() == 1 ? code >= 0x80 : code >> 11 == 0x1B || code > 0x10FFFF;
    append_utf8(valid, bad ? 0xFFFD : code);
  }
  return valid;
}

std::string in_quotes(std::string_view text) {
  std::string shown;
  for (int count = 0; count < 40 && !text.empty(); ++count) shown += take_character(text);
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < 32 || c == 127; }, ' ');
  return "'" + valid_utf8(shown) + (text.empty() ? "'" : "...'");
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : valid_utf8(text)) {
    if (c == '"' || c == '\\') json += '\\';
    json += static_cast<unsigned char>(c) < 32 || c == '<' ? fmt::format("\\u{:04x}", +c)
                                                           : std::string(1, c);
  }
  return json + '"';
}

std::string xml_text(std::string_view text) {
  std::string xml;
  for (const char c : valid_utf8(text)) {
    if (c == '<' || c == '>' || c == '&') {
      xml += fmt::format("&#{};", +c);
    } else {
      xml += static_cast<unsigned char>(c) < 32 ? ' ' : c;
    }
  }
  return xml;
}

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<double> number_in(std::string_view text, bool decimal_comma) {
  if (decimal_comma && text.find(',') != std::string_view::npos) {
    std::string with_point(text);
    with_point[text.find(',')] = '.';
    return number_in(with_point);
  }
  if (text.size() > 1 && text[0] == '+') text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return number;
}

std::optional<std::int64_t> integer_in(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return number;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trimmed(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(" \t\n")));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::string read_text(const InputFile& file) {
  const auto refuse = [&](std::size_t at) {
    file.fail("byte {} is not text, and the file is not PNG, TIFF, PNM, JPEG, BMP, GIF or .npy",
              at);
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

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  while (!text.empty()) {
    lines.push_back({text.substr(0, text.find('\n')), std::ssize(lines) + 1});
    text.remove_prefix(std::min(lines.back().text.size() + 1, text.size()));
  }
  return lines;
}

}  // namespace bitgrid::io
