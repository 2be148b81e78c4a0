#include "formats/geo/system.hpp"

#include <cmath>
#include <map>

#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/units.hpp"
#include "formats/geo/libraries.hpp"

namespace bitgrid::io {
namespace {

// A repaired wheel has its own PROJ in bitgrid.libs, and that one's database in the package.
void use_wheels_database(PJ_CONTEXT* context) {
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(+proj_context_create), &library) == 0) return;
  const std::filesystem::path folder = std::filesystem::path(library.dli_fname).parent_path();
  if (folder.filename() == "bitgrid.libs")
    proj_context_set_database_path(context, (folder / "../bitgrid/proj.db").c_str(), nullptr,
                                   nullptr);
}

// ArcInfo wrote lines such as "Projection UTM" and "Zone 33". Its two usual systems are read.
std::string from_keywords(std::string_view text) {
  std::map<std::string, std::string> said;
  for (const Line& line : lines_of(text)) {
    const std::vector<std::string_view> words = words_of(line.text);
    if (words.size() == 2) said[lower_case(words[0])] = lower_case(words[1]);
  }
  const std::map<std::string, std::string> datums{
      {"wgs84", "WGS84"}, {"nad83", "NAD83"}, {"nad27", "NAD27"}};
  const auto datum = datums.find(said["datum"]);
  if (datum == datums.end()) return "";
  const std::string rest = fmt::format("+datum={} +type=crs", datum->second);
  if (said["projection"] == "geographic" && said["units"] == "dd") return "+proj=longlat " + rest;
  const std::int64_t zone = integer_in(said["zone"]).value_or(0);
  if (said["projection"] != "utm" || said["units"] != "meters" || zone < -60 || zone > 60)
    return "";
  const bool south = zone < 0 || number_in(said["yshift"]) == 1e7;
  return fmt::format("+proj=utm +zone={} {}{}", std::abs(zone), south ? "+south " : "", rest);
}

std::string name_of(const PJ* system) {
  const char* name = proj_get_name(system);
  const char* authority = proj_get_id_auth_name(system, 0);
  std::string own = valid_utf8(name == nullptr ? "" : name);
  if (authority == nullptr) return own;
  return valid_utf8(fmt::format("{} ({}:{})", own, authority, proj_get_id_code(system, 0)));
}

// Square metres of ground under a square of the map; NaN where it cannot be told.
double ground_area(PJ* projection, const geod_geodesic& ellipsoid, double degrees_per_unit,
                   WorldPoint centre, double side) {
  std::array<double, 4> longitudes{};
  std::array<double, 4> latitudes{};
  for (int i = 0; i < 4; ++i) {
    const PJ_COORD corner = proj_coord(centre.x + (i < 2 ? side : -side) / 2,
                                       centre.y + (i % 3 == 0 ? side : -side) / 2, 0, 0);
    const PJ_COORD angles = proj_trans(projection, PJ_INV, corner);
    // Outside the world's outline, some inverses give a point that belongs elsewhere.
    const PJ_COORD back = proj_trans(projection, PJ_FWD, angles);
    if (!(std::hypot(back.xy.x - corner.xy.x, back.xy.y - corner.xy.y) < side / 1000)) return NAN;
    longitudes[i] = angles.xy.x * degrees_per_unit;
    latitudes[i] = angles.xy.y * degrees_per_unit;
  }
  double area = 0;
  geod_polygonarea(&ellipsoid, latitudes.data(), longitudes.data(), 4, &area, nullptr);
  return std::abs(area);
}

}  // namespace

bool is_geographic(const PJ* system) {
  const PJ_TYPE type = proj_get_type(system);
  return type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS;
}

void Proj::Destroy::operator()(PJ* object) const { proj_destroy(object); }
void Proj::Destroy::operator()(PJ_CONTEXT* context) const { proj_context_destroy(context); }

Proj::Proj() : context_(proj_context_create()) {
  if (!context_) throw std::bad_alloc();
  proj_log_func(*this, nullptr, [](void*, int, const char*) {});
  proj_context_set_enable_network(*this, 0);
  use_wheels_database(*this);
}

