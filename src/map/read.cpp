#include "map/read.hpp"

#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "path/maze/outline.hpp"
#include "select/colour_markers.hpp"
#include "select/prepared_raster.hpp"
#include "select/text_cells.hpp"
#include "select/text_values.hpp"

namespace bitgrid {
namespace io {
namespace {

constexpr std::int64_t most_cells_in_memory = std::int64_t{1} << 28;
constexpr std::int64_t most_values_in_memory = std::int64_t{1} << 26;  // In bytes.

std::string in_words(const std::string& selection, const ReadOptions& options) {
  return options.invert ? "not " + selection : selection;
}

void describe(Map& details, const RasterSelection& selection, const ReadOptions& options) {
  details.selection = in_words(selection.words, options);
  for (const Message& note : selection.notes) add_note(details, note);
}

// Given a file, it keeps the values too.
void read_raster(Map& map, const InputFile& file, Raster& raster, const ReadOptions& options,
                 const KeptFile* kept) {
  const Work work = Work::of(options);
  RasterSelection selection = prepares(options)
                                  ? select_in_prepared(file, raster, options, map, work)
                                  : select_in_raster(file, raster, options, true, work);
  describe(map, selection, options);
  if (selection.cells) {
    map.grid = std::move(*selection.cells);
    if (options.invert) map.grid.invert();
    return;
  }
  const bool declared = selection.values.declares_nodata();
  SelectedRows rows(std::move(selection), options, file.name(), map);
  map.grid = Grid(rows.rows(), rows.cols());
  Grid valid(rows.rows(), rows.has_nodata() ? rows.cols() : 0);
  ValueCollector values(kept == nullptr ? 0 : rows.rows(), rows.form(detail::Colour::code));
  Pulse pulse(work, static_cast<double>(rows.rows() * map.grid.words_per_row()));
  for (std::int64_t r = 0; r < rows.rows() && rows.cols() > 0;
       ++r, pulse.step(map.grid.words_per_row())) {
    rows.read_row(r, map.grid.row(r), valid.row(r));
    if (kept != nullptr) values.add(r, rows.array(detail::Colour::code));
  }
  if (declared || valid.count() < valid.rows() * valid.cols()) map.valid = std::move(valid);
  if (kept != nullptr) {
    map.internal.values =
        std::make_shared<FileValues>(*kept, std::move(values.bytes), values.array, rows.storage());
  }
}

ReadOptions with_default_selection(ReadOptions options) {
  if (options.by != By::selection && options.select.empty()) options.select = "nonzero";
  return options;
}

bool is_large(const Layout& layout, const ReadOptions& options) {
  const std::int64_t cells = layout.rows * layout.cols;
  const std::int64_t bytes =
      cells * size_of(layout.type) * (layout.colours == Colours::rgb ? 4 : 1);
  return cells > most_cells_in_memory ||
         (options.by != By::selection && bytes > most_values_in_memory);
}

bool asks_for_open_or_filled(const ReadOptions& options) {
  using enum Selection::Kind;
  const Selection::Kind kind = Selection::parse(options.select).kind;
  return kind == unsaid || kind == open || kind == filled;
}

// Of a drawn maze whose selection was left to us, and whose ends are not both marked.
bool has_light_walls(const Map& map, const ReadOptions& options) {
  return options.colour_markers && map.internal.is_picture && options.select.empty() &&
         !options.invert && (map.markers.start.empty() || map.markers.goal.empty()) &&
         maze::are_walls(map.grid, Work::of(options).part(1, 1));
}

void read_text_cells(Map& map, const Source& source, const ReadOptions& options) {
  channel_of(*source.file, {}, options);  // It throws for any channel but 0.
  select_in_text(*source.file, source.grid, options, map);
  map.selection = in_words(map.selection, options);
}

void read_by_own_rule(Map& map, const OwnRule& rule, Raster& raster, const ReadOptions& options) {
  const bool flipped =
      (Selection::parse(options.select).kind == Selection::Kind::filled) != options.invert;
  std::vector<Message> notes;
  map.grid = rule.open_cells(raster, notes);
  for (const Message& note : notes) add_note(map, note);
  if (flipped) map.grid.invert();
  map.selection = (flipped ? "not " : "") + rule.words;
}

void take_colour_markers(Map& map, Raster& raster) {
  map.markers = find_colour_markers(raster, map.grid);
  for (const auto* cells : {&map.markers.start, &map.markers.goal}) {
    for (const Cell cell : *cells) map.grid.set(cell);
  }
}

}  // namespace

std::shared_ptr<SelectedRows> stream(const Source& source, const ReadOptions& options,
                                     Map& details) {
  if (!source.raster || source.own_rule || options.colour_markers || prepares(options) ||
      !is_large(source.raster->layout, options)) {
    return nullptr;
  }
  details = source.details(options);
  RasterSelection selection = select_in_raster(
      *source.file, *source.raster, with_default_selection(options), false, Work::of(options));
  describe(details, selection, options);
  return std::make_shared<SelectedRows>(std::move(selection), options, source.file->name(),
                                        details);
}

Map read_map(const Source& source, const ReadOptions& given, const std::optional<KeptFile>& kept) {
  check_preparation(given);
  Map map = source.details(given);
  if (given.colour_markers && map.internal.volume) map.internal.volume->expect_flat("a drawn maze");
  if (prepares(given)) {
    map.internal.is_picture = true;
    map.internal.by_default = false;
  }
  const ReadOptions options = with_default_selection(given);
  const bool wants_values = options.by != By::selection || options.select == "all";
  const KeptFile* at_once = kept && wants_values ? &*kept : nullptr;
  if (kept) map.internal.values = std::make_shared<FileValues>(*kept);
  if (prepares(options) && (!source.raster || source.own_rule)) {
    if (source.own_rule || !holds_only_numbers(source.grid))
      refuse_to_prepare(*source.file, options, "its cells are not shades");
    read_raster(map, *source.file, *values_in_text(*source.file, source.grid, Letters::refused),
                options, nullptr);
  } else if (!source.raster && options.by != By::selection &&
             (given.select.empty() ||
              Selection::parse(given.select).kind == Selection::Kind::values)) {
    read_raster(map, *source.file, *values_in_text(*source.file, source.grid, Letters::as_codes),
                options, at_once);
  } else if (!source.raster) {
    read_text_cells(map, source, options);
  } else if (source.own_rule && asks_for_open_or_filled(options)) {
    read_by_own_rule(map, *source.own_rule, *source.raster, options);
  } else {
    read_raster(map, *source.file, *source.raster, options, at_once);
    if (options.colour_markers) take_colour_markers(map, *source.raster);
    if (has_light_walls(map, options)) {
      ReadOptions dark = given;
      dark.select = "dark";
      return read_map(source, dark, kept);
    }
  }
  return map;
}

Map read_for_values(const std::filesystem::path& path, const ReadOptions& options) {
  const Source source(path, options);
  const KeptFile kept = kept_closed(source, options);
  try {
    return read_map(source, options, kept);
  } catch (const NoDefaultSelection& refusal) {
    ReadOptions all = options;
    all.select = "nonzero";
    Map map = read_map(source, all, kept);
    map.internal.why_no_selection = refusal.internal();
    map.internal.by_default = true;
    return map;
  }
}

std::int64_t count_selected(const Source& source, const ReadOptions& options, Map& details) {
  if (const auto rows = stream(source, options, details)) return rows->count();
  details = read_map(source, options);
  return details.grid.count();
}

}  // namespace io

Map read(const std::filesystem::path& path, const ReadOptions& options) {
  const io::Source source(path, options);
  return io::read_map(source, options, io::kept_closed(source, options));
}

}  // namespace bitgrid
