#include "formats/stack/slices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bitgrid/detail/formats.hpp"
#include "formats/source.hpp"
#include "formats/stack/planes.hpp"
#include "formats/stack/slice_order.hpp"

namespace bitgrid::io {
namespace {

std::string name_in_quotes(const std::string& file) {
  return in_quotes(std::filesystem::path(file).filename().string());
}

bool is_of_pictures(const std::string& extension) {
  return std::ranges::any_of(formats(), [&](const Format& format) {
    return format.open != nullptr && std::ranges::count(format.extensions, extension) != 0;
  });
}

// Scanners leave logs and previews beside their slices, so it takes the commonest extension, and
// text only if no two pictures are alike in that.
void add_folder(const std::filesystem::path& folder, Slices& slices) {
  const FolderContent content = list_folder(folder);
  std::map<std::string, std::vector<std::string>> by_extension;
  for (const std::string& file : content.known) by_extension[extension_of(file)].push_back(file);
  auto& [extension, files] = *std::ranges::max_element(by_extension, {}, [](const auto& kind) {
    return std::pair(kind.second.size() > 1 && is_of_pictures(kind.first), kind.second.size());
  });
  if (const std::size_t others = content.known.size() - files.size(); others > 0) {
    slices.notes.emplace_back(
        fmt::format("its slices are its {} {} files; {} of other kinds left out", files.size(),
                    extension, others));
  }
  std::ranges::copy(files, std::back_inserter(slices.files));
}

}  // namespace

Slices Slices::of(const std::filesystem::path& folder, const ReadOptions& options) {
  Slices slices;
  for (const std::filesystem::path& path :
       options.slices.empty() ? std::vector{folder} : options.slices) {
    if (path == "-")
      throw InvalidArgument("slices are read again for each pass, so not from a pipe");
    std::error_code ignored;
    const bool is_folder = is_directory(path, ignored);
    if (is_folder && options.slices.size() > 1)
      throw InvalidArgument(Message("a stack is one folder, or a list of files").about(path));
    is_folder ? add_folder(path, slices) : slices.files.push_back(path);
  }
  if (const std::optional<Message> gap = sort_slices(slices.files)) slices.notes.push_back(*gap);
  return slices;
}

RasterPtr Slices::open(const std::string& name, const ReadOptions& options) const {
  ReadOptions flat = options;
  flat.stack = false;
  flat.slices.clear();
  flat.progress = {};
  flat.internal = {.dimensions = detail::Dimensions::two_or_three, .is_slice = true};
  const auto names = std::make_shared<const std::vector<std::string>>(files);
  const auto open_slice = [names, flat](std::int64_t plane) {
    Source source((*names)[plane], flat);
    if (!source.raster) {
      source.file->refuse("a slice must be a picture or an array, but this is text");
    }
    if (const auto& volume = source.raster->layout.volume)
      source.file->refuse("a slice must be flat, but this is a volume of " + volume->in_words());
    return std::move(source.raster);
  };
  const auto name_of = [names](std::int64_t plane) { return name_in_quotes((*names)[plane]); };
  RasterPtr raster = stacked({name, std::ssize(files), open_slice, name_of}, options);
  raster->layout.pages = 1;
  raster->layout.axes.planes = 1;
  raster->layout.notes.insert(raster->layout.notes.end(), notes.begin(), notes.end());
  return raster;
}

}  // namespace bitgrid::io
