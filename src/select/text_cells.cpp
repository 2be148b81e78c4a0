#include "select/text_cells.hpp"

#include <cmath>
#include <set>

#include "bitgrid/detail/work.hpp"
#include "formats/source.hpp"
#include "grid/bits.hpp"
#include "select/syntax.hpp"
#include "simd/pack.hpp"

namespace bitgrid::io {
namespace {

using Kind = Selection::Kind;

// What a field is, as flags.
enum Meaning : std::uint8_t { selected = 1, nodata = 2, marker = 4, not_a_number = 8 };

bool is_damaged(std::string_view field) { return !is_ascii(field) && valid_utf8(field) != field; }

Selection selection_for(const InputFile& file, const TextGrid& grid, const ReadOptions& options) {
  Selection selection = Selection::parse(options.select);
  if (selection.kind == Kind::light || selection.kind == Kind::dark ||
      selection.kind == Kind::colour) {
    file.refuse({"text has no shades or colours; ", Option{"select", "open"},
                 ", filled, values or chars:..."});
  }
  if (selection.kind != Kind::unsaid) return selection;
  if (!grid.open_symbols.empty() || options.text_default == TextDefault::open)
    return Selection::parse("open");
  if (options.text_default == TextDefault::filled) return Selection::parse("filled");
  file.refuse({"in text, either kind of cell could be meant; give ", Option{"select", "open"},
               " (0, '.' and blanks) or ", Option{"select", "filled"}, " (all else)"});
}

// Whether the cells are mostly written as numbers, so that a letter or a sign among them may be a
// slip.
bool is_of_numbers(const TextGrid& grid) {
  constexpr std::int64_t enough = 1000;
  std::int64_t numbers = 0;
  std::int64_t blanks = 0;
  bool has_zero = false;
  for (const Line& line : sample_of(grid.rows)) {
    for (const std::string_view field : split(line.text, grid.delimiter)) {
      numbers += is_number(field) ? 1 : 0;
      blanks += field == "." || field == " " ? 1 : 0;
      has_zero = has_zero || field == "0";
    }
    if (numbers > enough) break;
  }
  // In a table with rules, spaces outnumber the digits.
  return (has_zero ? 10 : 2) * numbers > blanks;
}

// More than a maze has, with its 0 and 1 and perhaps two numbers for its ends.
bool has_many_numbers(const TextGrid& grid) {
  std::set<double> seen;
  for (const Line& line : sample_of(grid.rows)) {
    const Fields fields = split(line.text, grid.delimiter);
    for (std::int64_t c = grid.first_col; c < std::ssize(fields); ++c) {
      if (const std::optional<double> value = value_of(fields[c]); value && !std::isnan(*value))
        seen.insert(*value);
      if (seen.size() > 4) return true;
    }
  }
  return seen.size() > 1 && !seen.contains(0);
}

class Reader {
 public:
  Reader(const InputFile& file, const TextGrid& grid, const ReadOptions& options, Map& map)
      : file_(file),
        grid_(grid),
        selection_(selection_for(file, grid, options)),
        invert_(options.invert),
        own_symbols_(!grid.open_symbols.empty()),
        of_numbers_(!own_symbols_ && selection_.kind != Kind::characters &&
                    selection_.kind != Kind::all && is_of_numbers(grid)),
        wanted_(split(selection_.characters, characters)),
        meanings_(grid.cols),
        map_(map) {
    for (std::size_t i = 0; i < by_byte_.size(); ++i)
      by_byte_[i] = meaning_of(std::string(1, static_cast<char>(i)));
    map_.selection = selection_.words;
    map_.internal.has_many_values = options.select.empty() &&
                                    options.text_default == TextDefault::open &&
                                    has_many_numbers(grid);
    map_.grid = Grid(std::ssize(grid.rows), grid.cols);
  }

  void read(const Work& work) {
    Pulse pulse(work, static_cast<double>(map_.grid.rows() * grid_.cols));
    for (std::int64_t r = 0; r < map_.grid.rows(); ++r, pulse.step(grid_.cols)) {
      read_meanings(grid_.rows[r].text);
      std::uint8_t any = 0;
      for (const std::uint8_t meaning : meanings_) any |= meaning;
      if (any > selected) take_markers_and_nodata(r);
      simd::pack_nonzero(ValueType::uint8, meanings_.data(), meanings_.size(),
                         map_.grid.row(r).data());
    }
    if (has_no_open_cell()) {
      add_note(map_,
               {"no cell is 0, '.' or blank; name other symbols or values, as in ",
                Option{"select", "chars:ab"}, " or ", Option{"select", "2"}},
               Note::Kind::hint);
    }
  }

 private:
  [[nodiscard]] bool has_no_open_cell() const {
    if (invert_) return false;
    if (selection_.kind == Kind::open) return map_.grid.count() == 0;
    return selection_.kind == Kind::filled && map_.grid.count() == map_.grid.rows() * grid_.cols;
  }

