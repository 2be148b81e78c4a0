#include "formats/text/fields.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace bitgrid::io {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }

// Takes a field in quotes off the line, if it starts with one that ends where a field may.
template <class Ends>
std::optional<std::string_view> take_quoted(std::string_view& line, Ends&& ends) {
  if (line.size() < 2 || (line[0] != '"' && line[0] != '\'')) return {};
  for (std::size_t close = 0; (close = line.find(line[0], close + 1)) != std::string_view::npos;) {
    if (close + 1 < line.size() && !ends(line[close + 1]) && !is_blank(line[close + 1])) continue;
    const std::string_view field = line.substr(1, close - 1);
    line.remove_prefix(close + 1);
    return field.size() == 1 ? field : trimmed(field);
  }
  return {};
}

template <class Ends>
std::string_view take_field(std::string_view& line, Ends&& ends) {
  while (!line.empty() && line[0] == ' ') line.remove_prefix(1);
  const std::optional<std::string_view> in_quotes = take_quoted(line, ends);
  std::size_t size = 0;
  while (size < line.size() && !ends(line[size])) ++size;
  const std::string_view field = line.substr(0, size);
  line.remove_prefix(size);
  return in_quotes ? *in_quotes : trimmed(field);
}

bool equals_in_any_case(std::string_view field, std::string_view lower) {
  return field.size() == lower.size() && lower_case(field) == lower;
}

}  // namespace

void split(std::string_view line, char delimiter, Fields& fields) {
  fields.clear();
  if (delimiter == characters) {
    while (!line.empty()) fields.push_back(take_character(line));
  } else if (delimiter == spaces || delimiter == commas_or_spaces) {
    const auto ends = [comma = delimiter == spaces ? ' ' : ','](char c) {
      return is_blank(c) || c == comma;
    };
    while (!line.empty())
      ends(line[0]) ? line.remove_prefix(1) : fields.push_back(take_field(line, ends));
  } else {
    for (;; line.remove_prefix(1)) {
      fields.push_back(take_field(line, [delimiter](char c) { return c == delimiter; }));
      if (line.empty()) return;
    }
  }
}

std::optional<std::string_view> as_bytes(std::string_view line, char delimiter,
                                         std::string& space) {
  if (delimiter == characters) return is_ascii(line) ? std::optional(line) : std::nullopt;
  if (delimiter == spaces || delimiter == commas_or_spaces) line = trimmed(line);
  if (line.size() % 2 == 0) return {};
  const char between = delimiter == commas_or_spaces ? ',' : delimiter;
  const std::size_t pairs = line.size() / 2;
  space.resize(pairs + 1);
  const char* in = line.data();
  char* out = space.data();
  const auto is_odd = [between](char c) {
    return static_cast<int>(static_cast<signed char>(c) <= '"') | static_cast<int>(c == between) |
           static_cast<int>(c == '\'');
  };
  std::uint8_t odd = is_odd(out[pairs] = line.back());
  for (std::size_t i = 0; i < pairs; ++i)
    odd |= is_odd(out[i] = in[2 * i]) | static_cast<int>(in[2 * i + 1] != between);
  return odd == 0 ? std::optional<std::string_view>(space) : std::nullopt;
}

std::optional<double> value_of(std::string_view field) {
  if (field.size() <= 1) {
    const int digit = field.empty() ? 0 : field[0] - '0';
    return digit >= 0 && digit <= 9 ? std::optional<double>(digit) : std::nullopt;
  }
  if (const std::optional<double> number = number_in(field, true)) return number;
  if (equals_in_any_case(field, "true")) return 1;
  if (equals_in_any_case(field, "false")) return 0;
  for (const std::string_view missing : {"na", "n/a", "#n/a", "<na>", "null", "none"}) {
    if (equals_in_any_case(field, missing)) return NAN;
  }
  // As C and Java write them: 0xFF, 0.0f, 1L, 0u.
  if (std::uint64_t hex = 0;
      field.size() > 2 && (field.starts_with("0x") || field.starts_with("0X")) &&
      std::from_chars(field.data() + 2, field.data() + field.size(), hex, 16).ptr ==
          field.data() + field.size() &&
      field.size() % 2 == 0 && field.size() <= 10) {
    return static_cast<double>(hex);
  }
  const bool suffix = std::string_view("fFlLuU").find(field.back()) != std::string_view::npos;
  return suffix ? number_in(field.substr(0, field.size() - 1)) : std::nullopt;
}

bool looks_like_cell(std::string_view field) {
  if (value_of(field)) return true;
  take_character(field);
  return field.empty();
}

}  // namespace bitgrid::io
