#pragma once

#include <tiffio.h>

#include <span>

#include "bitgrid/detail/output_file.hpp"
#include "formats/raster.hpp"

namespace bitgrid::io {

/// One libtiff handle, with its own position and its own errors. One thread uses it at a time.
class TiffHandle {
 public:
  /// At the directory that starts at this byte, or else at the first.
  explicit TiffHandle(const InputFile& file, std::uint64_t directory = 0);
  TiffHandle(const OutputFile& file, bool big);
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;
  ~TiffHandle();

  operator TIFF*() const { return tiff_; }

  /// Throws FileError if `ok` is false or libtiff has reported a fault since the last call.
  void check(bool ok, std::string_view place);
  void forget_faults() { fault_.clear(); }

  /// Moves to the directory at this byte.
  void go_to(std::uint64_t directory);

  /// From now on, reads cells this many bytes after the places that the directory gives.
  void shift_data(std::int64_t bytes) { shift_ = bytes; }

  /// Whether a list of blocks was too short. libtiff pads it, as if the file were sparse.
  [[nodiscard]] bool lists_are_padded() const { return padded_; }

  /// A tag's value, its default, or zero.
  template <class T>
  [[nodiscard]] T get(std::uint32_t tag) const {
    T value{};
    TIFFGetFieldDefaulted(tiff_, tag, &value);
    return value;
  }

  /// The values of a tag that libtiff need not know.
  template <class T>
  [[nodiscard]] std::vector<T> list(std::uint32_t tag, TIFFDataType type) const {
    const auto [data, count] = untyped_list(tag, type);
    return {static_cast<const T*>(data), static_cast<const T*>(data) + count};
  }
  [[nodiscard]] std::string text(std::uint32_t tag) const;

 private:
  using Options = std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)>;
  Options options();
  [[nodiscard]] std::pair<const void*, std::size_t> untyped_list(std::uint32_t tag,
                                                                 TIFFDataType type) const;
  static int on_error(TIFF* tiff, void* self, const char* module, const char* format,
                      va_list values);
  static int on_warning(TIFF* tiff, void* self, const char* module, const char* format,
                        va_list values);

  std::string name_;
  const InputFile* input_ = nullptr;
  std::uint64_t position_ = 0;
  std::int64_t shift_ = 0;
  std::string fault_;
  int code_ = 0;
  bool padded_ = false;
  TIFF* tiff_ = nullptr;
};

}  // namespace bitgrid::io
