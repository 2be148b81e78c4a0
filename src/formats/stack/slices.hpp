// A volume whose planes are files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/raster.hpp"

namespace bitgrid::io {

struct Slices {
  /// Those that the options list, or else those of the folder; with 2 before 10.
  static Slices of(const std::filesystem::path& folder, const ReadOptions& options);

  [[nodiscard]] RasterPtr open(const std::string& name, const ReadOptions& options) const;

  std::vector<std::string> files;
  std::vector<Message> notes;
};

}  // namespace bitgrid::io
