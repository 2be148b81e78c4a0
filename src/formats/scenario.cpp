#include "formats/scenario.hpp"

#include <cmath>

#include "bitgrid/detail/text.hpp"
#include "bitgrid/io.hpp"

namespace bitgrid {
namespace io {
namespace {

// A line is: bucket, map, width, height, start x, start y, goal x, goal y, length. The map's name
// may hold spaces, so the fields are counted from the end.
void add_query(Scenario& scenario, const InputFile& file, const Line& line, const GridView& map) {
  const Fields words = words_of(line.text);
  if (words.size() < 9)
    file.fail_at(line.number, "this line has {} fields, but a query has 9", words.size());
  std::array<std::int64_t, 6> numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::string_view word = words[words.size() - 7 + i];
    numbers[i] = integer_in(word).value_or(-1);
    if (numbers[i] < 0)
      file.fail_at(line.number, "{} is not a whole number from 0 up", in_quotes(word));
  }
  const auto [cols, rows, start_col, start_row, goal_col, goal_row] = numbers;
  if (rows != map.rows() || cols != map.cols()) {
    file.fail_at(
        line.number,
        "this query is for a map of another size, {} rows and {} columns; the map has {} and {}",
        rows, cols, map.rows(), map.cols());
  }
  if (std::max(start_row, goal_row) >= rows || std::max(start_col, goal_col) >= cols) {
    file.fail_at(line.number, "an end of this query is outside the map");
  }
  const double length = number_in(words.back(), true).value_or(NAN);
  if (!(length >= 0)) file.fail_at(line.number, "{} is not a length", in_quotes(words.back()));
  scenario.starts.push_back({start_row, start_col});
  scenario.goals.push_back({goal_row, goal_col});
  scenario.lengths.push_back(
      length == 0 && scenario.starts.back() != scenario.goals.back() ? INFINITY : length);
  const std::size_t point = words.back().find_first_of(".,");
  scenario.two_decimals = scenario.two_decimals &&
                          (point == std::string_view::npos || words.back().size() - point <= 3);
}

}  // namespace

Scenario parse_scenario(const InputFile& file, const GridView& map) {
  const std::string text = read_text(file);
  if (trimmed(text).empty()) file.fail("the file is empty");
  Scenario scenario{.two_decimals = true};
  for (const Line& line : lines_of(text)) {
    const std::string_view content = trimmed(line.text);
    const bool header = scenario.starts.empty() &&
                        (content.starts_with("version") || content.starts_with("Version"));
    if (!content.empty() && !header && !content.starts_with('#'))
      add_query(scenario, file, line, map);
  }
  return scenario;
}

}  // namespace io

Scenario read_scenario(const std::filesystem::path& path, const GridView& map) {
  detail::extent_of(map).expect_flat("a scenario");
  return io::parse_scenario(io::InputFile(path), map);
}

}  // namespace bitgrid
