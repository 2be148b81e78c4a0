#include "formats/stack/slices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bitgrid/detail/formats.hpp"
#include "formats/source.hpp"
#include "formats/stack/planes.hpp"

namespace bitgrid::io {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// With zeros in front of each number, so that texts compare as people order them.
std::string sort_key(std::string_view name) {
  constexpr std::size_t width = 20;
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of(decimal_digits), name.size());
    if (digits > 0) key.append(width - std::min(digits, width), '0');
    key += name.substr(0, std::max<std::size_t>(digits, 1));
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return key;
}

std::optional<std::int64_t> last_number_in(const std::string& file) {
  const std::string stem = std::filesystem::path(file).stem();
  const std::size_t last = stem.find_last_of(decimal_digits);
  if (last == std::string::npos) return {};
  const std::size_t first = stem.find_last_not_of(decimal_digits, last) + 1;
  return integer_in(std::string_view(stem).substr(first, last + 1 - first));
}

std::string name_in_quotes(const std::string& file) {
  return in_quotes(std::filesystem::path(file).filename().string());
}

// Scanners leave logs and previews beside their slices, so it takes the commonest extension.
void add_folder(const std::filesystem::path& folder, Slices& slices) {
  const FolderContent content = list_folder(folder);
  std::map<std::string, std::vector<std::string>> by_extension;
  for (const std::string& file : content.known) by_extension[extension_of(file)].push_back(file);
  auto& [extension, files] = *std::ranges::max_element(
      by_extension, {}, [](const auto& kind) { return kind.second.size(); });
  if (const std::size_t others = content.known.size() - files.size(); others > 0) {
    slices.notes.emplace_back(
        fmt::format("its slices are its {} {} files; {} of other kinds left out", files.size(),
                    extension, others));
  }
  std::ranges::copy(files, std::back_inserter(slices.files));
}

void note_gap(Slices& slices) {
  std::map<std::int64_t, std::vector<std::size_t>> steps;
  for (std::size_t i = 1; i < slices.files.size(); ++i) {
    const auto before = last_number_in(slices.files[i - 1]);
    const auto own = last_number_in(slices.files[i]);
    steps[before && own ? *own - *before : 0].push_back(i);
  }
  if (steps.size() < 2) return;
  const std::size_t odd = std::ranges::min_element(steps, {}, [](const auto& step) {
                            return step.second.size();
                          })->second.front();
  slices.notes.emplace_back(fmt::format(
      "its slices are not evenly numbered: {} follows {}; one may be missing, or not belong",
      name_in_quotes(slices.files[odd]), name_in_quotes(slices.files[odd - 1])));
}

}  // namespace

Slices Slices::of(const std::filesystem::path& folder, const ReadOptions& options) {
  Slices slices;
  for (const std::filesystem::path& path :
       options.slices.empty() ? std::vector{folder} : options.slices) {
    if (path == "-")
      throw InvalidArgument("slices are read again for each pass, so not from a pipe");
    std::error_code ignored;
    is_directory(path, ignored) ? add_folder(path, slices) : slices.files.push_back(path);
  }
  std::map<std::string, std::string> keys;
  for (const std::string& file : slices.files) keys[file] = sort_key(file);
  std::ranges::stable_sort(
      slices.files, {}, [&](const std::string& file) -> const std::string& { return keys[file]; });
  note_gap(slices);
  return slices;
}

RasterPtr Slices::open(const std::string& name, const ReadOptions& options) const {
  ReadOptions flat = options;
  flat.stack = false;
  flat.slices.clear();
  flat.progress = {};
  flat.internal = {};
  const auto names = std::make_shared<const std::vector<std::string>>(files);
  const auto open_slice = [names, flat](std::int64_t plane) {
    Source source((*names)[plane], flat);
    if (!source.raster) {
      source.file->refuse("a slice must be a picture or an array, but this is text");
    }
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
