// The maps of ROS: a YAML file that names a picture and says how to read it, by Nav2's rules.
#pragma once

#include "formats/raster.hpp"

namespace bitgrid::io {

struct RosMap {
  enum class Mode { trinary, scale, raw };

  std::filesystem::path image;
  double resolution = 0;
  std::array<double, 3> origin{};  ///< x and y of the bottom-left corner, and the yaw.
  bool negate = false;
  double free_thresh = 0;
  Mode mode = Mode::trinary;

  [[nodiscard]] Transform transform(std::int64_t rows) const;

  /// Selects the free cells.
  [[nodiscard]] Grid free_cells(Raster& picture, std::vector<Message>& notes) const;
};

/// Nothing if the text is not such a file. `folder` is where it is.
std::optional<RosMap> parse_ros_map(const InputFile& file, const std::string& text,
                                    const std::filesystem::path& folder);

}  // namespace bitgrid::io
