// The maps of the Moving AI benchmarks.
#include "formats/format.hpp"
#include "formats/source.hpp"

namespace bitgrid::io {
namespace {

bool is_movingai_map(std::string_view text) {
  std::vector<Line> lines = lines_of(text.substr(0, 4096));
  strip_remarks(lines);
  for (const Line& line : lines) {
    const Fields words = words_of(line.text);
    if (!words.empty()) return words.front().starts_with("type") && words.back() == "octile";
  }
  return false;
}

void parse_movingai_map(Source& source, const ReadOptions& /*options*/) {
  const InputFile& file = *source.file;
  std::vector<Line> lines = lines_of(source.text);
  strip_remarks(lines);
  auto line = std::ranges::find_if(lines, has_text);
  std::optional<std::int64_t> rows;
  std::optional<std::int64_t> cols;
  for (++line; line != lines.end() && trimmed(line->text) != "map"; ++line) {
    const Fields words = words_of(line->text);
    if (words.empty()) continue;
    if (words.size() != 2 || (words[0] != "height" && words[0] != "width") ||
        !integer_in(words[1])) {
      file.fail_at(line->number, "'height N', 'width N' or 'map' is due here, not {}",
                   in_quotes(line->text));
    }
    (words[0] == "height" ? rows : cols) = integer_in(words[1]);
  }
  if (!rows || !cols || line == lines.end())
    file.fail("its header lacks the height, the width or the line 'map'");
  TextGrid& grid = source.grid = {.cols = *cols, .open_symbols = ".GS"};
  for (++line; line != lines.end(); ++line) {
    if (!has_text(*line)) continue;
    grid.rows.push_back({trimmed(line->text), line->number});
    if (const std::int64_t count = count_fields(grid.rows.back().text, characters);
        count != *cols) {
      file.fail_at(line->number, "this row has {} cells, but the header gives a width of {}", count,
                   *cols);
    }
  }
  if (std::ssize(grid.rows) != *rows || *rows == 0) {
    file.fail_at(lines.back().number, "the map has {} rows, but the header gives a height of {}",
                 grid.rows.size(), *rows);
  }
}

}  // namespace

Format movingai_format() {
  return {.name = "Moving AI map",
          .extensions = {".map"},
          .recognises = is_movingai_map,
          .parse = parse_movingai_map};
}

}  // namespace bitgrid::io
