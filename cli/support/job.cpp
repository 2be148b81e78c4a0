#include "support/job.hpp"

namespace bitgrid::cli {

void Job::add_options(Command& command) {
  command.topic(outputs_topic);
  command.flag("--json", json, "Print one JSON object for each input");
  command.option("--table", "OUT.csv", table, "Write the result as a table; - is standard output");
  command.option("--draw", "OUT.png|svg", draw, "Draw the result");
  command.option("--explain", "OUT.html", explain, "Write a page that replays the textbook method");
  Reading::add_options(command);
}

void Job::check_views(const GridView& grid) const {
  if (!explain.empty()) detail::extent_of(grid).expect_flat("--explain");
}

void Job::add_views(const std::string& input) {
  outputs->add(own_path_for(draw, input), {".png", ".svg"});
  outputs->add(own_path_for(explain, input));
}

void Job::add_outputs(const std::string& input) {
  outputs->add_input(input);
  make_folder_for(table, input);
  add_views(input);
  for (std::string* path : {&table, &draw, &explain}) *path = own_path_for(*path, input);
  outputs->add_table(table, table_may_be_line);
}

Answer Job::describe(const std::string& path, const GridView& grid, std::int64_t selected) const {
  const Map& details = *grid.internal.map;
  const auto [planes, rows, cols, is_volume] = detail::extent_of(grid);
  Answer answer{.file = path, .part = {options.page, options.time}};
  answer.json["file"] = path;
  if (is_volume) answer.json["planes"] = planes;
  answer.json.update(
      {{"rows", rows}, {"cols", cols}, {"selected", selected}, {"selection", details.selection}});
  std::string part = options.time ? fmt::format(", time {}", *options.time) : "";
  if (parts.all_pages) part = fmt::format(", page {}", options.page.value_or(0));
  answer.summary =
      fmt::format("{}{}: {}{}, {}; {} selected: {}\n", path, part,
                  is_volume ? counted(planes, "plane") + ", " : "", counted(rows, "row"),
                  counted(cols, "column"),
                  counted(selected, counts_objects ? noun_for_cells(details.internal) : "cell"),
                  details.selection);
  answer.add(details.internal.notes);
  if (grid.transform() != nullptr) answer.unit = grid.transform()->unit;
  return answer;
}

void Job::report(Answer answer) {
  answer.add(outputs->take_notes());
  io::add_if_known(answer.json, "page", answer.part.page);
  io::add_if_known(answer.json, "time", answer.part.time);
  io::add_if_known(answer.json, "channel", options.channel);
  if (!answer.unit.empty()) answer.json["unit"] = answer.unit;
  io::Json& notes = answer.json["notes"] = io::Json::array();
  for (const Note& note : answer.notes) {
    notes.push_back(note.text());
    if (!quiet) complain(to_text(answer.file, note));
  }
  if (json) return print_json(std::move(answer.json));
  if (!outputs->use_standard_output()) return print(answer.summary);
  if (!quiet) std::fputs(answer.summary.c_str(), stderr);
}

void expect_textbook(bool holds, std::string_view what_it_has) {
  if (!holds)
    throw InvalidArgument(
        fmt::format("--explain replays the textbook method, which {}", what_it_has));
}

}  // namespace bitgrid::cli
