#include "formats/source.hpp"

#include <map>
#include <mutex>
#include "bitgrid/detail/units.hpp"
#include "formats/bare_array.hpp"
#include "formats/geo/metadata.hpp"
#include "formats/stack/pages.hpp"
#include "formats/stack/planes.hpp"
#include "formats/stack/slices.hpp"

namespace bitgrid {

class detail::OpenFiles {
 public:
  io::File file(const std::filesystem::path& path) {
    const std::scoped_lock lock(opening_);
    io::File& file = files_[path];
    return file ? file : file = std::make_shared<io::InputFile>(path);
  }

  std::shared_ptr<const io::Pages> pages(const io::File& file, const io::Format& format) {
    const std::scoped_lock lock(opening_);
    std::shared_ptr<const io::Pages>& pages = pages_[file];
    return pages ? pages : pages = format.find_pages(file);
  }

 private:
  std::mutex opening_;
  std::map<std::filesystem::path, io::File> files_;
  std::map<io::File, std::shared_ptr<const io::Pages>> pages_;
};

namespace io {
namespace {

std::optional<Transform> given_cell_size(const ReadOptions& options, bool of_volume) {
  if (!options.cell_sizes.empty()) return parse_cell_sizes(options.cell_sizes, of_volume ? 3 : 2);
  if (!options.cell_size) return {};
  Transform cubes = Transform::of_cell_size(*options.cell_size);
  cubes.cell_depth = of_volume ? *options.cell_size : 0;
  return cubes;
}

// A stack has only a name.
File file_at(const std::filesystem::path& path, const ReadOptions& options) {
  if (options.stack) return std::make_shared<InputFile>(path, "");
  const auto& open_files = options.internal.open_files;
  return open_files ? open_files->file(path) : std::make_shared<InputFile>(path);
}

}  // namespace

std::shared_ptr<detail::OpenFiles> keep_files_open() {
  return std::make_shared<detail::OpenFiles>();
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
  if (format == nullptr || !format->has_sidecars) return;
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

Header header_of(const std::filesystem::path& path, const ReadOptions& options) {
  const File file = file_at(path, options);
  if (!options.stack && options.raw.empty()) {
    const Format* format = binary_format_of(*file);
    if (format == nullptr) format = &text_format_of(text_of(*file));
    const bool may_have_size = format->has_transform || !sidecars_of(path).empty();
    if (!format->has_volumes && (size_is_given(options) || !may_have_size))
      return {given_cell_size(options, false)};
  }
  const Map details = Source(file, path, options).details(options);
  return {details.transform, details.internal.volume.has_value()};
}

Series series_of(const std::filesystem::path& path, const ReadOptions& options) {
  ReadOptions first = options;
  first.page = 0;
  first.time.reset();
  first.stack = false;
  first.internal.dimensions = std::max(first.internal.dimensions, detail::Dimensions::two_or_three);
  const Source source(
      options.stack ? std::filesystem::path(Slices::of(path, options).files.front()) : path, first);
  return {source.pages(), source.axes().times};
}

ReadOptions options_beside(const std::filesystem::path& path, ReadOptions options) {
  std::error_code ignored;
  if (!options.internal.open_files) options.internal.open_files = keep_files_open();
  if (options.slices.empty()) options.stack = options.stack && is_directory(path, ignored);
  if (!options.stack && !options.raw.empty() &&
      binary_format_of(*file_at(path, options)) != nullptr)
    options.raw.clear();
  if (!options.page && !options.time) return options;
  const Series series = series_of(path, options);
  if (series.pages == 1) options.page.reset();
  if (series.times == 1) options.time.reset();
  return options;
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

}  // namespace io
}  // namespace bitgrid
