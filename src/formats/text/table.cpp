// A grid whose cells are parted by a delimiter, as people type it and as tools export it.
#include <algorithm>
#include <map>
#include <set>

#include "formats/text/grid.hpp"

namespace bitgrid::io {
namespace {

// 0, 1, 2... or 1, 2, 3...
bool counts_up(std::span<const std::string_view> fields) {
  const std::int64_t first = fields.empty() || fields[0] != "1" ? 0 : 1;
  for (std::int64_t i = 0; i < std::ssize(fields); ++i) {
    if (integer_in(fields[i]) != first + i) return false;
  }
  return !fields.empty();
}

bool are_distinct(std::span<const std::string_view> fields) {
  return std::set(fields.begin(), fields.end()).size() == fields.size();
}

bool is_rule(std::string_view line) {
  return trimmed(line).size() > 2 && line.find_first_not_of("-=_*|+: ") == std::string_view::npos;
}

class Table {
 public:
  Table(const InputFile& file, const std::vector<Line>& lines, char delimiter,
        const ReadOptions& options)
      : file_(file), options_(options), grid_{.delimiter = delimiter} {
    std::ranges::copy_if(lines, std::back_inserter(grid_.rows), [&](const Line& line) {
      return has_text(line) ||
             (delimiter == '\t' && line.text.find('\t') != std::string_view::npos);
    });
    count_sample();
  }

  TextGrid find() {
    drop_comments();
    expect_cells();
    drop_titles();
    count_sample();
    const bool spacers = is_spelled_out();
    if (spacers) drop_lines("empty row", [&](const Line& line) { return is_empty_row(line); });
    count_sample();
    take_header();
    if (!header_ && grid_.rows.size() > 1) {
      const auto cols = std::ssize(fields_of(grid_.rows[1]));
      take_size_header(file_, grid_, cols, std::ssize(fields_of(grid_.rows[0])) == cols);
    }
    expect_rectangle(file_, grid_);
    note_gap();
    take_index();
    drop_empty_columns(spacers);
    return std::move(grid_);
  }

 private:
  [[nodiscard]] Fields fields_of(const Line& line) const {
    return split(line.text, grid_.delimiter);
  }

  [[nodiscard]] bool is_empty_row(const Line& line) const {
    return line.text.find_first_not_of(std::string{grid_.delimiter, ' ', '"'}) ==
           std::string_view::npos;
  }

  // Learns the usual width, and what the cells below the first row look like.
  void count_sample() {
    std::map<std::size_t, int> widths;
    body_.clear();
    numbers_ = others_ = 0;
    cols_ = 0;
    for (const Line& line : sample_of(grid_.rows)) {
      const std::size_t width = count_fields(line.text, grid_.delimiter);
      if (++widths[width] >= widths[cols_]) cols_ = width;
      // Where each field is one character, the start of the line holds all that is looked at.
      const bool narrow = line.text.size() == 2 * width - 1 && width > 200;
      Fields fields = split(narrow ? line.text.substr(0, 400) : line.text, grid_.delimiter);
      if (narrow) fields.pop_back();
      if (line.number == grid_.rows.front().number && grid_.rows.size() > 1) continue;
      for (std::size_t i = fields.size() > 1 ? 1 : 0; i < std::min<std::size_t>(fields.size(), 200);
           ++i) {
        ++body_[fields[i]];
        if (looks_like_cell(fields[i])) ++(value_of(fields[i]) ? numbers_ : others_);
      }
    }
  }

  [[nodiscard]] bool is_numeric() const { return numbers_ > others_; }

  [[nodiscard]] bool is_known(std::string_view field) const {
    const auto seen = body_.find(field);
    return looks_like_cell(field) ||
           (seen != body_.end() && seen->second > 1 && numbers_ + others_ < 4 * seen->second);
  }

  [[nodiscard]] bool is_data(const Line& line) const {
    const Fields fields = fields_of(line);
    const auto unknown =
        std::ranges::count_if(fields, [&](auto field) { return !is_known(field); });
    const auto filled = std::ranges::count_if(fields, [](auto field) { return !field.empty(); });
    return unknown == 0 || (fields.size() == cols_ &&
                            (2 * unknown < filled || (unknown == 1 && filled == 2 && cols_ == 2 &&
                                                      line.number != grid_.rows.front().number)));
  }

  template <class Unwanted>
  void drop_lines(std::string_view what, Unwanted&& unwanted) {
    std::vector<Line> kept;
    for (const Line& line : grid_.rows)
      unwanted(line) ? grid_.note_skipped(what, line) : kept.push_back(line);
    if (kept.empty()) file_.fail("it holds no grid");
    grid_.rows = std::move(kept);
  }

