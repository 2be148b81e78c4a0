#include "formats/source.hpp"
#include "bitgrid/detail/units.hpp"
#include "formats/geo/metadata.hpp"

namespace bitgrid::io {
namespace {

std::optional<Transform> given_cell_size(const ReadOptions& options) {
  if (!options.cell_sizes.empty()) return parse_cell_sizes(options.cell_sizes);
  if (options.cell_size) return Transform::of_cell_size(*options.cell_size);
  return {};
}

}  // namespace

Source::Source(const std::filesystem::path& path, const ReadOptions& options)
    : Source(std::make_shared<InputFile>(path), path, options) {}

Source::Source(File input, std::filesystem::path its_path, const ReadOptions& options)
    : file(std::move(input)),
      path(std::move(its_path)),
      channel(options.channel),
      format(binary_format_of(*file)) {
  if (format != nullptr) {
    raster = format->open(file, options);
  } else {
    text = text_of(*file);
    format = &text_format_of(text);
    format->parse(*this, options);
  }
  if (!raster) check_cells(*file, std::ssize(grid.rows), grid.cols, options);
  page_of(*file, pages(), options);
  if (!format->has_sidecars) return;
  read_sidecars(path, options, *raster);
  settle(raster->layout, given_cell_size(options).has_value());
  raster = oriented(std::move(raster));
}

Source::Source(RasterPtr cells, const std::string& name)
    : file(std::make_shared<InputFile>(name, "")), raster(std::move(cells)) {}

void Source::expect_one_page(const ReadOptions& options) const {
  if (pages() == 1 || options.page) return;
  file->refuse({fmt::format("it has {} pages; choose one with ", pages()), Option{"page"},
                fmt::format(", from 0 to {}", pages() - 1)});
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
  if (const std::optional<Transform> given = given_cell_size(options)) {
    if (details.transform)
      add_note(details, "the given cell size replaces the file's own size and place");
    details.transform = given;
  }
  return details;
}

std::optional<Transform> transform_of(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  if (auto given = given_cell_size(options)) return given;
  const auto file = std::make_shared<InputFile>(path);
  const Format* format = binary_format_of(*file);
  if (format == nullptr) format = &text_format_of(text_of(*file));
  if (!format->has_transform && sidecars_of(path).empty()) return {};
  return Source(file, path, options).details(options).transform;
}

std::vector<std::string> companions_of(const std::filesystem::path& path) {
  constexpr std::int64_t largest_to_name_files = 1 << 21;
  std::vector<std::string> companions = sidecars_of(path);
  std::error_code ignored;
  if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) return companions;
  try {
    const InputFile file(path);
    if (file.size() > largest_to_name_files || binary_format_of(file) != nullptr) return companions;
    const std::string text = text_of(file);
    const Format& format = text_format_of(text);
    return format.named_files != nullptr ? format.named_files(file, text, path.parent_path())
                                         : companions;
  } catch (const FileError&) {
    return companions;  // Reading it will say what is wrong.
  }
}

std::optional<Note> note_on_old_sidecars(const std::filesystem::path& path) {
  const std::vector<std::string> sidecars = sidecars_of(path);
  const auto would_read_them = [&](const Format& format) {
    return format.has_sidecars && format.extensions.front() == extension_of(path);
  };
  if (sidecars.empty() || std::ranges::none_of(formats(), would_read_them)) return {};
  const Message text = fmt::format(
      "its place and its nodata may be overridden by {}; remove what was for an older file",
      one_of(sidecars));
  return Note{Note::Kind::warning, text.about(path)};
}

void add_note(Map& details, const Message& message, Note::Kind kind) {
  details.notes.push_back(message.text());
  details.internal.notes.push_back({kind, message});
}

}  // namespace bitgrid::io
