// Reads and writes the input of a classic problem.
#include <fmt/format.h>

#include <bit>

#include "bitgrid/detail/packing.hpp"
#include "bitgrid/detail/text.hpp"
#include "classic/problem.hpp"

namespace bitgrid::cli {
namespace {

class Reader {
 public:
  Reader(const io::InputFile& file, std::string_view symbols) : file_(file), symbols_(symbols) {}

  // Whether any line that is not blank is left.
  bool skip_blanks() {
    while (next_ < lines_.size() && io::trimmed(lines_[next_].text).empty()) ++next_;
    return next_ < lines_.size();
  }

  // The numbers may share a line or not.
  std::vector<std::int64_t> numbers(std::size_t count, std::int64_t least, std::string_view what) {
    std::vector<std::int64_t> numbers;
    while (numbers.size() < count) {
      if (!skip_blanks()) file_.fail("the input ends where {} is due", what);
      const io::Line line = lines_[next_++];
      for (const std::string_view word : io::words_of(line.text)) {
        const auto number = io::integer_in(word);
        if (!number || *number < least || numbers.size() == count)
          file_.fail_at(line.number, "{} is due here, not {}", what, io::in_quotes(line.text));
        numbers.push_back(*number);
      }
    }
    return numbers;
  }

  Grid grid(std::int64_t rows, std::int64_t cols) {
    if (rows > file_.size() / cols)
      file_.fail("the input is too short for {} rows of {} cells", rows, cols);
    Grid cells(rows, cols);
    for (std::int64_t r = 0; r < rows; ++r) {
      if (!skip_blanks()) file_.fail("the input ends after {} of its {} rows", r, rows);
      read_row(lines_[next_++], cols, cells.row(r));
    }
    return cells;
  }

  // As many rows as come before a blank line.
  Grid block() {
    if (!skip_blanks()) file_.fail("the input has fewer grids than its first line says");
    std::size_t end = next_;
    while (end < lines_.size() && !io::trimmed(lines_[end].text).empty()) ++end;
    return grid(static_cast<std::int64_t>(end - next_), std::ssize(unspaced(lines_[next_].text)));
  }

  void expect_end() {
    if (skip_blanks())
      file_.fail_at(lines_[next_].number, "the input should have ended before {}",
                    io::in_quotes(lines_[next_].text));
  }

 private:
  std::string_view unspaced(std::string_view row) {
    spare_ = row;
    std::erase_if(spare_, [](char c) { return c == ' ' || c == '\t'; });
    return spare_;
  }

  void read_row(const io::Line& line, std::int64_t cols, std::span<Word> bits) {
    const std::string_view row = std::ssize(line.text) == cols ? line.text : unspaced(line.text);
    if (std::ssize(row) != cols)
      file_.fail_at(line.number, "this row has {} cells, not {}", row.size(), cols);
    std::int64_t known = 0;
    for (const char symbol : symbols_) known += detail::pack_symbol(row, symbol, bits);
    if (known != cols)
      file_.fail_at(line.number, "this row must be {} cells, each {} or {}", cols, symbols_[0],
                    symbols_[1]);
  }

  const io::InputFile& file_;
  std::string_view symbols_;
  std::string text_ = io::read_text(file_);
  std::vector<io::Line> lines_ = io::lines_of(text_);
  std::size_t next_ = 0;
  std::string spare_;
};

}  // namespace

Cases Problem::parse(const io::InputFile& file) const {
  Reader reader(file, symbols);
  Cases cases;
  if (header == Header::cases) {
    for (auto left = reader.numbers(1, 0, "the count of cases")[0]; left > 0; --left)
      cases.push_back({reader.block()});
  } else {
    const auto size = header == Header::side
                          ? reader.numbers(1, 1, "the size N")
                          : reader.numbers(2, 1, "the count of rows and of columns");
    if (power_of_two && !std::has_single_bit(static_cast<Word>(size[0])))
      file.fail("N is {}, which is not a power of two", size[0]);
    cases.push_back({reader.grid(size.front(), size.back())});
  }
  if (has_cell) {
    const auto at = reader.numbers(2, INT64_MIN, "the cell's row and column");
    cases.back().at = {at[0], at[1]};
  }
  reader.expect_end();
  return cases;
}

std::string Problem::text_of(const Cases& cases) const {
  std::string text = header == Header::cases ? fmt::format("{}\n", cases.size()) : "";
  for (const auto& [grid, at] : cases) {
    if (header != Header::cases) text += fmt::to_string(grid.rows());
    text += header == Header::rows_and_cols ? fmt::format(" {}\n", grid.cols()) : "\n";
    for (Cell cell; cell.row < grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
        if (spaced && cell.col > 0) text += ' ';
        text += symbols[grid.at(cell) ? 1 : 0];
      }
      text += '\n';
    }
    if (has_cell) text += fmt::format("{} {}\n", at.row, at.col);
  }
  return text;
}

}  // namespace bitgrid::cli