Proj::Object Proj::system_from(const std::string& text) const {
  if (text.find('[') == std::string::npos) {
    const bool code = text.starts_with("EPSG:") && integer_in(text.substr(5));
    return horizontal(Object(proj_create(*this, (code ? text : from_keywords(text)).c_str())));
  }
  constexpr std::array<const char*, 2> options{"STRICT=NO", nullptr};
  return horizontal(
      Object(proj_create_from_wkt(*this, text.c_str(), options.data(), nullptr, nullptr)));
}

Proj::Object Proj::horizontal(Object system) const {
  if (!system || proj_is_crs(system.get()) == 0) return nullptr;
  const PJ_TYPE type = proj_get_type(system.get());
  if (type == PJ_TYPE_BOUND_CRS)
    return horizontal(Object(proj_get_source_crs(*this, system.get())));
  if (type == PJ_TYPE_COMPOUND_CRS)
    return horizontal(Object(proj_crs_get_sub_crs(*this, system.get(), 0)));
  return system;
}

Proj::AxisUnit Proj::unit_of(const PJ* system) const {
  const Object axes(proj_crs_get_coordinate_system(*this, system));
  const char* name = "";
  double size = 1;
  if (axes)
    proj_cs_get_axis_info(*this, axes.get(), 0, nullptr, nullptr, nullptr, &size, &name, nullptr,
                          nullptr);
  return {valid_utf8(name), size};
}

void Proj::describe(const PJ* system, Transform& transform) const {
  detail::CoordinateSystem& own = transform.internal = {name_of(system)};
  const AxisUnit unit = unit_of(system);
  transform.degrees = is_geographic(system);
  transform.unit = unit_of_length(unit.size).value_or(unit.name);
  if (!transform.degrees) return;
  // Files give the degree to ten digits or so.
  const bool in_degrees = std::abs(proj_todeg(unit.size) - 1) < 1e-8 || !std::isnormal(unit.size);
  transform.unit = in_degrees ? "degrees" : unit.name;
  if (!in_degrees) own.degrees_per_unit = proj_todeg(unit.size);
  const Object ellipsoid(proj_get_ellipsoid(*this, system));
  double inverse = 0;
  if (ellipsoid && proj_ellipsoid_get_parameters(*this, ellipsoid.get(), &own.semi_major, nullptr,
                                                 nullptr, &inverse) != 0)
    own.flattening = inverse == 0 ? 0 : 1 / inverse;
}

std::optional<std::pair<double, double>> Proj::ground_factors(const PJ* system,
                                                              const Transform& transform,
                                                              Cell size) const {
  constexpr double side_in_metres = 1000;
  constexpr int steps = 4;
  if (proj_get_type(system) != PJ_TYPE_PROJECTED_CRS) return {};
  const Object base(proj_crs_get_geodetic_crs(*this, system));
  const Object conversion(proj_crs_get_coordoperation(*this, system));
  const Object projection(conversion ? proj_normalize_for_visualization(*this, conversion.get())
                                     : nullptr);
  if (!base || !projection) return {};
  Transform angles;
  describe(base.get(), angles);
  geod_geodesic ellipsoid{};
  geod_init(&ellipsoid, angles.internal.semi_major, angles.internal.flattening);
  const double side = side_in_metres / unit_of(system).size;
  std::vector<double> factors;
  for (int i = 0; i <= steps; ++i) {
    for (int j = 0; j <= steps; ++j) {
      const WorldPoint centre = transform.to_world(static_cast<double>((size.row - 1) * i) / steps,
                                                   static_cast<double>((size.col - 1) * j) / steps);
      const double area =
          ground_area(projection.get(), ellipsoid, angles.internal.degrees_per_unit, centre, side);
      if (area > 0) factors.push_back(area / (side_in_metres * side_in_metres));
    }
  }
  if (factors.empty()) return {};
  return std::pair(std::ranges::min(factors), std::ranges::max(factors));
}

}  // namespace bitgrid::io
