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
      throw FileError(fmt::format("{}: its image, {}", file->name(), error.what()), error.code());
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
  throw InvalidArgument(fmt::format("{}: it has {} pages; choose one with --page, from 0 to {}",
                                    file->name(), pages(), pages() - 1));
}

MapDetails Source::details(const ReadOptions& options) const {
  MapDetails details{.format = grid.format, .notes = grid.notes};
  if (raster)
    details = {.format = raster->layout.format,
               .notes = raster->layout.notes,
               .transform = raster->layout.transform};
  if (options.cell_size) {
    if (details.transform)
      details.notes.emplace_back("the given cell size replaces the file's own size and place");
    details.transform = Transform::of_cell_size(*options.cell_size);
  }
  return details;
}

}  // namespace bitgrid::io
