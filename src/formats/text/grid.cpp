#include "formats/text/grid.hpp"

#include <algorithm>

namespace bitgrid::io {
namespace {

// The rows that a size header promises are followed only by lines of another width.
bool ends_before_the_text(const TextGrid& grid, std::int64_t rows, std::int64_t cols) {
  if (rows + 1 >= std::ssize(grid.rows)) return false;
  for (std::int64_t r = 1; r < std::ssize(grid.rows); ++r) {
    if ((count_fields(grid.rows[r].text, grid.delimiter) == cols) != (r <= rows)) return false;
  }
  return true;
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
