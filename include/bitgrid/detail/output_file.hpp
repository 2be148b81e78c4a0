#pragma once

#include "bitgrid/detail/input_file.hpp"

namespace bitgrid::io {

/// A file that appears whole or not at all. It has no name until commit() puts it in place of the
/// old one. Devices and pipes are written directly, unless the writer needs to seek.
class OutputFile {
 public:
  enum class Access { forward, seekable };

  explicit OutputFile(const std::filesystem::path& path, Access access = Access::forward);

  /// Throws what the constructor would, and changes nothing.
  static void check(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int descriptor() const { return (draft_ ? draft_ : device_).get(); }

  void write(std::string_view bytes);

  /// While this thread has an OutputBatch, the file joins it, and appears with the others.
  void commit();

 private:
  friend class OutputBatch;

  void flush();
  void copy_draft_to(const Descriptor& out) const;
  void send(const Descriptor& out, std::string_view bytes) const;
  void name_draft(const std::string& name);

  std::string name_;
  std::filesystem::path target_;
  Descriptor draft_, device_;
  std::string buffer_;
};

/// Files that appear together or not at all: those that this thread commits while it lives.
class OutputBatch {
 public:
  OutputBatch();
  OutputBatch(const OutputBatch&) = delete;
  OutputBatch& operator=(const OutputBatch&) = delete;
  ~OutputBatch();

  void commit();

 private:
  friend class OutputFile;

  OutputBatch* outer_;
  std::vector<OutputFile> files_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Whether the path names standard output.
bool is_standard_output(const std::filesystem::path& path);

/// Whether it is written directly, and so replaces nothing.
bool is_device(const std::filesystem::path& path);

/// In lower case, with the dot; ".tiff" becomes ".tif".
std::string extension_of(const std::filesystem::path& path);

/// Returns the path's extension, or throws InvalidArgument if it is not one of these.
std::string expect_extension(const std::filesystem::path& path,
                             const std::vector<std::string>& allowed);

}  // namespace bitgrid::io
