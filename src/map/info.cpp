#include <cmath>

#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/units.hpp"
#include "formats/source.hpp"
#include "map/read.hpp"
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
  const Layout& layout = source.raster->layout;
  info.rows = layout.extent().rows;
  info.cols = layout.cols;
  info.nodata = layout.nodata;
  info.value_type = layout.kind_in_words();
  CellValues values(*source.raster, Quantity::value, channel_of(*source.file, layout, options));
  const Histogram histogram = histogram_of(values, nullptr, Work::of(options));
  if (histogram.counts.empty()) return;
  info.min = histogram.min;
  info.max = histogram.max;
  if (histogram.counts.size() > most_values) return;
  for (const auto& [value, count] : histogram.counts)
    info.values.emplace_back(to_text(value, layout.type), count);
}

void describe_axes(FileInfo& info, const Source& source) {
  const PageAxes axes = source.axes();
  info.planes = info.internal.volume ? info.internal.volume->planes : axes.planes;
  info.times = axes.times;
  if (info.internal.volume && axes.planes == 1) info.axes = "Z";
  for (const char axis : axes.order) {
    if ((axis == 'Z' && axes.planes > 1) || (axis == 'T' && axes.times > 1) ||
        (axis == 'C' && axes.channels > 1))
      info.axes += axis;
  }
  info.axes += source.raster && source.raster->layout.channels > 1 ? "YXC" : "YX";
}

FileInfo describe(const Source& source, const ReadOptions& options) {
  ReadOptions first = options;
  if (source.raster && source.raster->layout.colours == Colours::bands)
    first.channel = options.channel.value_or(0);
  Map map = source.details(first);
  FileInfo described;
  described.pages = source.pages();
  described.channels = source.channels();
  source.raster ? describe_raster(described, source, first) : describe_text(described, source.grid);
  if (!source.raster && source.grid.open_symbols.empty() && options.select.empty() &&
      options.text_default == TextDefault::ask && !prepares(options)) {
    map.selection = "open for path and routes, filled for blobs and quadtree";
    map.markers = read_map(source, {.text_default = TextDefault::open}).markers;
  } else {
    try {
      described.selected = count_selected(source, first, map);
    } catch (const InvalidArgument& error) {
      if (!options.select.empty() || prepares(options)) throw;
      map.internal.why_no_selection = Message("none by default: ") += error.internal();
      map.selection = map.internal.why_no_selection.text();
    }
  }
  static_cast<MapDetails&>(described) = map;
  described.internal = map.internal;
  if (map.transform) described.crs = map.transform->internal.name;
  describe_axes(described, source);
  return described;
}

// At the first time and channel, unless the options name others.
FileInfo describe_series(const std::filesystem::path& path, ReadOptions options,
                         const PageAxes& axes) {
  options.time = options.time.value_or(0);
  if (axes.channels > 1) options.channel = options.channel.value_or(0);
  return describe(Source(path, options), options);
}

FileInfo describe_file(const std::filesystem::path& path, const ReadOptions& options) {
  if (options.page || options.stack) return describe(Source(path, options), options);
  ReadOptions first = options;
  first.page = 0;
  first.time.reset();
  const Source page(path, first);
  const PageAxes axes = page.axes();
  if (options.time || (axes.channels > 1 && options.channel > 0))
    return describe_series(path, options, axes);
  if (axes.planes == 1 && (page.pages() == 1 || axes.times * axes.channels > 1)) {
    FileInfo described = describe(page, first);
    described.channels = std::max(described.channels, axes.channels);
    return described;
  }
  std::shared_ptr<FileInfo> volume;
  std::optional<Message> no_volume;
  try {
    volume = std::make_shared<FileInfo>(describe_series(path, options, axes));
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    no_volume = error.internal().about("");
  }
  first.cell_sizes = without_depth(first.cell_sizes);
  FileInfo described = describe(page, first);
  described.channels = std::max(described.channels, axes.channels);
  if (volume && volume->transform && described.transform)
    described.transform->cell_depth = volume->transform->cell_depth;
  if (no_volume) {
    described.notes.push_back(no_volume->text());
    described.internal.notes.push_back({Note::Kind::note, *no_volume});
  }
  described.volume = std::move(volume);
  return described;
}

}  // namespace
}  // namespace io

FileInfo info(const std::filesystem::path& path, const ReadOptions& options) {
  io::check_selection(options.select);
  ReadOptions own = options;
  own.internal = {detail::Dimensions::two_or_three, io::keep_files_open()};
  FileInfo described = io::describe_file(path, own);
  if (described.internal.volume) described.volume = std::make_shared<FileInfo>(described);
  return described;
}

}  // namespace bitgrid
