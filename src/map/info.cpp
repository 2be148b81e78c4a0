#include <cmath>

#include "formats/source.hpp"
#include "select/raster_selection.hpp"
#include "select/text_cells.hpp"

namespace bitgrid {
namespace io {
namespace {

constexpr std::size_t most_values = 32;

void describe_text(FileInfo& info, const TextGrid& grid) {
  info.rows = std::ssize(grid.rows);
  info.cols = grid.cols;
  info.value_type = grid.delimiter == characters ? "characters" : "fields";
  std::map<std::string_view, std::int64_t> counts;
  for_each_field(grid, [&](Cell, std::string_view field) {
    if (counts.size() <= most_values) ++counts[field];
    const std::optional<double> value = value_of(field);
    if (!value || std::isnan(*value)) return;
    info.min = std::min(*value, info.min.value_or(*value));
    info.max = std::max(*value, info.max.value_or(*value));
  });
  if (counts.size() <= most_values) info.values.assign(counts.begin(), counts.end());
}

void describe_raster(FileInfo& info, const Source& source, const ReadOptions& options) {
  constexpr std::array types{"uint8", "uint16", "uint32", "uint64",  "int8",
                             "int16", "int32",  "int64",  "float32", "float64"};
  constexpr std::array colours{"", ", min-is-white", ", palette", ", RGB", ""};
  const Layout& layout = source.raster->layout;
  info.rows = layout.rows;
  info.cols = layout.cols;
  info.nodata = layout.nodata;
  info.value_type =
      fmt::format("{}{}{}", layout.packed ? "1 bit" : types.at(static_cast<int>(layout.type)),
                  colours.at(static_cast<int>(layout.colours)), layout.alpha >= 0 ? ", alpha" : "");
  CellValues values(*source.raster, Quantity::value, channel_of(*source.file, layout, options));
  const Histogram histogram = histogram_of(values, nullptr, Work::of(options));
  if (histogram.counts.empty()) return;
  info.min = histogram.min;
  info.max = histogram.max;
  if (histogram.counts.size() > most_values) return;
  for (const auto& [value, count] : histogram.counts)
    info.values.emplace_back(to_text(value, layout.type), count);
}

}  // namespace
}  // namespace io

FileInfo info(const std::filesystem::path& path, const ReadOptions& options) {
  io::check_selection(options.select);
  ReadOptions first = options;
  const io::Source source(path, first);
  if (source.raster && source.raster->layout.colours == io::Colours::bands)
    first.channel = options.channel.value_or(0);
  Map map = source.details(first);
  FileInfo described;
  described.pages = source.pages();
  described.channels = source.channels();
  source.raster ? io::describe_raster(described, source, first)
                : io::describe_text(described, source.grid);
  if (!source.raster && source.grid.open_symbols.empty() && options.select.empty() &&
      options.text_default == TextDefault::ask) {
    map.selection = "open for path and routes, filled for blobs and quadtree";
    map.markers = io::read_map(source, {.text_default = TextDefault::open}).markers;
  } else {
    try {
      described.selected = io::count_selected(source, first, map);
    } catch (const InvalidArgument& error) {
      if (!options.select.empty()) throw;
      map.internal.why_no_selection = io::Message("none by default: ") += error.message();
      map.selection = map.internal.why_no_selection.text();
    }
  }
  static_cast<MapDetails&>(described) = map;
  described.internal = map.internal;
  if (map.transform) described.crs = map.transform->internal.name;
  return described;
}

}  // namespace bitgrid
