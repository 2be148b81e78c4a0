// A grid with one character a cell: rows of digits, or a drawing.
#include <algorithm>
#include <map>
#include <set>

#include "formats/text/grid.hpp"

namespace bitgrid::io {
namespace {

bool is_letter(std::string_view character) {
  const char32_t code = code_of(character);
  if (code < 0x80) return std::isalpha(static_cast<int>(code)) != 0 && !is_marker(character);
  const bool symbol = (character.size() > 1 && code < 0xC0) || code == 0xD7 ||
                      (code >= 0x2000 && code < 0x3040) || code >= 0x1F000;
  return !symbol;
}

std::string_view without_trailing_space(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}
bool is_blank(const Line& line) { return !has_text(line); }
std::int64_t width_of(const Line& line) { return count_fields(line.text, characters); }

// Tells titles and comments from rows, by letters that the rows do not have.
class Alphabet {
 public:
  explicit Alphabet(std::vector<Line> lines) {
    std::erase_if(lines, is_blank);
    sample_ = sample_of(lines);
    std::map<std::int64_t, int> widths;
    for (Line& line : sample_) {
      line.text = trimmed(line.text);
      if (++widths[width_of(line)] >= widths[usual_width_]) usual_width_ = width_of(line);
    }
    std::erase_if(sample_, [&](const Line& line) { return width_of(line) != usual_width_; });
    for (const Line& line : sample_) {
      const Fields all = split(line.text.substr(0, 1000), characters);
      for (const std::string_view character : std::set(all.begin(), all.end()))
        ++lines_with_[character];
    }
  }

  [[nodiscard]] bool has(std::string_view character) const {
    return lines_with_.contains(character);
  }

  [[nodiscard]] bool is_prose(const Line& line) const {
    const std::string_view text = trimmed(line.text);
    if (text.empty() || text.size() > 1000 ||
        (width_of(line) == usual_width_ && sample_.size() == 1))
      return false;
    const int own = static_cast<int>(std::ranges::count(sample_, line.number, &Line::number));
    std::set<std::string_view> foreign;
    const Fields all = split(text, characters);
    for (const std::string_view character : all) {
      const auto known = lines_with_.find(character);
      if (is_letter(character) && (known == lines_with_.end() || known->second == own))
        foreign.insert(character);
    }
    if (std::ssize(all) != usual_width_) return foreign.size() >= 2;
    const auto letters =
        std::ranges::count_if(lines_with_, [](const auto& seen) { return is_letter(seen.first); });
    if (!is_ascii(text) && foreign.size() == all.size() && letters == std::ssize(all) &&
        letters >= 2)
      return true;
    return foreign.size() >= 3 && 3 * foreign.size() >= all.size() &&
           letters <= std::ssize(foreign) + 2;
  }

  [[nodiscard]] bool is_comment(const Line& line) const {
    const std::string_view text = trimmed(line.text);
    if (!text.starts_with('#') && !text.starts_with("//") && !text.starts_with('%')) return false;
    return is_prose(line) || (!has(text.substr(0, 1)) &&
                              count_fields(text, characters) != usual_width_ && text.find(' ') < 3);
  }

