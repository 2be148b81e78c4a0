#include "classic/excerpt.hpp"

#include <fmt/ranges.h>

#include <set>
#include <span>

#include "bitgrid/detail/text.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {

std::string without_trailing_space(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  std::string kept;
  for (const io::Line& line : io::lines_of(text.substr(0, text.find_last_not_of(blanks) + 1))) {
    kept += line.text.substr(0, line.text.find_last_not_of(blanks) + 1);
    kept += '\n';
  }
  return kept;
}

std::string gist_of(std::string_view messages) {
  constexpr std::ptrdiff_t first_lines = 3;
  constexpr std::ptrdiff_t last_lines = 8;
  // After a sanitizer's summary, which names the line, comes only a map of memory.
  const std::size_t end =
      messages.find('\n', std::min(messages.rfind("SUMMARY: "), messages.size()));
  std::string whole = without_trailing_space(messages.substr(0, end));
  const std::vector<io::Line> lines = io::lines_of(whole);
  if (std::ssize(lines) <= first_lines + 1 + last_lines) return whole;

  std::vector<std::string_view> kept;
  std::set<std::string_view> later;
  for (auto line = lines.size(); line-- > 0;) {
    const bool only_underlines = lines[line].text.find_first_not_of(" ^~") == std::string::npos;
    if (!only_underlines && later.insert(lines[line].text).second) kept.push_back(lines[line].text);
  }
  std::ranges::reverse(kept);
  if (std::ssize(kept) <= first_lines + last_lines)
    return fmt::format("{}\n(repeated lines are left out)\n", fmt::join(kept, "\n"));
  return fmt::format("{}\n...\n{}\n", fmt::join(std::span(kept).first(first_lines), "\n"),
                     fmt::join(std::span(kept).last(last_lines), "\n"));
}

std::string shown(std::string_view heading, std::string_view text, std::string_view where_rest) {
  constexpr std::size_t most_lines = 40;
  constexpr std::size_t most_columns = 130;
  const std::string whole = without_trailing_space(text);
  const std::vector<io::Line> lines = io::lines_of(whole);
  std::string block = fmt::format("\n{}:{}\n", heading, whole.empty() ? " (nothing)" : "");
  for (const io::Line& line : std::span(lines).first(std::min(lines.size(), most_lines))) {
    std::string row = io::valid_utf8(line.text.substr(0, most_columns));
    std::ranges::replace_if(
        row, [](unsigned char c) { return c < ' ' && c != '\t'; }, '?');
    block += row + (line.text.size() > most_columns ? "...\n" : "\n");
  }
  if (lines.size() <= most_lines) return block;
  const auto rest = static_cast<std::int64_t>(lines.size() - most_lines);
  return block + fmt::format("... and {}; {}\n", counted(rest, "more line"), where_rest);
}

}  // namespace bitgrid::cli
