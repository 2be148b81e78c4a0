// A grid written as code: nested brackets, a list of strings, one list a line, or
// MATLAB's rows with semicolons between them.
#include <algorithm>

#include "formats/text/grid.hpp"

namespace bitgrid::io {
namespace {

constexpr auto none = std::string_view::npos;

bool is_one_of(char c, std::string_view these) { return these.find(c) != none; }

class Literal {
 public:
  Literal(const InputFile& file, std::string& text) : file_(file), text_(text) {}

  std::optional<TextGrid> find() {
    // The grid starts near the top, if there is one.
    const std::size_t stop = std::min<std::size_t>(text_.size(), 1 << 16);
    for (const auto starts : {&Literal::starts_nested, &Literal::starts_strings,
                              &Literal::starts_matrix, &Literal::starts_lines}) {
      for (std::size_t at = 0; at < stop; ++at) {
        const bool bracket = text_[at] == '[' || text_[at] == '{' || text_[at] == '(';
        if (!bracket || !(this->*starts)(at)) continue;
        const std::size_t end = starts == &Literal::starts_matrix
                                    ? read_matrix(at)
                                    : read(at, starts != &Literal::starts_lines);
        expect_rectangle(file_, grid_);
        look_past(end);
        return std::move(grid_);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] char at(std::size_t place) const {
    return place < text_.size() ? text_[place] : '\0';
  }

  // The end of the comment that starts here, or `place` itself.
  [[nodiscard]] std::size_t after_comment(std::size_t place, bool hash) const {
    if (at(place) == '/' && at(place + 1) == '*')
      return std::min(text_.find("*/", place + 2), text_.size() - 2) + 2;
    const bool to_line_end =
        (at(place) == '/' && at(place + 1) == '/') || (hash && at(place) == '#');
    return to_line_end ? std::min(text_.find('\n', place), text_.size()) : place;
  }

  [[nodiscard]] std::size_t next_token(std::size_t place) const {
    while (is_one_of(at(place), " \t\n") || after_comment(place, true) != place)
      place = std::max(place + 1, after_comment(place, true));
    return place;
  }

  // Whether a value follows the bracket, and then a separator. That rules out drawings.
  [[nodiscard]] bool opens_values(std::size_t bracket) const {
    const std::string_view rest = trimmed(std::string_view(text_).substr(bracket + 1, 256));
    const std::string_view value = rest.substr(0, rest.find_first_of(", \t\n]})"));
    if (value.empty()) return false;
    return is_one_of(value[0], "\"'") || value_of(value) ||
           (looks_like_cell(value) && rest.substr(value.size()).starts_with(','));
  }

  [[nodiscard]] bool starts_nested(std::size_t place) const {
    std::size_t inner = next_token(place + 1);
    if (!is_one_of(at(inner), text_[place] == '(' ? "(" : (text_[place] == '{' ? "{" : "[(")))
      return false;
    for (int deeper = 0; is_one_of(at(next_token(inner + 1)), "[{"); ++deeper) {
      if (deeper == 8) return true;  // So that it is refused for its depth.
      inner = next_token(inner + 1);
    }
    return opens_values(inner) ||
           (text_[place] == '[' && at(inner + 1) == ']' && at(inner + 2) == ']');
  }

  [[nodiscard]] bool starts_strings(std::size_t place) const {
    const std::size_t open = next_token(place + 1);
    if (text_[place] == '(' || !is_one_of(at(open), "\"'")) return false;
    const std::size_t close = text_.find(text_[open], open + 1);
    return close != none && close > open + 2 && is_one_of(at(next_token(close + 1)), ",]}\"'");
  }

  [[nodiscard]] bool starts_lines(std::size_t place) const {
    const std::size_t start = text_.rfind('\n', place) + 1;
    if (text_.find_first_not_of(" \t", start) != place || text_[place] == '(' ||
        !opens_values(place))
      return false;
    const std::string_view line =
        trimmed(std::string_view(text_).substr(place, text_.find('\n', place) - place));
    return line.find_first_of("]}") != none && line.find_first_of("]}") + 2 >= line.size();
  }

  // It is a statement of its own, unlike a range such as [0; 1] in a title or a comment.
  [[nodiscard]] bool starts_matrix(std::size_t place) const {
    if (text_[place] != '[') return false;
    const std::string_view text = text_;
    const std::size_t close = text.find_first_of("[]", place + 1);
    if (at(close) != ']') return false;
    const std::string_view inside = trimmed(text.substr(place + 1, close - place - 1));
    if (inside.find_first_of(";\n") == none ||
        !is_number(inside.substr(0, inside.find_first_of(",; \t\n"))))
      return false;
    const std::size_t line = text.rfind('\n', place) + 1;
    const std::string_view before = trimmed(text.substr(line, place - line));
    const bool named = before.ends_with('=') && std::isalpha(before[0] & 127) != 0;
    const char next = at(text.find_first_not_of(" \t\n", text.find('\n', close)));
    return (before.empty() || named) && !is_one_of(next, "0123456789#.");
  }

  std::int64_t line_at(std::size_t place) {
    line_ += std::count(text_.data() + counted_, text_.data() + place, '\n');
    counted_ = place;
    return line_;
  }

  std::size_t closing_quote(std::size_t open) {
    const std::size_t close = text_.find(text_[open], open + 1);
    if (close == none) file_.fail_at(line_at(open), "this quote is never closed");
    return close;
  }

  // Returns the place of the row's closing bracket or quote.
  std::size_t read_row(std::size_t open) {
    const bool string = is_one_of(text_[open], "\"'");
    const char delimiter = string ? characters : commas_or_spaces;
    if (!grid_.rows.empty() && delimiter != grid_.delimiter)
      file_.fail_at(line_at(open), "this row is not written like those above");
    grid_.delimiter = delimiter;
    std::size_t close = string ? closing_quote(open) : open + 1;
    for (; !string && !is_one_of(at(close), "]})"); ++close) {
      if (close >= text_.size())
        file_.fail_at(line_at(open), "the file is cut off: this row is never closed");
      const char c = text_[close];
      if (c == '[' || c == '{')
        file_.fail_at(line_at(close), "this array has more than 2 dimensions; a grid has 2");
      if (c == '"' || c == '\'') close = closing_quote(close);
      if (c == '/')
        std::fill(text_.data() + close, text_.data() + after_comment(close, false), ' ');
    }
    grid_.rows.push_back(
        {std::string_view(text_).substr(open + 1, close - open - 1), line_at(open)});
    return close;
  }

  // This and read() return where the array ends.
  std::size_t read_matrix(std::size_t open) {
    grid_.delimiter = commas_or_spaces;
    const std::size_t close = text_.find(']', open);
    for (std::size_t start = open + 1, stop = 0; start < close; start = stop + 1) {
      stop = text_.find_first_of(";\n]%", start);
      const std::string_view row = trimmed(std::string_view(text_).substr(start, stop - start));
      if (!row.empty()) grid_.rows.push_back({row, line_at(start)});
      if (text_[stop] == '%') stop = std::min(text_.find('\n', stop), close);
    }
    return close;
  }

  // The array that starts here, if it is a sound one.
  std::optional<TextGrid> other_array(std::size_t& place) try {
    if (!starts_nested(place) && !starts_matrix(place)) return {};
    Literal other(file_, text_);
    other.counted_ = place;
    other.line_ = line_at(place);
    place = starts_matrix(place) ? other.read_matrix(place) : other.read(place, true);
    expect_rectangle(file_, other.grid_);
    return std::move(other.grid_);
  } catch (const FileError&) {
    return {};
  }

  // A program may hold other arrays. One with negative numbers is taken for the steps to a cell's
  // neighbours.
  void look_past(std::size_t place) {
    constexpr int most_brackets = 100;
    const std::int64_t line = line_at(place);
    const auto cells = [](const TextGrid& grid) { return std::ssize(grid.rows) * grid.cols; };
    const auto has_minus = [](const Line& row) { return row.text.find('-') != none; };
    bool more = text_.find("[[", place) != none || text_.find("{{", place) != none;
    for (int i = 0; i < most_brackets && (place = text_.find_first_of("[{", place)) != none;
         ++i, ++place) {
      const std::optional<TextGrid> other = other_array(place);
      more = more || other;
      if (!other || std::ranges::any_of(other->rows, has_minus) ||
          (other->cols <= grid_.cols && cells(*other) <= cells(grid_)))
        continue;
      file_.fail_at(other->rows[0].number,
                    "this array is larger or wider than the one that ends in line {}; keep only "
                    "the one that is the grid",
                    line);
    }
    if (more)
      grid_.notes.emplace_back(
          fmt::format("read the array that ends in line {}, and not those after it", line));
  }

  std::size_t read(std::size_t start, bool enclosed) {
    std::size_t place = enclosed ? start + 1 : start;
    for (;; ++place) {
      place = next_token(place);
      if (is_one_of(at(place), "[{(\"'")) {
        place = read_row(place);
      } else if (at(place) != ',') {
        break;
      }
    }
    if (at(place) == '.')
      file_.fail_at(line_at(place),
                    "the array was printed with '...' in place of rows; save it with numpy.save");
    if (enclosed && place >= text_.size())
      file_.fail_at(line_at(place), "the file is cut off: the array is never closed");
    if (enclosed ? !is_one_of(at(place), "]})") : place < text_.size()) {
      file_.fail_at(line_at(place), "a row in brackets is due here, not {}",
                    in_quotes(text_.substr(place, 20)));
    }
    if (!enclosed && grid_.rows.size() == 1)
      file_.fail_at(line_at(place), "this array has 1 dimension; a grid has 2");
    return place;
  }

  const InputFile& file_;
  std::string& text_;
  TextGrid grid_;
  std::size_t counted_ = 0;
  std::int64_t line_ = 1;
};

}  // namespace

std::optional<TextGrid> find_literal(const InputFile& file, std::string& text) {
  return Literal(file, text).find();
}

}  // namespace bitgrid::io
