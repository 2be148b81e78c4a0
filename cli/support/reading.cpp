#include "support/reading.hpp"

#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/units.hpp"
#include "support/report.hpp"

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

ReadOptions Reading::options_beside(const std::string& path, ReadOptions own) const {
  own.page = options.page;
  own.max_cells = options.max_cells;
  own.threads = options.threads;
  own.header = options.header;
  own.index = options.index;
  own.time = options.time;
  own.raw = options.raw;
  own.stack = options.stack;
  return io::options_beside(path, own);
}

std::vector<Note> notes_on_other_file(const std::string& path, const Map& map) {
  std::vector<Note> notes;
  for (const Note& note : map.internal.notes) {
    if (note.kind != Note::Kind::hint) notes.push_back({note.kind, note.internal.about(path)});
  }
  return notes;
}

}  // namespace bitgrid::cli