  // Words such as WAHR and FALSCH would all be filled cells.
  void expect_cells() const {
    const auto has_cell = [&](const Line& line) {
      return std::ranges::any_of(fields_of(line), looks_like_cell);
    };
    if (std::ranges::any_of(grid_.rows, has_cell)) return;
    file_.fail_at(grid_.rows[0].number,
                  "it holds no grid, only words such as {}; write cells as numbers, TRUE and "
                  "FALSE, or single characters",
                  in_quotes(fields_of(grid_.rows[0])[0]));
  }

  void drop_comments() {
    const bool hash_is_cell = !is_numeric() || body_.contains("#");
    std::set<std::string_view> beside_numbers;  // A row of one of these is a wall, not a rule.
    for (const Line& line : sample_of(grid_.rows)) {
      if (!is_rule(line.text))
        std::ranges::copy(split(line.text.substr(0, 256), grid_.delimiter),
                          std::inserter(beside_numbers, beside_numbers.end()));
    }
    drop_lines("comment", [&](const Line& line) {
      const std::string_view text = trimmed(line.text);
      if (is_rule(text) && beside_numbers.contains(text.substr(0, 1)) &&
          fields_of(line).size() == cols_)
        return false;
      if (is_rule(text) || text.starts_with("//") || text.starts_with('%'))
        return is_numeric() || !is_data(line);
      if (!text.starts_with('#') || text.starts_with("#N/A")) return false;
      const Fields fields = fields_of(line);
      if (is_spreadsheet_error(fields.front())) return false;
      const auto is_cell = [](std::string_view field) {
        return field == "#" || field == "0" || field == "1";
      };
      return !(hash_is_cell && is_data(line)) &&
             !(fields.size() == cols_ && std::ranges::all_of(fields, is_cell));
    });
  }

  void drop_titles() {
    std::vector<Line>& rows = grid_.rows;
    // An empty row between two titles does not end them.
    std::size_t titles = 0;
    for (std::size_t r = 0; r < rows.size() && (is_empty_row(rows[r]) || !is_data(rows[r])); ++r) {
      if (!is_empty_row(rows[r])) titles = r + 1;
    }
    if (titles == rows.size()) file_.fail("it holds no grid, only words");
    if (titles > 0) {
      const Fields names = fields_of(rows[titles - 1]);
      const bool wide = names.size() == cols_ || names.size() + 1 == cols_;
      const bool said = options_.header == true && std::ranges::count(names, "") <= 1;
      if (wide && (said || are_distinct(names)) && names.size() > 1) header_ = names;
    }
    if (header_ && options_.header == false) {
      header_.reset();
      --titles;
    }
    for (std::size_t r = 0; r < titles; ++r)
      header_&& r + 1 == titles ? note_header(rows[r]) : grid_.note_skipped("title", rows[r]);
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(titles));
    for (;
         !is_data(rows.back()) &&
         std::ranges::none_of(fields_of(rows.back()), [](auto f) { return f == "0" || f == "1"; });
         rows.pop_back()) {
      if (rows.size() == 1) file_.fail("it holds no grid, only words");
      grid_.note_skipped("footer", rows.back());
    }
  }

  [[nodiscard]] Fields first_column(std::size_t from) const {
    Fields column;
    for (std::size_t r = from; r < std::min(grid_.rows.size(), from + 200); ++r) {
      column.push_back(split(grid_.rows[r].text.substr(0, 256), grid_.delimiter).front());
    }
    return column;
  }

  // Labels that count up are told from cells by the cells having far fewer values.
  [[nodiscard]] bool stands_out(std::span<const std::string_view> labels) const {
    return labels.size() >= 3 && counts_up(labels) &&
           body_.size() <= std::max<std::size_t>(2, labels.size() / 2) &&
           (labels.size() > 5 || !body_.contains(labels.back()));
  }

  void note_header(const Line& line) {
    if (!options_.header) grid_.note_skipped("header row", line);
  }

  // Distinct letters, where the cells are numbers.
  [[nodiscard]] bool are_lettered(std::span<const std::string_view> names) const {
    return is_numeric() && names.size() > 1 && are_distinct(names) &&
           !std::ranges::all_of(names, is_marker) && std::ranges::all_of(names, [&](auto name) {
             return !value_of(name) && !body_.contains(name) && std::isalpha(name[0] & 127) != 0;
           });
  }

