// Finds the grid in a text: which lines, which of their fields, and what parts them.
#pragma once

#include "bitgrid/io.hpp"
#include "formats/text/fields.hpp"

namespace bitgrid::io {

/// Its lines point into the text that it was found in.
struct TextGrid {
  char delimiter = characters;
  std::vector<Line> rows{};
  std::int64_t first_col = 0;  ///< The fields before it are labels.
  std::int64_t cols = 0;       ///< A drawing's rows may be shorter.
  std::vector<Message> notes{};
  /// If the format itself says which symbols are open. They are then the default, and no markers.
  std::string_view open_symbols{};

  void note_skipped(std::string_view what, const Line& line);
};

inline bool has_text(const Line& line) { return !trimmed(line.text).empty(); }

/// It may blank out comments in the text.
TextGrid find_text_grid(const InputFile& file, std::string& text, const ReadOptions& options);

/// The parts of that, each for one kind of text.
std::optional<TextGrid> find_literal(const InputFile& file, std::string& text);
TextGrid find_table(const InputFile& file, const std::vector<Line>& lines, char delimiter,
                    const ReadOptions& options);
TextGrid find_drawing(const InputFile& file, const std::vector<Line>& lines);

/// Drops Markdown's fences, and words after a # or // that follow a row of numbers.
std::vector<Message> strip_remarks(std::vector<Line>& lines);

/// Drops the outer bars of a Markdown table, and returns whether there is one.
bool strip_markdown_bars(std::vector<Line>& lines);

/// Drops the semicolon after each row of MATLAB, or the comma after each string of a list.
void strip_row_ends(std::vector<Line>& lines);

char delimiter_of(const std::vector<Line>& lines);

std::int64_t count_fields(std::string_view line, char delimiter);

/// Sets `cols` to the rows' common number of fields, or fails at the first row that differs.
void expect_rectangle(const InputFile& file, TextGrid& grid);

/// Drops the first row if it gives the size of the others, which have `cols` cells. `fits` says
/// whether it could be a row as well. Lines after as many rows as it gives, such as the query of an
/// exercise, are dropped too.
void take_size_header(const InputFile& file, TextGrid& grid, std::int64_t cols, bool fits);

/// Up to 40 lines from all over.
std::vector<Line> sample_of(std::span<const Line> lines);

}  // namespace bitgrid::io
