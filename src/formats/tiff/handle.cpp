#include "formats/tiff/handle.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace bitgrid::io {

TiffHandle::Options TiffHandle::options() {
  Options options(TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
  return options;
}

TiffHandle::TiffHandle(const InputFile& file, std::uint64_t directory)
    : name_(file.name()), input_(&file) {
  const auto read = [](thandle_t self, void* out, tmsize_t size) noexcept -> tmsize_t {
    TiffHandle& handle = *static_cast<TiffHandle*>(self);
    try {
      size = handle.input_->read_some(static_cast<std::int64_t>(handle.position_ + handle.shift_),
                                      out, size);
    } catch (const std::exception&) {
      return -1;
    }
    handle.position_ += size;
    return size;
  };
  const auto seek = [](thandle_t self, toff_t offset, int from) -> toff_t {
    TiffHandle& handle = *static_cast<TiffHandle*>(self);
    if (from != SEEK_SET) offset += from == SEEK_CUR ? handle.position_ : handle.input_->size();
    return handle.position_ = offset;
  };
  const auto size = [](thandle_t self) -> toff_t {
    return static_cast<TiffHandle*>(self)->input_->size();
  };
  tiff_ = TIFFClientOpenExt(
      name_.c_str(), directory == 0 ? "rm" : "rmh", this, read,
      [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; }, seek, [](thandle_t) { return 0; },
      size, nullptr, nullptr, options().get());
  if (tiff_ == nullptr) check(false, "the TIFF is cut off or corrupt in its first directory");
  if (directory != 0 && TIFFSetSubDirectory(tiff_, directory) == 0) {
    TIFFClose(std::exchange(tiff_, nullptr));
    check(false, "the page's directory is corrupt");
  }
  forget_faults();
}

TiffHandle::TiffHandle(const OutputFile& file, bool big) : name_(file.name()) {
  const int own = dup(file.descriptor());
  tiff_ = TIFFFdOpenExt(own, name_.c_str(), big ? "w8" : "w", options().get());
  if (tiff_ != nullptr) return;
  close(own);
  check(false, "cannot write it");
}

TiffHandle::~TiffHandle() {
  if (tiff_ != nullptr) TIFFClose(tiff_);
}

int TiffHandle::on_error(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                         va_list values) {
  TiffHandle& handle = *static_cast<TiffHandle*>(self);
  if (!handle.fault_.empty()) return 1;
  handle.code_ = handle.input_ == nullptr ? errno : 0;
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, values);
  handle.fault_ = handle.code_ != 0 ? std::generic_category().message(handle.code_) : text.data();
  return 1;
}

// These decoders only warn of damage, and then make up the cells.
int TiffHandle::on_warning(TIFF* tiff, void* self, const char* module, const char* format,
                           va_list values) {
  const std::string_view name = module == nullptr ? "" : module;
  if (name == "TIFFFetchStripThing") static_cast<TiffHandle*>(self)->padded_ = true;
  return name.starts_with("Fax") || name == "JPEGLib" ? on_error(tiff, self, module, format, values)
                                                      : 1;
}

void TiffHandle::go_to(std::uint64_t directory) {
  if (TIFFCurrentDirOffset(tiff_) != directory && TIFFSetSubDirectory(tiff_, directory) == 0)
    check(false, "the page's directory is corrupt");
  forget_faults();
}

void TiffHandle::check(bool ok, std::string_view place) {
  if (ok && fault_.empty()) return;
  const std::string fault = std::exchange(fault_, {});
  throw FileError(
      Message(fmt::format("{}{}{}", place, fault.empty() ? "" : ": ", fault)).about(name_), code_);
}

// How a count comes back depends on who, in this process, has described the tag to libtiff.
std::pair<const void*, std::size_t> TiffHandle::untyped_list(std::uint32_t tag,
                                                             TIFFDataType type) const {
  const TIFFField* field = TIFFFindField(tiff_, tag, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != type) return {};
  const char* data = nullptr;
  if (TIFFFieldPassCount(field) == 0) {
    const bool found =
        type == TIFF_ASCII && TIFFGetField(tiff_, tag, &data) != 0 && data != nullptr;
    return {data, found ? std::strlen(data) : 0};
  }
  std::uint32_t wide = 0;
  std::uint16_t narrow = 0;
  TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? TIFFGetField(tiff_, tag, &wide, &data)
                                              : TIFFGetField(tiff_, tag, &narrow, &data);
  return {data, data == nullptr ? 0 : wide + narrow};
}

std::string TiffHandle::text(std::uint32_t tag) const {
  const std::vector<char> letters = list<char>(tag, TIFF_ASCII);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

}  // namespace bitgrid::io
