#include "formats/format.hpp"

#include "bitgrid/detail/exports.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::io {

namespace {

bool holds(const Format& format, Written what) {
  if (format.writer.open == nullptr) return false;
  if (what == Written::labels) return !format.writer.label_types.empty();
  if (what == Written::classes) return format.writer.takes_classes;
  return what == Written::mask || format.writer.takes_reals;
}

}  // namespace

const Format* binary_format_of(const InputFile& file) {
  const std::string head = file.head(32);
  if (head.empty()) file.fail("the file is empty");
  for (const Format& format : formats()) {
    if (format.open != nullptr && format.recognises(head)) return &format;
  }
  if (head.starts_with("PK\3\4"))
    file.fail("this is a zip archive, as .npz and .xlsx are; save the grid as .npy or CSV");
  if (head.starts_with("\x1F\x8B")) file.fail("this is a gzip archive; unpack it first");
  return nullptr;
}

RasterPtr open_picture(const File& file, const ReadOptions& options) {
  const Format* format = binary_format_of(*file);
  if (format == nullptr) file->fail("this is not a picture");
  return format->open(file, options);
}

std::string text_of(const InputFile& file) {
  std::vector<std::string> names;
  for (const Format& format : formats()) {
    if (format.open != nullptr) names.push_back(format.name);
  }
  Message nor_else = ", and the file is not " + one_of(names);
  if (std::ranges::count(extensions_to_read(), extension_of(file.name())) == 0)
    nor_else += {"; read bare numbers with ", Option{"raw"}};
  return read_text(file, nor_else);
}

const Format& text_format_of(std::string_view text) {
  for (const Format& format : formats()) {
    if (format.parse != nullptr && format.recognises != nullptr && format.recognises(text))
      return format;
  }
  return *std::ranges::find(formats(), nullptr, &Format::recognises);
}

const Format& format_to_write(const std::filesystem::path& path, Written what) {
  const std::string extension = expect_extension(path, extensions_to_write(what));
  return *std::ranges::find_if(
      formats(), [&](const Format& format) { return format.extensions.front() == extension; });
}

std::string formats_with_wider_labels(ValueType type) {
  std::vector<std::string> names;
  for (const Format& format : formats()) {
    if (!holds(format, Written::labels) ||
        size_of(format.writer.label_types.back()) <= size_of(type))
      continue;
    const std::string& extension = format.extensions.front();
    names.push_back(format.name == extension ? extension
                                             : fmt::format("{} ({})", format.name, extension));
  }
  return one_of(names);
}

std::vector<std::string> extensions_to_read() {
  std::vector<std::string> all;
  for (const Format& format : formats())
    all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  return all;
}

std::vector<std::string> extensions_to_write(Written what) {
  std::vector<std::string> all;
  for (const Format& format : formats()) {
    if (holds(format, what)) all.push_back(format.extensions.front());
  }
  return all;
}

void check_volume_format(const std::filesystem::path& path, Written what, const GridView& grid) {
  if (!grid.internal.volume || format_to_write(path, what).writer.takes_volumes) return;
  std::vector<std::string> others;
  for (const Format& format : formats()) {
    if (format.writer.takes_volumes) others.push_back(format.extensions.front());
  }
  throw InvalidArgument(
      Message("this format holds no volume; write " + one_of(others)).about(path));
}

bool is_written_as_text(const std::filesystem::path& path) {
  return format_to_write(path, Written::mask).parse != nullptr;
}

}  // namespace bitgrid::io
