// Takes off a text's lines what is written round their cells.
#include <algorithm>

#include "formats/text/grid.hpp"

namespace bitgrid::io {
namespace {

bool is_markdown_rule(std::string_view row) {
  return row.find('-') != std::string_view::npos &&
         row.find_first_not_of("|-: ") == std::string_view::npos;
}

bool has_row_end(const Line& line) {
  std::string_view row = trimmed(line.text);
  if (row.size() > 5 && row.starts_with('"') && row.ends_with("\","))
    return row.find('"', 1) + 2 == row.size();
  if (!row.ends_with(';') || row.find(';') + 1 != row.size()) return false;
  return row.find_first_of(", \t") != std::string_view::npos;
}

}  // namespace

std::vector<Message> strip_remarks(std::vector<Line>& lines) {
  TextGrid skipped;
  std::erase_if(lines, [](const Line& line) {
    return line.text.starts_with("```") && line.text.rfind('`') == 2;
  });
  for (Line& line : lines) {
    const std::size_t at = std::min(line.text.find('#'), line.text.find("//"));
    if (at == std::string_view::npos) continue;
    const std::string_view row = line.text.substr(0, at);
    const std::string_view remark = line.text.substr(at);
    const auto letters = [](unsigned char a, unsigned char b) {
      return (a > 127 || std::isalpha(a) != 0) && (b > 127 || std::isalpha(b) != 0);
    };
    if (trimmed(row).empty() || (row.back() != ' ' && row.back() != '\t') ||
        row.find_first_not_of("0123456789.,;+- \t") != std::string_view::npos ||
        std::ranges::adjacent_find(remark, letters) == remark.end())
      continue;
    skipped.note_skipped("comment", {remark, line.number});
    line.text = trimmed(row);
  }
  return skipped.notes;
}

// A drawing may have the rule of such a table, but not its numbers.
bool strip_markdown_bars(std::vector<Line>& lines) {
  const auto inside_bars = [](const Line& line) {
    const std::string_view row = trimmed(line.text);
    return row.size() > 2 && row.starts_with('|') && row.ends_with('|')
               ? row.substr(1, row.size() - 2)
               : "";
  };
  const auto top = std::ranges::find_if_not(lines, &std::string_view::empty, inside_bars);
  if (lines.end() - top < 3 || !is_markdown_rule(inside_bars(top[1])) ||
      std::ranges::none_of(split(inside_bars(top[2]), '|'), is_number))
    return false;
  for (Line& line : lines) {
    if (!inside_bars(line).empty()) line.text = inside_bars(line);
  }
  return true;
}

void strip_row_ends(std::vector<Line>& lines) {
  if (2 * std::ranges::count_if(lines, has_row_end) < std::ranges::count_if(lines, has_text))
    return;
  const auto has_decimal_comma = [](const Line& line) {
    const std::string_view first = trimmed(line.text.substr(0, line.text.find(';')));
    return first.find(',') != std::string_view::npos && number_in(first, true) &&
           first.find_first_not_of("01,") != std::string_view::npos;
  };
  if (std::ranges::any_of(lines, has_decimal_comma)) return;
  for (Line& line : lines) {
    if (has_row_end(line)) line.text = line.text.substr(0, line.text.find_last_of(";,"));
  }
}

}  // namespace bitgrid::io
