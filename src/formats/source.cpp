#include "formats/source.hpp"

#include "bitgrid/detail/units.hpp"
#include "formats/geo/metadata.hpp"
#include "formats/open_files.hpp"
#include "formats/raw.hpp"
#include "formats/stack/pages.hpp"
#include "formats/stack/planes.hpp"
#include "formats/stack/slices.hpp"

namespace bitgrid::io {

std::optional<Transform> given_cell_size(const ReadOptions& options, bool of_volume) {
  if (!options.cell_sizes.empty()) return parse_cell_sizes(options.cell_sizes, of_volume ? 3 : 2);
  if (!options.cell_size) return {};
  Transform cubes = Transform::of_cell_size(*options.cell_size);
  cubes.cell_depth = of_volume ? *options.cell_size : 0;
  return cubes;
}

Source::Source(const std::filesystem::path& path, const ReadOptions& options)
    : Source(file_at(path, options), path, options) {}

Source::Source(File input, std::filesystem::path its_path, const ReadOptions& options)
    : file(std::move(input)), path(std::move(its_path)), channel(options.channel) {
  if (options.stack) {
    const Slices slices = Slices::of(path, options);
    raster = slices.open(file->name(), options);
    named_files = slices.files;
  } else {
    open_file(options);
  }
  if (!raster) return;
  if (!options.internal.is_slice) settle_depth(raster->layout, size_is_given(options));
  if (raster->layout.channel_is_taken) channel.reset();
}

void Source::open_file(const ReadOptions& options) {
  format = options.raw.empty() ? binary_format_of(*file) : nullptr;
  const auto& open_files = options.internal.open_files;
  if (format != nullptr && format->find_pages != nullptr) {
    raster = open_series(open_files ? open_files->pages(file, *format) : format->find_pages(file),
                         *file, options);
  } else {
    if (!options.raw.empty()) {
      raster = open_raw(file, options);
    } else if (format != nullptr) {
      raster = format->open(file, options);
    } else {
      text = text_of(*file);
      format = &text_format_of(text);
      format->parse(*this, options);
    }
    if (!raster) check_cells(*file, std::ssize(grid.rows), grid.cols, options);
    page_of(*file, pages(), options);
    time_of(*file, 1, options);
    if (pages() > 1 && !options.page) refuse_pages(*file, pages());
  }
  if (format == nullptr || !format->has_sidecars || options.internal.as_stored) return;
  if (!raster->layout.volume) read_sidecars(path, options, *raster);
  settle(raster->layout, size_is_given(options));
  raster = oriented(std::move(raster));
}

Source::Source(RasterPtr cells, const std::string& name)
    : file(std::make_shared<InputFile>(name, "")), raster(std::move(cells)) {}

std::int64_t Source::channels() const {
  if (!raster) return 1;
  return raster->layout.channel_is_taken ? raster->layout.axes.channels : raster->layout.channels;
}

Map Source::details(const ReadOptions& options) const {
  Map details{{.format = raster ? raster->layout.format : format->name}};
  for (const Message& note : raster ? raster->layout.notes : grid.notes) add_note(details, note);
  if (raster) details.transform = raster->layout.transform;
  details.internal.companions = named_files;
  details.internal.select = options.select;
  details.internal.inverted = options.invert;
  details.internal.by_default = options.select.empty() && options.by == By::selection;
  details.internal.is_picture = raster && !own_rule && raster->layout.content == Content::picture;
  details.internal.has_own_rule = own_rule.has_value();
  details.internal.is_raster = raster != nullptr;
  if (raster) details.internal.volume = raster->layout.volume;
  if (raster) details.internal.array_shape = raster->layout.array_shape;
  if (options.stack) details.internal.array_shape.clear();
  if (const auto given = given_cell_size(options, details.internal.volume.has_value())) {
    if (details.transform)
      add_note(details, "the given cell size replaces the file's own size and place");
    details.transform = given;
  }
  return details;
}

void add_note(Map& details, const Message& message, Note::Kind kind) {
  details.notes.push_back(message.text());
  details.internal.notes.push_back({kind, message});
}

}  // namespace bitgrid::io