 private:
  std::vector<Line> sample_;
  std::int64_t usual_width_ = 0;
  std::map<std::string_view, int> lines_with_;
};

// Whether spaces are cells, and so whether line ends may have been trimmed.
bool blank_is_space(std::span<const Line> rows) {
  const auto lines_with = [&](std::string_view any, auto part) {
    return std::ranges::count_if(rows, [&](const Line& line) {
      return part(line.text).find_first_of(any) != std::string_view::npos;
    });
  };
  const std::int64_t spaced = lines_with(" ", trimmed);
  if (lines_with("0.", trimmed) > spaced) return false;
  const std::int64_t alphanumeric = std::ranges::count_if(rows, [](const Line& line) {
    return std::ranges::any_of(line.text, [](unsigned char c) {
      return std::isalnum(c) != 0 && c != 'S' && c != 'E' && c != 'G';
    });
  });
  return spaced > 0 || 2 * alphanumeric < std::ssize(rows);
}

void drop_prose(TextGrid& grid, const std::vector<Line>& lines) {
  const Alphabet alphabet(lines);
  std::size_t first = 0;
  std::size_t stop = lines.size();
  for (std::size_t i = 0; i < lines.size() && (is_blank(lines[i]) || alphabet.is_prose(lines[i]) ||
                                               alphabet.is_comment(lines[i]));
       ++i) {
    if (!is_blank(lines[i])) first = i + 1;
  }
  for (std::size_t i = stop;
       i > first && (is_blank(lines[i - 1]) || alphabet.is_prose(lines[i - 1])); --i) {
    if (!is_blank(lines[i - 1])) stop = i - 1;
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i >= first && i < stop && !alphabet.is_comment(lines[i])) {
      grid.rows.push_back(lines[i]);
    } else if (!is_blank(lines[i])) {
      grid.note_skipped(i < first ? "title" : "comment", lines[i]);
    }
  }
}

void pad_drawing(const InputFile& file, TextGrid& grid) {
  std::vector<Line>& rows = grid.rows;
  const auto first = std::ranges::find_if_not(rows, is_blank);
  const std::vector<Line> sample = sample_of({first + 1, rows.end()});
  const bool digits = std::ranges::any_of(sample, [](const Line& line) {
    return line.text.find_first_of("123456789") != std::string_view::npos;
  });
  for (Line& line : rows) {
    if (without_trailing_space(line.text).find('\t') != std::string_view::npos) {
      file.fail_at(line.number, "a tab in a drawing has no clear width; use spaces");
    }
    line.text = line.text.substr(0, line.text.find('\t'));
    if (!is_blank(line) &&
        (digits || line.number != first->number || !integer_in(words_of(line.text)[0]))) {
      grid.cols = std::max(grid.cols, count_fields(without_trailing_space(line.text), characters));
    }
  }
  // Spaces at the ends count only if they make every line as long as the others.
  const std::int64_t widest =
      width_of(*std::ranges::max_element(sample.empty() ? rows : sample, {}, width_of));
  if (std::ranges::all_of(
          sample,
          [&](const Line& line) { return line.text.empty() || width_of(line) == widest; }) &&
      !std::ranges::all_of(
          sample, [](const Line& line) { return line.text.empty() || line.text.ends_with(' '); })) {
    grid.cols = std::max(grid.cols, widest);
  }
  const auto is_row = [&](const Line& line) {
    return !is_blank(line) || width_of(line) == grid.cols;
  };
  rows.erase(rows.begin(), std::ranges::find_if(rows, is_row));
  while (!is_row(rows.back())) rows.pop_back();
  bool double_spaced = rows.size() > 3;
  for (std::size_t r = 0; r < rows.size(); ++r)
    double_spaced = double_spaced && rows[r].text.empty() == (r % 2 == 1);
  if (double_spaced) std::erase_if(rows, is_blank);
  take_size_header(file, grid, grid.cols, digits);
}

// Rows of one width, some of them nothing but spaces, which can then only be cells.
bool has_rows_of_spaces(std::span<const Line> rows) {
  return std::ranges::any_of(rows, is_blank) && std::ranges::all_of(rows, [&](const Line& line) {
           return width_of(line) == width_of(rows.front()) &&
                  line.text.find_first_of("0.\t") == std::string_view::npos;
         });
}

void note_doubts(TextGrid& grid) {
  std::set<std::string_view> symbols;
  bool odd_columns_blank = grid.cols >= 5;
  for (const Line& line : sample_of(grid.rows)) {
    const Fields cells = split(line.text.substr(0, 1000), characters);
    symbols.insert(cells.begin(), cells.end());
    for (std::size_t c = 1; c < cells.size(); c += 2)
      odd_columns_blank = odd_columns_blank && cells[c] == " ";
  }
  if (odd_columns_blank) {
    grid.notes.emplace_back(
        "every second column is blank, and is read as cells; if those only part the cells, write "
        "'.' for an open one");
  }
  if (symbols.size() > 16) {
    grid.notes.emplace_back(fmt::format(
        "it is read as one character a cell, though it has {} different ones; is it a grid?",
        symbols.size()));
  }
}

TextGrid rows_of_characters(const InputFile& file, const std::vector<Line>& lines) {
  TextGrid grid;
  drop_prose(grid, lines);
  std::vector<Line> filled = grid.rows;
  std::erase_if(filled, is_blank);
  if (filled.empty()) file.fail("it holds no grid, only words");
  std::vector<Line> whole = grid.rows;
  std::erase_if(whole, [](const Line& line) { return line.text.empty(); });
  if (has_rows_of_spaces(whole)) {
    grid.cols = width_of(whole.front());
    grid.rows = std::move(whole);
    return grid;
  }
  if (filled.size() > 1 && blank_is_space(sample_of(std::span(filled).subspan(
                               integer_in(words_of(filled[0].text)[0]) ? 1 : 0)))) {
    pad_drawing(file, grid);
    return grid;
  }
  grid.rows = std::move(filled);
  for (Line& line : grid.rows) {
    line.text = trimmed(line.text);
    if (line.text.size() > 2 && line.text.front() == '"' && line.text.back() == '"')
      line.text = line.text.substr(1, line.text.size() - 2);
  }
  const std::string_view first = grid.rows.front().text;
  const std::int64_t cols = width_of(grid.rows[std::min<std::size_t>(1, grid.rows.size() - 1)]);
  const bool is_row =
      first.find_first_of(" \t,") == std::string_view::npos &&
      (width_of(grid.rows.front()) == cols || first.size() > 6) &&
      !(integer_in(first) == std::ssize(grid.rows) - 1 &&
        grid.rows.back().text.find_first_of("0123456789") == std::string_view::npos);
  take_size_header(file, grid, cols, is_row);
  expect_rectangle(file, grid);
  return grid;
}

}  // namespace

TextGrid find_drawing(const InputFile& file, const std::vector<Line>& lines) {
  TextGrid grid = rows_of_characters(file, lines);
  note_doubts(grid);
  return grid;
}

}  // namespace bitgrid::io
