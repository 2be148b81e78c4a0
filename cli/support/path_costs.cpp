#include "support/path_costs.hpp"

#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/paths.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

// So that a text may hold letters.
ReadOptions of_labels(ReadOptions options) {
  options.by = By::label;
  return options;
}

}  // namespace

void GivenCosts::add_options(Command& command) {
  command.each(
      "--cost", "values|FILE|TABLE",
      [this](const std::string& text) {
        parse_value(text, spec_);
        kind_ = text == "values" ? Kind::values : Kind::file;
      },
      "Find the cheapest path, by the input's own values, those\nof another file, or a table such "
      "as '.=1,S=3'");
}

void GivenCosts::settle(Reading& reading, const std::string& input) {
  if (kind_ == Kind::none) return;
  const std::string file = reading.path_for(spec_, input);
  if (std::error_code ignored;
      kind_ == Kind::file && file != "-" && !std::filesystem::exists(file, ignored)) {
    if (spec_.find('=') == std::string::npos) {
      throw InvalidArgument(
          fmt::format("--cost: there is no file {}; give one, or values, or a table such as "
                      "'.=1,S=3' or '41=2,82=5'",
                      file));
    }
    kind_ = Kind::table;
  }
  ReadOptions& options = reading.options;
  if (kind_ == Kind::file) {
    reading.outputs->add_input(spec_ = file);
    // The channel is for whichever of the two files has several.
    channel_ = options.channel;
    if (std::error_code ignored; channel_ && std::filesystem::is_regular_file(input, ignored) &&
                                 io::colour_channels_of(input, of_labels(options)) == 1)
      options.channel.reset();
  } else if (options.select.empty() && !options.invert && !options.colour_markers &&
             options.smooth == 0 && options.background == 0) {
    options.select = "all";
  }
}

Map GivenCosts::read_file(const Reading& reading, const Map& map, const Progress& progress) const {
  Reading own = reading;
  const auto dimensions = map.internal.volume ? detail::Dimensions::three : detail::Dimensions::two;
  own.options = reading.options_beside(spec_, {.select = "all", .internal = {dimensions}});
  if (channel_ && io::colour_channels_of(spec_, of_labels(own.options)) > 1)
    own.options.channel = channel_;
  return own.load(spec_, TextDefault::open, progress);
}

void GivenCosts::apply(const Reading& reading, Map& map, PathOptions& search,
                       const Progress& progress) const {
  if (kind_ == Kind::none) return;
  Costs& costs = search.cost.emplace();
  if (kind_ == Kind::file) {
    Map file = read_file(reading, map, progress);
    std::ranges::copy(notes_on_other_file(spec_, file), std::back_inserter(map.internal.notes));
    costs.values = std::move(file);
    detail::passable_cells(map, search);
    return;
  }
  costs.values = map;
  if (kind_ == Kind::table) costs.table = io::cost_table(spec_, map);
  map.grid = detail::passable_cells(map, search);
  if (kind_ == Kind::table && map.internal.select == "all" && !map.internal.inverted)
    map.selection = "those that --cost lists";
}

void GivenCosts::compact(Map& map, PathOptions& search) {
  std::optional<Costs> compacted = detail::compact_costs(map, search);
  if (!compacted) return;
  std::ranges::copy(detail::notes_on_costs(map, search.cost.value_or(Costs())),
                    std::back_inserter(map.internal.notes));
  search.cost = std::move(compacted);
  map.internal.values.reset();
}

}  // namespace bitgrid::cli
