// The maps of ROS: a YAML file that names a picture and says how to read it, by the rules of
// Nav2's map_io.cpp.
#include <yaml-cpp/yaml.h>

#include <cmath>

#include "bitgrid/detail/text.hpp"
#include "formats/colour_rows.hpp"
#include "formats/format.hpp"
#include "formats/source.hpp"

namespace bitgrid::io {
namespace {

constexpr std::size_t longest_yaml = 1 << 20;

struct RosMap {
  enum class Mode { trinary, scale, raw };

  std::filesystem::path image;
  double resolution = 0;
  std::array<double, 3> origin{};  ///< x and y of the bottom-left corner, and the yaw.
  bool negate = false;
  bool yaw_is_missing = false;
  double free_thresh = 0, occupied_thresh = 0;
  Mode mode = Mode::trinary;

  [[nodiscard]] Transform transform(std::int64_t rows) const;

  [[nodiscard]] bool is_free(int grey) const;

  /// Selects the free cells.
  [[nodiscard]] Grid free_cells(Raster& picture, std::vector<Message>& notes) const;
};

bool looks_like_ros_map(std::string_view text) {
  const std::string_view head = text.substr(0, longest_yaml);
  int keys = 0;
  for (const std::string_view key :
       {"image", "resolution", "origin", "free_thresh", "occupied_thresh", "negate"}) {
    bool found = false;
    for (std::size_t at = 0; !found && (at = head.find(key, at)) != std::string_view::npos; ++at) {
      const std::size_t next = head.find_first_not_of("\"' ", at + key.size());
      found = next != std::string_view::npos && head[next] == ':';
    }
    keys += found ? 1 : 0;
  }
  return keys >= 3;
}

class Keys {
 public:
  Keys(const InputFile& file, const YAML::Node& root) : file_(file), root_(root) {}

  [[nodiscard]] YAML::Node node(const char* key) const {
    if (!root_.IsMap() || !root_[key]) file_.fail("a ROS map needs the key '{}'", key);
    return root_[key];
  }

  [[noreturn]] void refuse(const char* key, std::string_view wanted) const {
    file_.fail_at(node(key).Mark().line + 1, "'{}' must be {}", key, wanted);
  }

  [[nodiscard]] double number(const char* key, double low, double high,
                              std::string_view wanted) const {
    const auto value = node(key).as<double>(NAN);
    if (!(value >= low && value <= high)) refuse(key, wanted);
    return value;
  }

