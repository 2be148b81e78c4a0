#include "bitgrid/detail/text.hpp"

#include <algorithm>
#include <charconv>

#include "files/unicode.hpp"

namespace bitgrid::io {

std::string printable(std::string_view text) {
  std::string shown = valid_utf8(text);
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < 32 || c == 127; }, ' ');
  return shown;
}

std::string in_quotes(std::string_view text) {
  std::string shown;
  for (int count = 0; count < 40 && !text.empty(); ++count) shown += take_character(text);
  return "'" + printable(shown) + (text.empty() ? "'" : "...'");
}

std::string one_of(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += &word == &words.back() ? " or " : ", ";
    text += word;
  }
  return text;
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

std::optional<Number> exact_number_in(std::string_view text, bool decimal_comma) {
  if (const auto whole = integer_in(text)) return static_cast<Number>(*whole);
  std::uint64_t large = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), large);
  if (error == std::errc() && end == text.data() + text.size()) return static_cast<Number>(large);
  return number_in(text, decimal_comma);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trimmed(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(" \t\n")));
    text.remove_prefix(words.back().size());
  }
  return words;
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
