#include "formats/source.hpp"

namespace bitgrid::io {

Source::Source(const std::filesystem::path& path, const ReadOptions& options)
    : Source(std::make_shared<InputFile>(path), path.parent_path(), options) {}

Source::Source(File input, const std::filesystem::path& folder, const ReadOptions& options)
    : file(std::move(input)), raster(open_raster(file, options)), channel(options.channel) {
  if (!raster) {
    text = read_text(*file);
    ros = parse_ros_map(*file, text, folder);
  }
  if (ros) {
    try {
      const auto image = std::make_shared<InputFile>(ros->image);
      raster = open_raster(image, options);
      if (!raster) image->fail("this is not a picture");
    } catch (const FileError& error) {
      throw FileError((Message("its image, " + error.message().file + ": ") += error.message())
                          .about(file->name()),
                      error.code());
    }
    raster->layout.format = "ROS map";
    raster->layout.transform = ros->transform(raster->layout.rows);
  } else if (!raster) {
    grid = find_text_grid(*file, text);
    check_cells(*file, std::ssize(grid.rows), grid.cols, options);
  }
  page_of(*file, pages(), options);
}

void Source::expect_one_page(const ReadOptions& options) const {
  if (pages() == 1 || options.page) return;
  file->refuse({fmt::format("it has {} pages; choose one with ", pages()), Option{"page"},
                fmt::format(", from 0 to {}", pages() - 1)});
}

MapDetails Source::details(const ReadOptions& options) const {
  MapDetails details{.format = raster ? raster->layout.format : grid.format};
  for (const Message& note : raster ? raster->layout.notes : grid.notes) add_note(details, note);
  if (raster) details.transform = raster->layout.transform;
  if (ros) details.internal.companions = {ros->image};
  details.internal.is_picture = raster && !ros && raster->layout.content == Content::picture;
  if (options.cell_size) {
    if (details.transform)
      add_note(details, "the given cell size replaces the file's own size and place");
    details.transform = Transform::of_cell_size(*options.cell_size);
  }
  return details;
}

void add_note(MapDetails& details, const Message& message, Note::Kind kind) {
  details.notes.push_back(message.text());
  details.internal.notes.push_back({kind, message});
}

}  // namespace bitgrid::io
