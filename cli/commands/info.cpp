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

void describe_world(Answer& answer, const Transform& transform) {
  const std::string& unit = transform.unit;
  answer.json.update({{"cell_width", transform.cell_width()},
                      {"cell_height", transform.cell_height()},
                      {"unit", unit}});
  answer.summary += fmt::format("cell size: {} wide, {} high{}\n", rounded(transform.cell_width()),
                                rounded(transform.cell_height()),
                                unit.empty() ? "" : ", in " + io::printable(unit));
  if (!transform.placed) return;
  answer.json["transform"] = transform.coefficients;
  const WorldPoint corner = transform.to_world(-0.5, -0.5);
  answer.summary += fmt::format("top left:  x {}, y {}\n", rounded(corner.x), rounded(corner.y));
}

class InfoJob : Job {
 public:
  void add_options(Command& command) {
    command.option("FILE", "", input_, "The file, or - for standard input");
    command.flag("--json", json, "Print one JSON object");
    Reading::add_options(command);
  }

  Status run() {
    ProgressBar bar(quiet);
    options.progress = bar.stage("Reading");
    const FileInfo file = info(input_, options);
    Answer answer{input_};
    answer.json.update(
        {{"file", input_}, {"format", file.format}, {"rows", file.rows}, {"cols", file.cols}});
    answer.json.update(
        {{"pages", file.pages}, {"channels", file.channels}, {"type", file.value_type}});
    answer.summary =
        fmt::format("{}\nformat:    {} ({})\nsize:      {}, {}, {}, {}\n", input_, file.format,
                    file.value_type, counted(file.rows, "row"), counted(file.cols, "column"),
                    counted(file.pages, "page"), counted(file.channels, "channel"));
    describe_values(answer, file);
    if (file.transform) describe_world(answer, *file.transform);
    if (!file.crs.empty())
      answer.summary += fmt::format("system:    {}\n", io::printable(file.crs));
    answer.json["selection"] = file.selection;
    io::add_if_known(answer.json, "selected", file.selected);
    answer.summary += fmt::format("selection: {}{}\n", file.selection,
                                  file.selected ? "; " + counted(*file.selected, "cell") : "");
    if (!file.crs.empty()) answer.json["crs"] = file.crs;
    answer.add(file.internal.notes);
    bar.clear();
    report(std::move(answer));
    return Status::answered;
  }

 private:
  std::string input_;
};

}  // namespace

void add_info(Parser& parser) {
  parser.add<InfoJob>("info", "Says what a file holds, and which cells would be selected",
                      "  bitgrid info landcover.tif");
}

}  // namespace bitgrid::cli
