#include "formats/text/grid.hpp"

#include <algorithm>
#include <set>

namespace bitgrid::io {
namespace {

constexpr std::size_t longest_sample = 1024;

bool has_text(const Line& line) { return !trimmed(line.text).empty(); }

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

// The rows that a size header promises are followed only by lines of another width.
bool ends_before_the_text(const TextGrid& grid, std::int64_t rows, std::int64_t cols) {
  if (rows + 1 >= std::ssize(grid.rows)) return false;
  for (std::int64_t r = 1; r < std::ssize(grid.rows); ++r) {
    if ((count_fields(grid.rows[r].text, grid.delimiter) == cols) != (r <= rows)) return false;
  }
  return true;
}

bool is_markdown_rule(std::string_view row) {
  return row.find('-') != std::string_view::npos &&
         row.find_first_not_of("|-: ") == std::string_view::npos;
}

// Takes the outer bars off a Markdown table. A drawing may have its rule, but not its numbers.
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

// MATLAB ends each row with a semicolon, and a list of strings with a comma.
bool has_row_end(const Line& line) {
  std::string_view row = trimmed(line.text);
  if (row.size() > 5 && row.starts_with('"') && row.ends_with("\","))
    return row.find('"', 1) + 2 == row.size();
  if (!row.ends_with(';') || row.find(';') + 1 != row.size()) return false;
  return row.find_first_of(", \t") != std::string_view::npos;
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

// A single column such as [0110] or 0110, is rows of digits.
void spread_digits(TextGrid& grid) {
  if (grid.cols != 1 || grid.delimiter == characters) return;
  std::vector<Line> rows = grid.rows;
  for (Line& row : rows) {
    row.text = split(row.text, grid.delimiter)[grid.first_col];
    if (row.text.size() < 2 || row.text.size() != rows[0].text.size() ||
        row.text.find_first_not_of("01") != std::string_view::npos)
      return;
  }
  grid = {.rows = rows, .cols = std::ssize(rows[0].text), .notes = grid.notes};
}

}  // namespace

void TextGrid::note_skipped(std::string_view what, const Line& line) {
  constexpr std::size_t most_notes = 5;
  if (notes.size() < most_notes) {
    notes.emplace_back(fmt::format("skipped the {} in line {}: {}", what, line.number,
                                   in_quotes(trimmed(line.text))));
  } else if (notes.size() == most_notes) {
    notes.emplace_back(fmt::format("skipped more lines, from line {}", line.number));
  }
}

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

std::vector<Line> sample_of(std::span<const Line> lines) {
  const std::size_t count = std::min<std::size_t>(lines.size(), 40);
  std::vector<Line> sample;
  sample.reserve(count);
  for (std::size_t i = 1; i <= count; ++i) sample.push_back(lines[i * lines.size() / count - 1]);
  return sample;
}

std::int64_t count_fields(std::string_view line, char delimiter) {
  std::string space;
  const std::optional<std::string_view> bytes = as_bytes(line, delimiter, space);
  return bytes ? std::ssize(*bytes) : std::ssize(split(line, delimiter));
}

void expect_rectangle(const InputFile& file, TextGrid& grid) {
  if (grid.rows.empty()) file.fail("it holds no grid");
  grid.cols = count_fields(grid.rows.front().text, grid.delimiter);
  for (std::size_t r = 1; r < grid.rows.size(); ++r) {
    const std::int64_t cols = count_fields(grid.rows[r].text, grid.delimiter);
    if (cols == grid.cols) continue;
    if (r == 1 && grid.rows.size() > 2 && count_fields(grid.rows[2].text, grid.delimiter) == cols) {
      file.fail_at(grid.rows[0].number, "this row has {} cells, but the rows below have {}",
                   grid.cols, cols);
    }
    file.fail_at(grid.rows[r].number, "this row has {} cells, but the rows above have {}", cols,
                 grid.cols);
  }
}

void take_size_header(const InputFile& file, TextGrid& grid, std::int64_t cols, bool fits) {
  if (grid.rows.size() < 2) return;
  const Line first = grid.rows.front();
  const Fields fields =
      split(first.text.substr(0, 64), grid.delimiter == ';' ? ';' : char{commas_or_spaces});
  std::vector<std::int64_t> size;
  for (const std::string_view field : fields)
    size.push_back(field.starts_with('0') ? -1 : integer_in(field).value_or(-1));
  if (size.empty() || size.size() > 2 || std::ranges::min(size) < 0) return;
  if (!fits && size.back() == cols && ends_before_the_text(grid, size.front(), cols)) {
    for (const Line& line : std::span(grid.rows).subspan(size.front() + 1))
      grid.note_skipped("text after the grid", line);
    grid.rows.resize(size.front() + 1);
  }
  const std::int64_t rows = std::ssize(grid.rows) - 1;
  const bool matches = size.front() == rows && (size.size() == 1 || size.back() == cols);
  if (fits) {
    if (matches)
      grid.notes.emplace_back(fmt::format(
          "line {} could be a size header, but is read as a row of cells", first.number));
    return;
  }
  if (size.front() == cols && size.back() == rows && !matches) {
    grid.notes.emplace_back(
        fmt::format("the size header in line {} is read as width and height", first.number));
  } else if (!matches) {
    file.fail_at(first.number,
                 "{} is neither a row of {} cells nor the size of the {} rows of {} cells below",
                 in_quotes(trimmed(first.text)), cols, rows, cols);
  }
  grid.rows.erase(grid.rows.begin());
}

TextGrid find_text_grid(const InputFile& file, std::string& text, const ReadOptions& options) {
  std::vector<Line> lines = lines_of(text);
  const std::vector<Message> remarks = strip_remarks(lines);
  if (std::ranges::none_of(lines, has_text)) file.fail("it holds no grid, only blank lines");
  for (const std::string_view start : {"<!DOCTYPE", "<!doctype", "<html", "<?xml", "<svg"}) {
    if (trimmed(text).starts_with(start)) file.fail("this is a web page or XML, not a grid");
  }
  const auto expect_no = [&](const char* option, std::optional<bool> given) {
    if (given == true)
      file.refuse({Option{option, true},
                   " is for a table, whose cells are parted by commas, tabs or spaces"});
  };
  if (std::optional<TextGrid> literal = find_literal(file, text)) {
    expect_no("header", options.header);
    expect_no("index", options.index);
    spread_digits(*literal);
    return std::move(*literal);
  }
  strip_row_ends(lines);
  const char delimiter = strip_markdown_bars(lines) ? '|' : delimiter_of(lines);
  if (delimiter == characters) {
    expect_no("index", options.index);
    if (options.header == true) lines.erase(std::ranges::find_if(lines, has_text));
  }
  TextGrid grid = delimiter == characters ? find_drawing(file, lines)
                                          : find_table(file, lines, delimiter, options);
  spread_digits(grid);
  grid.notes.insert(grid.notes.end(), remarks.begin(), remarks.end());
  return grid;
}

}  // namespace bitgrid::io
