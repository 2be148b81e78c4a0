#include <fmt/ranges.h>

#include "bitgrid/detail/text.hpp"
#include "commands/commands.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

void describe_values(Answer& answer, const FileInfo& file) {
  io::Json values = io::Json::array();
  std::vector<std::string> words;
  for (const auto& [value, count] : file.values) {
    values.push_back({{"value", value}, {"count", count}});
    const bool plain = io::number_in(value).has_value();
    words.push_back(fmt::format("{} ({})", plain ? value : io::in_quotes(value), grouped(count)));
  }
  answer.json["values"] = values;
  io::add_if_known(answer.json, "min", file.min);
  io::add_if_known(answer.json, "max", file.max);
  io::add_if_known(answer.json, "nodata", file.nodata);
  if (words.empty() && file.min && file.max)
    words.push_back(fmt::format("from {} to {}", *file.min, *file.max));
  if (!words.empty()) answer.summary += fmt::format("values:    {}\n", fmt::join(words, ", "));
  if (file.nodata) answer.summary += fmt::format("nodata:    {}\n", *file.nodata);
}

void describe_selection(Answer& answer, const FileInfo& file) {
  answer.json["selection"] = file.selection;
  io::add_if_known(answer.json, "selected", file.selected);
  answer.summary += fmt::format(
      "selection: {}{}\n", file.selection,
      file.selected ? "; " + counted(*file.selected, noun_for_cells(file.internal)) : "");
}

void describe_axes(Answer& answer, const FileInfo& file) {
  if (file.planes == 1 && file.times == 1 && !file.axes.starts_with('C') && !file.internal.volume)
    return;
  answer.summary += fmt::format("axes:      {}: {}, {}\n", file.axes, counted(file.times, "time"),
                                counted(file.planes, "plane"));
}

void describe_world(Answer& answer, const Transform& transform) {
  const std::string& unit = transform.unit;
  answer.json.update({{"cell_width", transform.cell_width()},
                      {"cell_height", transform.cell_height()},
                      {"unit", unit}});
  if (transform.cell_depth > 0) answer.json["cell_depth"] = transform.cell_depth;
  answer.summary +=
      fmt::format("cell size: {} wide, {} high{}{}\n", rounded(transform.cell_width()),
                  rounded(transform.cell_height()),
                  transform.cell_depth > 0 ? ", " + rounded(transform.cell_depth) + " deep" : "",
                  unit.empty() ? "" : ", in " + io::printable(unit));
  if (!transform.placed) return;
  answer.json["transform"] = transform.coefficients;
  const WorldPoint corner = transform.to_world(-0.5, -0.5);
  answer.summary += fmt::format("top left:  x {}, y {}\n", rounded(corner.x), rounded(corner.y));
}

class InfoJob : public OneInputJob {
 public:
  void add_options(Command& command) {
    add_input(command);
    command.topic(outputs_topic);
    command.flag("--json", json, "Print one JSON object");
    Reading::add_options(command);
  }

  Status run() { return run_parts(*this, settle_input()); }

  void check() {}

  Status answer() {
    ProgressBar bar(quiet);
    options.progress = bar.stage("Reading");
    const FileInfo file = info(input_, options);
    Answer answer{.file = input_, .part = {options.page, options.time}};
    answer.json.update(
        {{"file", input_}, {"format", file.format}, {"rows", file.rows}, {"cols", file.cols}});
    answer.json.update(
        {{"pages", file.pages}, {"channels", file.channels}, {"type", file.value_type}});
    answer.summary =
        fmt::format("{}\nformat:    {} ({})\nsize:      {}, {}, {}, {}\n", input_, file.format,
                    file.value_type, counted(file.rows, "row"), counted(file.cols, "column"),
                    counted(file.pages, "page"), counted(file.channels, "channel"));
    describe_axes(answer, file);
    // Where the pages make a volume, the summary is of that, and the old keys of the first page.
    Answer whole;
    const auto describe_cells = [&](const auto& describe) {
      const std::string summary = answer.summary;
      describe(answer, file);
      if (!file.volume) return;
      describe(whole, *file.volume);
      answer.summary = summary + std::exchange(whole.summary, "");
    };
    describe_cells(describe_values);
    if (file.transform) describe_world(answer, *file.transform);
    if (!file.crs.empty())
      answer.summary += fmt::format("system:    {}\n", io::printable(file.crs));
    describe_cells(describe_selection);
    if (!file.crs.empty()) answer.json["crs"] = file.crs;
    answer.json.update({{"axes", file.axes}, {"planes", file.planes}, {"times", file.times}});
    if (file.volume) answer.json["volume"] = whole.json;
    answer.add((file.volume ? *file.volume : file).internal.notes);
    bar.clear();
    report(std::move(answer));
    return Status::answered;
  }
};

}  // namespace

void add_info(Parser& parser) {
  parser.add<InfoJob>("info", "Says what a file holds, and which cells would be selected",
                      "  bitgrid info landcover.tif");
}

}  // namespace bitgrid::cli