  [[nodiscard]] bool is_selected(std::string_view field, std::optional<double> value) const {
    if (selection_.kind == Kind::all) return true;
    if (selection_.kind == Kind::characters)
      return std::ranges::count(wanted_, field.empty() ? " " : field) != 0;
    if (selection_.kind == Kind::values) {
      return value && std::ranges::any_of(selection_.intervals,
                                          [&](const Interval& in) { return in.holds(*value); });
    }
    const bool open =
        own_symbols_ ? field.size() == 1 && grid_.open_symbols.find(field) != std::string_view::npos
                     : value == 0 || field == "." || field == " " || is_marker(field);
    return open == (selection_.kind == Kind::open);
  }

  [[nodiscard]] std::uint8_t meaning_of(std::string_view field) const {
    const std::optional<double> value = value_of(field);
    if (value && std::isnan(*value)) return nodata;
    const bool usual = value || field == "." || field == " " || is_marker(field);
    const bool strange = !usual && (of_numbers_ || !looks_like_cell(field) || is_damaged(field));
    return (is_selected(field, value) != invert_ ? selected : 0) |
           (!own_symbols_ && is_marker(field) ? marker : 0) | (strange ? not_a_number : 0);
  }

  void read_meanings(std::string_view line) {
    std::ranges::fill(meanings_, by_byte_[' ']);
    std::uint8_t* out = meanings_.data();
    if (const std::optional<std::string_view> bytes = as_bytes(line, grid_.delimiter, space_)) {
      const std::array<std::uint8_t, 128> table = by_byte_;
      for (const char byte : bytes->substr(grid_.first_col, grid_.cols)) *out++ = table[byte];
      return;
    }
    split(line, grid_.delimiter, fields_);
    // Most grids have two values, so the last two are remembered.
    for (std::int64_t c = grid_.first_col;
         c < std::min(std::ssize(fields_), grid_.first_col + grid_.cols); ++c) {
      if (!recent_[0] || recent_[0]->first != fields_[c]) std::swap(recent_[0], recent_[1]);
      if (!recent_[0] || recent_[0]->first != fields_[c])
        recent_[0] = {fields_[c], meaning_of(fields_[c])};
      *out++ = recent_[0]->second;
    }
  }

  void take_markers_and_nodata(std::int64_t r) {
    const Line& line = grid_.rows[r];
    split(line.text, grid_.delimiter, fields_);
    for (std::int64_t c = 0; c < grid_.cols; ++c) {
      const std::uint8_t meaning = meanings_[c];
      if (meaning <= selected) continue;
      meanings_[c] &= selected;
      const std::string_view field = fields_[grid_.first_col + c];
      if ((meaning & marker) != 0)
        (field == "S" ? map_.markers.start : map_.markers.goal).push_back({r, c});
      if ((meaning & (marker | selected)) == marker)
        map_.internal.unselected_markers.push_back({r, c});
      if ((meaning & not_a_number) != 0) report_not_a_number(line, field);
      if ((meaning & nodata) == 0) continue;
      if (!map_.valid) map_.valid.emplace(map_.grid.rows(), grid_.cols, true);
      map_.valid->set({r, c}, false);
    }
  }

  void report_not_a_number(const Line& line, std::string_view field) {
    if (field == "..." || field == "..")
      file_.fail_at(line.number,
                    "the grid was printed with '...' in place of cells; save all of it");
    if (is_damaged(field)) {
      file_.fail_at(line.number, "a cell of this row is not UTF-8; save the file as UTF-8");
    }
    if (is_spreadsheet_error(field))
      file_.fail_at(line.number, "{} is a spreadsheet's error; mend it, or write NA for nodata",
                    in_quotes(field));
    if (field.size() == 1) by_byte_[field[0]] &= ~not_a_number;
    if (reported_.size() == most_not_numbers || std::ranges::count(reported_, field) != 0) return;
    reported_.push_back(field);
    add_note(map_, fmt::format("{} in line {} is not a number; {}", in_quotes(field), line.number,
                               selection_.kind == Kind::values ? "no value selects it"
                                                               : "it is a filled cell"));
  }

  static constexpr std::size_t most_not_numbers = 5;

  const InputFile& file_;
  const TextGrid& grid_;
  Selection selection_;
  bool invert_, own_symbols_, of_numbers_;
  Fields wanted_, fields_, reported_;
  std::array<std::uint8_t, 128> by_byte_{};
  std::array<std::optional<std::pair<std::string_view, std::uint8_t>>, 2> recent_;
  std::vector<std::uint8_t> meanings_;
  std::string space_;
  Map& map_;
};

}  // namespace

void select_in_text(const InputFile& file, const TextGrid& grid, const ReadOptions& options,
                    Map& map) {
  Reader(file, grid, options, map).read(Work::of(options));
}

void for_each_field(const TextGrid& grid,
                    const std::function<void(Cell, std::string_view)>& visit) {
  Fields fields;
  for (std::int64_t r = 0; r < std::ssize(grid.rows); ++r) {
    split(grid.rows[r].text, grid.delimiter, fields);
    fields.resize(grid.first_col + grid.cols, " ");
    for (std::int64_t c = 0; c < grid.cols; ++c) visit({r, c}, fields[grid.first_col + c]);
  }
}

}  // namespace bitgrid::io
