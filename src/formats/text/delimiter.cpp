// What parts the cells of a text, if anything does.
#include <algorithm>
#include <set>

#include "formats/text/grid.hpp"

namespace bitgrid::io {
namespace {

constexpr std::size_t longest_sample = 1024;

bool is_word(std::string_view field) {
  return std::ranges::all_of(
      field, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0 || c == '_'; });
}

// Whether the line reads as cells when it is split so. Its first field may be a label.
bool splits_well(std::string_view line, char delimiter) {
  Fields fields = split(line.substr(0, longest_sample), delimiter);
  if (line.size() > longest_sample && !fields.empty()) fields.pop_back();
  if (fields.size() < 2) return false;
  const auto is_good = [&](std::string_view field) {
    if (delimiter == '|') return value_of(field).has_value();
    return looks_like_cell(field) || (delimiter != spaces && is_word(field));
  };
  if (delimiter == '|' && std::ranges::none_of(fields, is_number)) return false;
  const auto good = static_cast<std::size_t>(std::ranges::count_if(fields, is_good));
  return is_good(fields.back()) && 2 * good >= fields.size() &&
         (good > 1 || !fields.back().empty());
}

// A drawing with spaces for blanks has lines like "# # #" too, but it has unbroken walls as well,
// or nothing other than walls.
bool is_drawing(std::span<const Line> sample) {
  std::set<std::string_view> symbols;
  std::size_t numbers = 0;
  std::size_t cells = 0;
  bool walls = false;
  for (const Line& line : sample) {
    const Fields fields = split(line.text.substr(0, longest_sample), spaces);
    for (const std::string_view field : fields) {
      if (looks_like_cell(field)) {
        ++cells;
        numbers += is_number(field) ? 1 : 0;
        if (!is_marker(field)) symbols.insert(field);
      } else {
        const Fields letters = split(field, characters);
        const bool has_letters =
            std::ranges::any_of(field, [](unsigned char c) { return std::isalnum(c) != 0; });
        walls =
            walls ||
            (field.find("--", 1) != std::string_view::npos &&
             line.number == sample.back().number) ||
            (!has_letters && fields.size() == 1 && line.number > sample.front().number) ||
            (letters.size() > 2 && std::ranges::count(letters, letters[0]) == std::ssize(letters));
      }
    }
  }
  return 2 * numbers <= cells &&
         (walls || (numbers == 0 && symbols.size() <= 1 && !symbols.contains(".")));
}

// Rows of digits are cells, unless they are all 0 or one longer number, as in a column of a mask.
bool is_column_of_numbers(std::span<const Line> sample) {
  std::set<std::string_view> lines;
  for (const Line& line : sample) lines.insert(trimmed(line.text));
  if (lines.size() == 2 && lines.contains("0") && integer_in(*lines.rbegin()) > 111) return true;
  return std::ranges::all_of(lines, [](std::string_view text) {
    const bool digits = text.find_first_not_of("0123456789") == std::string_view::npos;
    return is_number(text) && !digits && text.find(',') == std::string_view::npos &&
           text.front() != '.' && text.back() != '.';
  });
}

}  // namespace

char delimiter_of(const std::vector<Line>& lines) {
  std::vector<Line> filled;
  std::ranges::copy_if(lines, std::back_inserter(filled), has_text);
  const std::vector<Line> sample = sample_of(filled);
  if (is_column_of_numbers(sample)) return spaces;
  char best = characters;
  // Lines of one word, which no delimiter splits, speak for characters.
  std::int64_t most =
      std::ranges::count_if(sample,
                            [](const Line& line) {
                              const std::string_view text = trimmed(line.text);
                              const bool size =
                                  text.size() < 7 && !text.starts_with('0') && integer_in(text);
                              const auto letters = std::ranges::count_if(
                                  text, [](unsigned char c) { return std::isalpha(c) != 0; });
                              return text.find_first_of(" \t;,|") == std::string_view::npos &&
                                     !(size && line.number <= 2) && 2 * letters < std::ssize(text);
                            }) -
      1;
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    const std::int64_t good = std::ranges::count_if(
        sample, [&](const Line& line) { return splits_well(line.text, delimiter); });
    // One line alone may be a size header or a title.
    const bool enough = good > 1 || (good == 1 && splits_well(sample.back().text, delimiter));
    if (enough && good > most) {
      most = good;
      best = delimiter;
    }
  }
  return best == spaces && is_drawing(sample) ? char{characters} : best;
}

}  // namespace bitgrid::io
