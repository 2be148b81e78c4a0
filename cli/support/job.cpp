#include "support/job.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/units.hpp"

namespace bitgrid::cli {
namespace {

constexpr const char* reading_topic = "Reading the file";

ReadOptions options_with(ReadOptions options, TextDefault text_default, const Progress& progress) {
  options.text_default = text_default;
  options.progress = progress;
  return options;
}

}  // namespace

void Reading::add_options(Command& command) {
  command.topic("Which cells count");
  command.each(
      "--select", "SPEC",
      [this](const std::string& text) {
        io::check_selection(text);
        options.select = text;
      },
      "light, dark, light:128, open, filled, nonzero, all,\n41,42, 10..20, '>128', '#ff0000' or "
      "chars:...");
  command.flag("--invert", options.invert, "Select the other cells");
  command.option("--smooth", "SIGMA", options.smooth,
                 "Blur a grey picture by this many pixels before its threshold");
  command.option(
      "--background", "RADIUS", options.background,
      "Even out its light first; the radius, in pixels, is\nabove that of the largest object");
  command.choice("--ground",
                 Choices<GroundShade>{{"dark", GroundShade::dark}, {"light", GroundShade::light}},
                 options.ground, "What --background evens out; by default it is guessed");
  add_volume_options(command);
  add_file_options(command);
}

void Reading::add_volume_options(Command& command) {
  options.internal.dimensions = detail::Dimensions::two_or_three;
  command.topic(reading_topic);
  command.flag("--stack", options.stack,
               "The files, or those of the folder, are one volume's planes");
  command.each(
      "--raw", "PLANES,ROWS,COLS:TYPE",
      [this](const std::string& text) {
        io::check_raw(text);
        options.raw = text;
      },
      "The file is bare numbers, such as 400,400,400:uint8");
}

std::string Reading::take_input(const std::vector<std::string>& paths) {
  if (paths.size() > 1 && !options.stack) {
    throw InvalidArgument(fmt::format(
        "give one file, not {}; to read them as one volume, add --stack", paths.size()));
  }
  if (options.stack) options.slices.assign(paths.begin(), paths.end());
  std::error_code ignored;
  if (!options.stack && std::filesystem::is_directory(paths[0], ignored))
    throw InvalidArgument(
        paths[0] + ": this is a folder, not a file; to read its files as one volume, add --stack");
  if (paths.size() == 1) {
    // So that the folder has a name for {name}.
    const bool ends_in_slash = options.stack && paths[0].size() > 1 && paths[0].ends_with('/');
    return ends_in_slash ? paths[0].substr(0, paths[0].size() - 1) : paths[0];
  }
  return std::filesystem::absolute(paths[0], ignored)
      .parent_path()
      .lexically_proximate(std::filesystem::current_path(ignored));
}

void Reading::choose(const Part& part) {
  options.page = part.page;
  options.time = part.time;
}

std::string Reading::path_for(const std::string& pattern, const std::string& input) const {
  return for_input(PartChoice::named(pattern, {options.page, options.time}), input);
}

std::string Reading::own_path_for(const std::string& pattern, const std::string& input) const {
  parts.expect_own_names(pattern);
  make_folder_for(pattern, input);
  return path_for(pattern, input);
}

void Reading::make_folder_for(const std::string& pattern, const std::string& input) const {
  if (const std::string path = path_for(pattern, input); path != pattern)
    outputs->make_folder_of(path);
}

void Reading::add_file_options(Command& command) {
  const auto one_or_all = [](std::optional<std::int64_t>& one, bool& all) {
    return [&](const std::string& text) {
      all = text == "all";
      if (!all) parse_value(text, one);
    };
  };
  command.topic(reading_topic);
  command.each("--page", "N|all", one_or_all(options.page, parts.all_pages),
               "The page to read, from 0, or each alone; an output's\nname may hold {page}");
  command.each("--time", "N|all", one_or_all(options.time, parts.all_times),
               "The same for the times of an ImageJ or OME series");
  command.excludes("--page", {"--time"});
  command.option("--channel", "N", options.channel, "The channel to read, from 0");
  command.each(
      "--cell-size", "S",
      [this](const std::string& text) {
        io::parse_cell_sizes(text);
        options.cell_sizes = text;
      },
      "A cell's side, or one for each axis, and perhaps a unit:\n0.5, 0.5um, 2,0.5um, 2,0.5,0.5um");
  const Choices<bool> yes_or_no{{"yes", true}, {"no", false}};
  command.choice("--header", yes_or_no, options.header,
                 "Whether a text table's first row holds names");
  command.choice("--index", yes_or_no, options.index, "The same for its first column");
  command.topic("The run");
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
  outputs->expect_not_written(GridView(file).internal.map->internal.companions);
  return file;
}

Map Reading::load(const std::string& path, TextDefault text_default,
                  const Progress& progress) const {
  Map map = read(path, options_with(options, text_default, progress));
  outputs->expect_not_written(map.internal.companions);
  return map;
}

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

std::string noun_for_cells(const detail::Origin& origin) {
  return origin.volume ? "voxel" : (origin.is_raster ? "pixel" : "cell");
}

std::string unit_of(const GridView& grid) {
  const Transform* transform = grid.transform();
  const std::string unit = transform == nullptr ? "" : detail::length_unit(*transform);
  return unit.empty() ? "" : " " + io::printable(unit);
}

std::string moves_in_words(Moves moves, bool cut_corners) {
  if (moves == Moves::forward) return "forward moves";
  const bool diagonal = moves != Moves::four && moves != Moves::six;
  return fmt::format(
      "{} moves{}", static_cast<int>(moves),
      !diagonal ? "" : (cut_corners ? ", cutting corners" : ", keeping off corners"));
}

}  // namespace bitgrid::cli