 private:
  const InputFile& file_;
  const YAML::Node& root_;
};

RosMap map_from(const InputFile& file, const YAML::Node& root,
                const std::filesystem::path& folder) {
  const Keys keys(file, root);
  RosMap map;
  const std::string image = keys.node("image").Scalar();
  if (image.empty()) keys.refuse("image", "the name of a picture");
  map.image = (folder.empty() && image == "-" ? "." : folder) / image;
  map.resolution = keys.number("resolution", 1e-100, 1e100, "a number above zero");
  const YAML::Node origin = keys.node("origin");
  for (std::size_t i = 0; i < 3; ++i) {
    map.origin[i] = origin.IsSequence() && origin.size() == 3 ? origin[i].as<double>(NAN) : NAN;
    // ROS's map_saver writes this when it is given no orientation.
    if (i == 2 && std::isnan(map.origin[i]) && lower_case(origin[i].Scalar()).ends_with("nan")) {
      map.origin[i] = 0;
      map.yaw_is_missing = true;
    }
    if (!std::isfinite(map.origin[i])) keys.refuse("origin", "[x, y, yaw]");
  }
  map.free_thresh = keys.number("free_thresh", 0, 1, "a number from 0 to 1");
  map.occupied_thresh = keys.number("occupied_thresh", 0, 1, "a number from 0 to 1");
  if (!YAML::convert<bool>::decode(keys.node("negate"), map.negate))
    map.negate = keys.number("negate", 0, 1, "0 or 1") != 0;
  const std::string mode = root["mode"] ? lower_case(root["mode"].Scalar()) : "trinary";
  if (mode != "trinary" && mode != "scale" && mode != "raw")
    keys.refuse("mode", "trinary, scale or raw");
  if (mode != "trinary") map.mode = mode == "raw" ? RosMap::Mode::raw : RosMap::Mode::scale;
  return map;
}

RosMap read_yaml(const InputFile& file, const std::string& text,
                 const std::filesystem::path& folder) {
  if (text.size() > longest_yaml)
    file.fail("a ROS map's YAML may have up to {} bytes", longest_yaml);
  try {
    return map_from(file, YAML::Load(text), folder);
  } catch (const YAML::Exception& error) {
    file.fail_at(error.mark.line + 1, "this is not valid YAML: {}", error.msg);
  }
}

Transform RosMap::transform(std::int64_t rows) const {
  const double along = resolution * std::cos(origin[2]);
  const double across = resolution * std::sin(origin[2]);
  const auto height = static_cast<double>(rows);
  return {.coefficients = {along, across, origin[0] - across * height, across, -along,
                           origin[1] + along * height},
          .placed = true,
          .unit = "m"};
}

// Nav2 works in floats, which decides the shades that lie on a threshold.
bool RosMap::is_free(int grey) const {
  if (mode == Mode::raw) return grey / 100.0 <= free_thresh;
  const float shade = static_cast<float>(grey) / 255;
  const float occupancy = negate ? shade : 1 - shade;
  const auto low = static_cast<float>(free_thresh);
  if (occupancy <= low) return true;
  const auto span = static_cast<float>(occupied_thresh - free_thresh);
  return mode == Mode::scale && span > 0 && std::round((occupancy - low) / span * 100) == 0;
}

Grid RosMap::free_cells(Raster& picture, std::vector<Message>& notes) const {
  const Layout& layout = picture.layout;
  constexpr int unknown_grey = 205;
  std::array<bool, 256> free_greys{};
  for (int grey = 0; grey < 256; ++grey) free_greys[grey] = is_free(grey);
  bool grey_is_free = false;
  Grid free(layout.rows, layout.cols);
  ColourRows colours(picture);
  for (std::int64_t r = 0; r < layout.rows; ++r) {
    const std::span<const ColourRows::Colour> row = colours.read(r);
    for (std::int64_t c = 0; c < layout.cols; ++c) {
      const auto [red, green, blue, alpha] = row[c];
      const double luma = 0.299 * red + 0.587 * green + 0.114 * blue + 0.5;
      const int grey = luma > 0 ? static_cast<int>(std::min(luma, 255.0)) : 0;
      if (!free_greys[grey] || (mode != Mode::raw && alpha < 254.5)) continue;
      free.set({r, c});
      grey_is_free = grey_is_free || grey == unknown_grey;
    }
  }
  if (grey_is_free) {
    notes.emplace_back(
        fmt::format("free_thresh {} makes grey 205, which usually means unknown, count as free; "
                    "0.196 would close it{}",
                    free_thresh, mode == Mode::trinary ? "" : " in the mode trinary"));
  }
  return free;
}

void open_its_image(Source& source, const std::filesystem::path& path, const ReadOptions& options) {
  try {
    source.picture = std::make_shared<InputFile>(path);
    source.raster = open_picture(source.picture, options);
  } catch (const FileError& error) {
    Message cause = fmt::format("its image, {}: ", error.internal().file);
    cause += error.internal();
    throw FileError(cause.about(source.file->name()), error.code());
  }
}

void parse_ros_map(Source& source, const ReadOptions& options) {
  const RosMap map = read_yaml(*source.file, source.text, source.path.parent_path());
  source.named_files = {map.image};
  open_its_image(source, map.image, options);
  source.raster->layout.format = source.format->name;
  source.raster->layout.transform = map.transform(source.raster->layout.rows);
  if (map.yaw_is_missing)
    source.raster->layout.notes.emplace_back(
        "the yaw of its origin is not a number, and is taken to be 0");
  source.own_rule = {fmt::format("free (occupancy up to {})", map.free_thresh),
                     std::bind_front(&RosMap::free_cells, map)};
}

std::vector<std::string> image_named(const InputFile& file, const std::string& text,
                                     const std::filesystem::path& folder) {
  return {read_yaml(file, text, folder).image};
}

}  // namespace

Format ros_format() {
  return {.name = "ROS map",
          .extensions = {".yaml", ".yml"},
          .recognises = looks_like_ros_map,
          .parse = parse_ros_map,
          .has_transform = true,
          .named_files = image_named};
}

}  // namespace bitgrid::io
