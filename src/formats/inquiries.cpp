// What can be told of a file without reading its cells.
#include "bitgrid/detail/text.hpp"
#include "formats/geo/metadata.hpp"
#include "formats/open_files.hpp"
#include "formats/source.hpp"
#include "formats/stack/slices.hpp"

namespace bitgrid::io {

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

}  // namespace bitgrid::io