  [[nodiscard]] bool looks_like_header(const Fields& first) const {
    if (first.size() != cols_ && first.size() + 1 != cols_) return false;
    std::span<const std::string_view> names = first;
    const bool corner = first.size() + 1 == cols_ || first[0].empty() || !is_known(first[0]);
    if (corner && first.size() == cols_) names = names.subspan(1);
    if (names.size() > 1 && names.back().empty()) names = names.first(names.size() - 1);
    const bool size = first.size() == 1 && first[0] == "1";
    return are_lettered(names) || stands_out(names) ||
           (corner && !size && counts_up(names) && counts_up(first_column(1)));
  }

  void take_header() {
    if (header_ || options_.header == false) return;
    const Line line = grid_.rows.front();
    const Fields first = fields_of(line);
    if (!options_.header && (grid_.rows.size() < 2 || !looks_like_header(first))) return;
    header_ = first;
    note_header(line);
    if (!options_.header && std::ranges::all_of(first, is_number))
      grid_.notes.back() += {"; if it is a row of cells, give ", Option{"header", false}};
    grid_.rows.erase(grid_.rows.begin());
  }

  [[nodiscard]] bool looks_like_index(const Fields& column) const {
    const bool unnamed = header_ && (header_->size() + 1 == cols_ || header_->front().empty());
    const bool named = header_ && !looks_like_cell(header_->front()) && column.size() >= 3;
    const bool words = std::ranges::none_of(column, [&](auto field) { return is_known(field); });
    // E and G are no markers in A, B, C...
    const bool lettered =
        are_lettered(column) && (column[0] == "A" || std::ranges::none_of(column, is_marker));
    return are_distinct(column) &&
           (unnamed || words || lettered ||
            (named && counts_up(column) && !body_.contains(column.back())) ||
            (column.size() > 3 && stands_out(column)));
  }

  void take_index() {
    const Fields column = first_column(0);
    if (options_.index == true && grid_.cols < 2) file_.fail("it has no column beside its index");
    if (!options_.index.value_or(grid_.cols > 1 && looks_like_index(column))) return;
    grid_.first_col = 1;
    --grid_.cols;
    if (options_.index) return;
    grid_.notes.emplace_back(
        fmt::format("skipped the index column, which starts with {}", in_quotes(column.front())));
    if (!header_ && looks_like_cell(column.front()))
      grid_.notes.back() += {"; if it is a column of cells, give ", Option{"index", false}};
  }

  // Whether open cells are written as zeros, so that an empty row or column is only a margin.
  [[nodiscard]] bool is_spelled_out() const {
    if (std::ranges::none_of(body_, [](const auto& seen) {
          return !seen.first.empty() && value_of(seen.first) == 0;
        }))
      return false;
    return std::ranges::none_of(sample_of(grid_.rows), [&](const Line& line) {
      if (std::string space; as_bytes(line.text, grid_.delimiter, space)) return false;
      const Fields fields = fields_of(line);
      const auto is_filled = [](std::string_view field) { return !field.empty(); };
      const auto first = std::ranges::find_if(fields, is_filled);
      const auto hole = std::find_if_not(first, fields.end(), is_filled);
      return std::any_of(hole, fields.end(), is_filled);
    });
  }

  void drop_empty_columns(bool margins) {
    const auto is_empty = [&](std::int64_t col) {
      return grid_.cols > 1 && std::ranges::all_of(grid_.rows, [&](const Line& line) {
               return fields_of(line)[col].empty();
             });
    };
    const std::int64_t before = grid_.cols;
    while ((margins || grid_.cols == before) && is_empty(grid_.first_col + grid_.cols - 1))
      --grid_.cols;
    const std::int64_t expected = std::max(grid_.cols, before - 1);
    for (; margins && is_empty(grid_.first_col); --grid_.cols) ++grid_.first_col;
    if (grid_.cols < expected)
      grid_.notes.emplace_back(
          fmt::format("skipped {} empty columns beside the grid", before - grid_.cols));
  }

  void note_gap() {
    const std::vector<Line>& rows = grid_.rows;
    for (std::size_t r = 2; r < rows.size() && grid_.notes.empty(); ++r) {
      if (rows[r].number - rows[r - 1].number == rows[1].number - rows[0].number) continue;
      grid_.notes.emplace_back(fmt::format(
          "skipped blank lines before line {}; the rows around them are read as one grid",
          rows[r].number));
    }
  }

  const InputFile& file_;
  const ReadOptions& options_;
  TextGrid grid_;
  std::size_t cols_ = 0;
  std::map<std::string_view, int> body_;
  int numbers_ = 0, others_ = 0;
  std::optional<Fields> header_;
};

}  // namespace

TextGrid find_table(const InputFile& file, const std::vector<Line>& lines, char delimiter,
                    const ReadOptions& options) {
  return Table(file, lines, delimiter, options).find();
}

}  // namespace bitgrid::io
