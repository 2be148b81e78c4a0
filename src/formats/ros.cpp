// The maps of ROS: a YAML file that names a picture and says how to read it, by Nav2's rules.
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
  double free_thresh = 0;
  Mode mode = Mode::trinary;

  [[nodiscard]] Transform transform(std::int64_t rows) const;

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
    if (!std::isfinite(map.origin[i])) keys.refuse("origin", "[x, y, yaw]");
  }
  map.free_thresh = keys.number("free_thresh", 0, 1, "a number from 0 to 1");
  map.free_thresh =
      std::min(map.free_thresh,
               std::nextafter(keys.number("occupied_thresh", 0, 1, "a number from 0 to 1"), 2.0));
  if (!YAML::convert<bool>::decode(keys.node("negate"), map.negate))
    map.negate = keys.number("negate", 0, 1, "0 or 1") != 0;
  std::string mode = root["mode"] ? root["mode"].Scalar() : "trinary";
  std::ranges::transform(mode, mode.begin(), [](unsigned char c) { return std::tolower(c); });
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

Grid RosMap::free_cells(Raster& picture, std::vector<Message>& notes) const {
  const Layout& layout = picture.layout;
  constexpr double unknown_grey = 205;
  bool grey_is_free = false;
  Grid free(layout.rows, layout.cols);
  ColourRows colours(picture);
  for (std::int64_t r = 0; r < layout.rows; ++r) {
    const std::span<const ColourRows::Colour> row = colours.read(r);
    for (std::int64_t c = 0; c < layout.cols; ++c) {
      const auto [red, green, blue, alpha] = row[c];
      const bool with_alpha = mode == Mode::trinary && colours.has_alpha();
      const double shade =
          (with_alpha ? (red + green + blue + alpha) / 4 : (red + green + blue) / 3) / 255;
      double occupancy = negate ? shade : 1 - shade;
      if (mode == Mode::raw) occupancy = std::round(shade * 255) / 100;
      if (occupancy >= free_thresh || (mode == Mode::scale && alpha != 255)) continue;
      free.set({r, c});
      grey_is_free = grey_is_free || (red == unknown_grey && green == red && blue == red);
    }
  }
  if (grey_is_free) {
    notes.emplace_back(
        fmt::format("free_thresh {} makes grey 205, which usually means unknown, count as free; "
                    "0.196 would close it",
                    free_thresh));
  }
  return free;
}

RasterPtr open_image(const InputFile& yaml, const std::filesystem::path& path,
                     const ReadOptions& options) {
  try {
    const auto image = std::make_shared<InputFile>(path);
    const Format* format = binary_format_of(*image);
    if (format == nullptr) image->fail("this is not a picture");
    return format->open(image, options);
  } catch (const FileError& error) {
    Message cause = fmt::format("its image, {}: ", error.message().file);
    cause += error.message();
    throw FileError(cause.about(yaml.name()), error.code());
  }
}

void parse_ros_map(Source& source, const ReadOptions& options) {
  const RosMap map = read_yaml(*source.file, source.text, source.folder);
  source.companions = {map.image};
  source.raster = open_image(*source.file, map.image, options);
  source.raster->layout.format = source.format->name;
  source.raster->layout.transform = map.transform(source.raster->layout.rows);
  source.own_rule = {fmt::format("free (occupancy below {})", map.free_thresh),
                     std::bind_front(&RosMap::free_cells, map)};
}

}  // namespace

Format ros_format() {
  return {.name = "ROS map",
          .extensions = {".yaml", ".yml"},
          .recognises = looks_like_ros_map,
          .parse = parse_ros_map,
          .has_transform = true};
}

}  // namespace bitgrid::io
