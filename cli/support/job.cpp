#include "support/job.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/units.hpp"

namespace bitgrid::cli {
namespace {

ReadOptions options_with(ReadOptions options, TextDefault text_default, const Progress& progress) {
  options.text_default = text_default;
  options.progress = progress;
  return options;
}

}  // namespace

void Reading::add_options(Command& command) {
  command.each(
      "--select", "SPEC",
      [this](const std::string& text) {
        io::check_selection(text);
        options.select = text;
      },
      "light, dark, light:128, open, filled, nonzero,\n41,42, 10..20, '>128', '#ff0000' or "
      "chars:...");
  command.flag("--invert", options.invert, "Select the other cells");
  add_file_options(command);
}

void Reading::add_file_options(Command& command) {
  command.option("--page", "N", options.page, "The page to read, from 0");
  command.option("--channel", "N", options.channel, "The channel to read, from 0");
  command.each(
      "--cell-size", "S",
      [this](const std::string& text) {
        io::parse_cell_sizes(text);
        options.cell_sizes = text;
      },
      "A cell's side, or its height and width, and perhaps a unit: 0.5, 0.5um, 2,0.5um");
  const Choices<bool> yes_or_no{{"yes", true}, {"no", false}};
  command.choice("--header", yes_or_no, options.header,
                 "Whether a text table's first row holds names");
  command.choice("--index", yes_or_no, options.index, "The same for its first column");
  command.option("--max-cells", "N", options.max_cells, "Refuse a larger grid (default 2^36)");
  command.each(
      "--threads", "N",
      [this](const std::string& text) {
        std::int64_t threads = 0;
        parse_value(text, threads);
        options.threads = static_cast<int>(std::min<std::int64_t>(threads, INT32_MAX));
      },
      "The most threads to use (default all)");
  command.flag("--quiet", quiet, "No notes, hints or progress");
}

MapFile Reading::open(const std::string& path, TextDefault text_default,
                      const Progress& progress) const {
  MapFile file(path, options_with(options, text_default, progress));
  outputs.expect_not_written(GridView(file).internal.map->internal.companions);
  return file;
}

Map Reading::load(const std::string& path, TextDefault text_default,
                  const Progress& progress) const {
  Map map = read(path, options_with(options, text_default, progress));
  outputs.expect_not_written(map.internal.companions);
  return map;
}

void Job::add_options(Command& command) {
  command.flag("--json", json, "Print one JSON object for each input");
  command.option("--table", "OUT.csv", table, "Write the result as a table; - is standard output");
  command.option("--draw", "OUT.png|svg", draw, "Draw the result");
  command.option("--explain", "OUT.html", explain, "Write a page that replays the textbook method");
  Reading::add_options(command);
}

void Job::add_views(const std::string& input) {
  outputs.add(for_input(draw, input), {".png", ".svg"});
  outputs.add(for_input(explain, input));
}

void Job::add_outputs(const std::string& input) {
  outputs.add_input(input);
  add_views(input);
  for (std::string* path : {&table, &draw, &explain}) *path = for_input(*path, input);
  outputs.add_table(table);
}

Answer Job::describe(const std::string& path, const GridView& grid, std::int64_t selected) {
  const Map& details = *grid.internal.map;
  Answer answer{path};
  answer.json.update({{"file", path},
                      {"rows", grid.rows()},
                      {"cols", grid.cols()},
                      {"selected", selected},
                      {"selection", details.selection}});
  answer.summary =
      fmt::format("{}: {}, {}; {} selected: {}\n", path, counted(grid.rows(), "row"),
                  counted(grid.cols(), "column"), counted(selected, "cell"), details.selection);
  answer.add(details.internal.notes);
  if (grid.transform() != nullptr) answer.unit = grid.transform()->unit;
  return answer;
}

void Job::report(Answer answer) {
  answer.add(outputs.take_notes());
  io::add_if_known(answer.json, "page", options.page);
  io::add_if_known(answer.json, "channel", options.channel);
  if (!answer.unit.empty()) answer.json["unit"] = answer.unit;
  io::Json& notes = answer.json["notes"] = io::Json::array();
  for (const Note& note : answer.notes) {
    notes.push_back(note.text());
    if (!quiet) complain(to_text(answer.file, note));
  }
  if (json) return print_json(std::move(answer.json));
  if (!outputs.use_standard_output()) return print(answer.summary);
  if (!quiet) std::fputs(answer.summary.c_str(), stderr);
}

void expect_textbook(bool holds, std::string_view what_it_has) {
  if (!holds)
    throw InvalidArgument(
        fmt::format("--explain replays the textbook method, which {}", what_it_has));
}

std::string unit_of(const GridView& grid) {
  const Transform* transform = grid.transform();
  return transform == nullptr || transform->unit.empty() ? ""
                                                         : " " + io::printable(transform->unit);
}

std::string moves_in_words(Moves moves, bool cut_corners) {
  if (moves == Moves::eight)
    return cut_corners ? "8 moves, cutting corners" : "8 moves, keeping off corners";
  return moves == Moves::four ? "4 moves" : "forward moves";
}

}  // namespace bitgrid::cli
