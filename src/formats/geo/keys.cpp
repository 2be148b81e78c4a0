#include "formats/geo/keys.hpp"

#include <cmath>

#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/units.hpp"
#include "formats/geo/libraries.hpp"

namespace bitgrid::io {
namespace {

// ArcGIS and GDAL put this, and well-known text, in a citation when no key can say it.
constexpr std::string_view esri_prefix = "ESRI PE String = ";

void keep_silent(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

class GeoKeys {
 public:
  explicit GeoKeys(GeoTags tags) {
    // libgeotiff trusts the number of keys that the directory gives.
    if (tags.keys.size() >= 4) {
      tags.keys[3] = std::min<std::size_t>(tags.keys[3], tags.keys.size() / 4 - 1);
      give(GTIFF_GEOKEYDIRECTORY, STT_SHORT, tags.keys);
      give(GTIFF_DOUBLEPARAMS, STT_DOUBLE, tags.doubles);
      give(GTIFF_ASCIIPARAMS, STT_ASCII, tags.text += '\0');
    }
    TIFFMethod methods{};
    GTIFSetSimpleTagsMethods(&methods);
    keys_.reset(GTIFNewWithMethodsEx(store_.get(), &methods, keep_silent, nullptr));
  }

  /// Null if the keys are damaged.
  operator GTIF*() const { return keys_.get(); }

  /// 0 if it is absent.
  [[nodiscard]] int code(geokey_t key) const {
    unsigned short value = 0;
    if (keys_) GTIFKeyGetSHORT(*this, key, &value, 0, 1);
    return value;
  }

  [[nodiscard]] std::string text(geokey_t key) const {
    std::string value(GTIFKeyInfo(*this, key, nullptr, nullptr) + 1, '\0');
    GTIFKeyGetASCII(*this, key, value.data(), static_cast<int>(value.size()));
    return value.substr(0, value.find('\0'));
  }

  GeoTags written() {
    GTIFWriteKeys(*this);
    const std::vector<char> letters = taken<char>(GTIFF_ASCIIPARAMS);
    return {taken<std::uint16_t>(GTIFF_GEOKEYDIRECTORY),
            taken<double>(GTIFF_DOUBLEPARAMS),
            {letters.begin(), std::ranges::find(letters, '\0')}};
  }

 private:
  template <class Values>
  void give(int tag, int type, Values& values) {
    if (!values.empty())
      ST_SetKey(store_.get(), tag, static_cast<int>(values.size()), type, values.data());
  }

  template <class T>
  std::vector<T> taken(int tag) {
    int count = 0;
    void* data = nullptr;
    if (ST_GetKey(store_.get(), tag, &count, nullptr, &data) == 0) return {};
    return {static_cast<T*>(data), static_cast<T*>(data) + count};
  }

  std::unique_ptr<ST_TIFF, decltype(+ST_Destroy)> store_{ST_Create(), ST_Destroy};
  std::unique_ptr<GTIF, decltype(+GTIFFree)> keys_{nullptr, GTIFFree};
};

Proj::Object system_of_code(const Proj& proj, int code) {
  Proj::Object system;
  for (const char* authority : {"EPSG", "ESRI"}) {
    if (system || code == 0 || code == KvUserDefined) break;
    system.reset(proj_create_from_database(proj, authority, std::to_string(code).c_str(),
                                           PJ_CATEGORY_CRS, 0, nullptr));
  }
  return proj.horizontal(std::move(system));
}

Proj::Object system_of_citation(const Proj& proj, const GeoKeys& keys) {
  for (const geokey_t key : {PCSCitationGeoKey, GTCitationGeoKey}) {
    const std::string text = keys.text(key);
    if (text.starts_with(esri_prefix)) return proj.system_from(text.substr(esri_prefix.size()));
  }
  return nullptr;
}

// A citation may be a list, such as "GCS Name = Mars|Datum = ...".
std::string cited_name(const GeoKeys& keys, bool geographic) {
  std::string name = keys.text(geographic ? GeogCitationGeoKey : PCSCitationGeoKey);
  if (name.empty() || name.starts_with("LUnits")) name = keys.text(GTCitationGeoKey);
  name = name.substr(0, name.find_first_of("|\n"));
  if (const std::size_t at = name.find("Name = "); at != std::string::npos) name.erase(0, at + 7);
  return name.empty() ? "unknown" : name;
}

// libgeotiff prints these with all their digits into a small buffer, which a huge one overflows.
bool is_printable(const GTIFDefn& parts) {
  const auto is_small = [](double value) { return std::abs(value) < 1e15; };
  return std::ranges::all_of(parts.ProjParm, is_small) && is_small(parts.SemiMajor) &&
         is_small(parts.SemiMinor);
}

// From the projection's method and parameters, and the ellipsoid.
Proj::Object system_of_parts(const Proj& proj, const GeoKeys& keys, bool geographic) {
  GTIFDefn parts{};
  if (GTIFGetDefn(keys, &parts) == 0 || !is_printable(parts)) return nullptr;
  if (geographic) parts.Model = ModelTypeGeographic;
  // The unit is put in afterwards: libgeotiff would not convert the false origin to it rightly.
  parts.UOMLength = Linear_Meter;
  parts.UOMLengthInMeters = 1;
  const std::unique_ptr<char, decltype(+GTIFFreeMemory)> text(GTIFGetProj4Defn(&parts),
                                                              GTIFFreeMemory);
  if (!text || !(parts.SemiMajor > 0)) return nullptr;
  const Proj::Object system(proj_create(proj, fmt::format("{} +type=crs", text.get()).c_str()));
  if (!system) return nullptr;
  return proj.horizontal(
      Proj::Object(proj_alter_name(proj, system.get(), cited_name(keys, geographic).c_str())));
}

// The unit that the keys give by themselves, which goes before that of a system's code.
std::optional<Proj::AxisUnit> unit_of_keys(const Proj& proj, const GeoKeys& keys, bool geographic) {
  const int code = keys.code(geographic ? GeogAngularUnitsGeoKey : ProjLinearUnitsGeoKey);
  const char* name = "unit";
  double size = 0;
  if (code == KvUserDefined) {
    GTIFKeyGetDOUBLE(keys, geographic ? GeogAngularUnitSizeGeoKey : ProjLinearUnitSizeGeoKey, &size,
                     0, 1);
  } else if (code != 0) {
    proj_uom_get_info_from_database(proj, "EPSG", std::to_string(code).c_str(), &name, &size,
                                    nullptr);
  }
  if (!(size > 0)) return {};
  return Proj::AxisUnit{name, size};
}

Proj::Object with_unit(const Proj& proj, Proj::Object system, const Proj::AxisUnit& unit) {
  if (std::abs(proj.unit_of(system.get()).size / unit.size - 1) < 1e-8) return system;
  const auto alter =
      is_geographic(system.get()) ? proj_crs_alter_cs_angular_unit : proj_crs_alter_cs_linear_unit;
  return Proj::Object(alter(proj, system.get(), unit.name.c_str(), unit.size, nullptr, nullptr));
}

}  // namespace

bool places_centres(const GeoTags& tags) {
  return !tags.keys.empty() && GeoKeys(tags).code(GTRasterTypeGeoKey) == RasterPixelIsPoint;
}

Proj::Object system_from_keys(const Proj& proj, const GeoTags& tags, Transform& transform) {
  const GeoKeys keys(tags);
  if (keys == nullptr) return nullptr;
  GTIFAttachPROJContext(keys, proj);
  const int model = keys.code(GTModelTypeGeoKey);
  const int projected = keys.code(ProjectedCSTypeGeoKey);
  const int base = keys.code(GeographicTypeGeoKey);
  const bool geographic =
      model == ModelTypeGeographic || (model == 0 && base != 0 && projected == 0);
  Proj::Object system = system_of_code(proj, geographic ? base : projected);
  if (!system) system = system_of_citation(proj, keys);
  if (!system) system = system_of_parts(proj, keys, geographic);
  const auto unit = unit_of_keys(proj, keys, system ? is_geographic(system.get()) : geographic);
  transform.degrees = geographic;
  if (unit) transform.unit = unit_of_length(unit->size).value_or(unit->name);
  if (geographic) transform.unit = "degrees";
  return system && unit ? with_unit(proj, std::move(system), *unit) : std::move(system);
}

GeoTags keys_for(const Proj& proj, const PJ* system) {
  GeoKeys keys({});
  const auto set = [&](geokey_t key, int value) { GTIFKeySet(keys, key, TYPE_SHORT, 1, value); };
  const char* authority = proj_get_id_auth_name(system, 0);
  const bool epsg = authority != nullptr && std::string_view(authority) == "EPSG";
  const std::int64_t code = epsg ? integer_in(proj_get_id_code(system, 0)).value_or(0) : 0;
  set(GTRasterTypeGeoKey, RasterPixelIsArea);
  if (code > 0 && code < KvUserDefined) {
    set(GTModelTypeGeoKey, is_geographic(system) ? ModelTypeGeographic : ModelTypeProjected);
    set(is_geographic(system) ? GeographicTypeGeoKey : ProjectedCSTypeGeoKey,
        static_cast<int>(code));
  } else if (const char* text = proj_as_wkt(proj, system, PJ_WKT1_ESRI, nullptr)) {
    set(GTModelTypeGeoKey, KvUserDefined);
    GTIFKeySet(keys, PCSCitationGeoKey, TYPE_ASCII, 0, (std::string(esri_prefix) + text).c_str());
  } else {
    return {};
  }
  return keys.written();
}

}  // namespace bitgrid::io
