#include "formats/source.hpp"

namespace bitgrid::io {

Source::Source(const std::filesystem::path& path, const ReadOptions& options)
    : Source(std::make_shared<InputFile>(path), path.parent_path(), options) {}

Source::Source(File input, std::filesystem::path its_folder, const ReadOptions& options)
    : file(std::move(input)),
      folder(std::move(its_folder)),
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
}

void Source::expect_one_page(const ReadOptions& options) const {
  if (pages() == 1 || options.page) return;
  file->refuse({fmt::format("it has {} pages; choose one with ", pages()), Option{"page"},
                fmt::format(", from 0 to {}", pages() - 1)});
}

Map Source::details(const ReadOptions& options) const {
  Map details{{.format = raster ? raster->layout.format : format->name}};
  for (const Message& note : raster ? raster->layout.notes : grid.notes) add_note(details, note);
  if (raster) details.transform = raster->layout.transform;
  details.internal.companions = companions;
  details.internal.is_picture = raster && !own_rule && raster->layout.content == Content::picture;
  if (options.cell_size) {
    if (details.transform)
      add_note(details, "the given cell size replaces the file's own size and place");
    details.transform = Transform::of_cell_size(*options.cell_size);
  }
  return details;
}

std::optional<Transform> transform_of(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  if (options.cell_size) return Transform::of_cell_size(*options.cell_size);
  const auto file = std::make_shared<InputFile>(path);
  const Format* format = binary_format_of(*file);
  if (format == nullptr) format = &text_format_of(text_of(*file));
  if (!format->has_transform) return {};
  return Source(file, path.parent_path(), options).details(options).transform;
}

void add_note(Map& details, const Message& message, Note::Kind kind) {
  details.notes.push_back(message.text());
  details.internal.notes.push_back({kind, message});
}

}  // namespace bitgrid::io
