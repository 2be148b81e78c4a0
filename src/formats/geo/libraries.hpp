// libgeotiff and PROJ. They can bring some 30 other libraries, whose loading takes longer than most
// commands, so the build may leave them unlinked and name libgeotiff's file. Each of their
// functions is then hidden by a name below, which loads them when it is first called.
#pragma once

#include <dlfcn.h>
#include <fmt/format.h>
#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geo_tiffp.h>
#include <geodesic.h>
#include <geovalues.h>
#include <proj.h>
#include <proj_experimental.h>

#include "bitgrid/error.hpp"

#ifdef BITGRID_GEOTIFF_FILE
namespace bitgrid::io {

inline void* loaded(void* address) {
  if (address != nullptr) return address;
  throw Error(fmt::format("a coordinate system needs libgeotiff and PROJ: {}", dlerror()));
}

inline void* geo_function(const char* name) {
  static void* const library = loaded(dlopen(BITGRID_GEOTIFF_FILE, RTLD_LAZY));
  return loaded(dlsym(library, name));  // PROJ's too, since libgeotiff needs it.
}

#define BITGRID_ON_DEMAND(name)                                                         \
  constexpr struct {                                                                    \
    using Pointer = decltype(&::name);                                                  \
    operator Pointer() const { return reinterpret_cast<Pointer>(geo_function(#name)); } \
  } name;  // NOLINT(bugprone-macro-parentheses): it is being declared.
BITGRID_ON_DEMAND(GTIFAttachPROJContext)
BITGRID_ON_DEMAND(GTIFFree)
BITGRID_ON_DEMAND(GTIFFreeMemory)
BITGRID_ON_DEMAND(GTIFGetDefn)
BITGRID_ON_DEMAND(GTIFGetProj4Defn)
BITGRID_ON_DEMAND(GTIFKeyGetASCII)
BITGRID_ON_DEMAND(GTIFKeyGetDOUBLE)
BITGRID_ON_DEMAND(GTIFKeyGetSHORT)
BITGRID_ON_DEMAND(GTIFKeyInfo)
BITGRID_ON_DEMAND(GTIFKeySet)
BITGRID_ON_DEMAND(GTIFNewWithMethodsEx)
BITGRID_ON_DEMAND(GTIFSetSimpleTagsMethods)
BITGRID_ON_DEMAND(GTIFWriteKeys)
BITGRID_ON_DEMAND(ST_Create)
BITGRID_ON_DEMAND(ST_Destroy)
BITGRID_ON_DEMAND(ST_GetKey)
BITGRID_ON_DEMAND(ST_SetKey)
BITGRID_ON_DEMAND(geod_init)
BITGRID_ON_DEMAND(geod_polygonarea)
BITGRID_ON_DEMAND(proj_alter_name)
BITGRID_ON_DEMAND(proj_as_wkt)
BITGRID_ON_DEMAND(proj_context_create)
BITGRID_ON_DEMAND(proj_context_destroy)
BITGRID_ON_DEMAND(proj_context_set_database_path)
BITGRID_ON_DEMAND(proj_context_set_enable_network)
BITGRID_ON_DEMAND(proj_coord)
BITGRID_ON_DEMAND(proj_create)
BITGRID_ON_DEMAND(proj_create_crs_to_crs_from_pj)
BITGRID_ON_DEMAND(proj_create_from_database)
BITGRID_ON_DEMAND(proj_create_from_wkt)
BITGRID_ON_DEMAND(proj_crs_alter_cs_angular_unit)
BITGRID_ON_DEMAND(proj_crs_alter_cs_linear_unit)
BITGRID_ON_DEMAND(proj_crs_get_coordinate_system)
BITGRID_ON_DEMAND(proj_crs_get_coordoperation)
BITGRID_ON_DEMAND(proj_crs_get_geodetic_crs)
BITGRID_ON_DEMAND(proj_crs_get_sub_crs)
BITGRID_ON_DEMAND(proj_cs_get_axis_info)
BITGRID_ON_DEMAND(proj_destroy)
BITGRID_ON_DEMAND(proj_ellipsoid_get_parameters)
BITGRID_ON_DEMAND(proj_get_ellipsoid)
BITGRID_ON_DEMAND(proj_get_id_auth_name)
BITGRID_ON_DEMAND(proj_get_id_code)
BITGRID_ON_DEMAND(proj_get_name)
BITGRID_ON_DEMAND(proj_get_source_crs)
BITGRID_ON_DEMAND(proj_get_type)
BITGRID_ON_DEMAND(proj_is_crs)
BITGRID_ON_DEMAND(proj_log_func)
BITGRID_ON_DEMAND(proj_normalize_for_visualization)
BITGRID_ON_DEMAND(proj_todeg)
BITGRID_ON_DEMAND(proj_trans)
BITGRID_ON_DEMAND(proj_uom_get_info_from_database)
#undef BITGRID_ON_DEMAND

}  // namespace bitgrid::io
#endif
