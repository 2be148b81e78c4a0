# Finds the system's libraries. If any is missing, one error names them all and how to get them.
find_package(Threads REQUIRED)

set(bitgrid_missing)
macro(bitgrid_find name header library debian)
  find_path(BITGRID_${name}_INCLUDE ${header} PATH_SUFFIXES ${name})
  if(NOT "${library}" STREQUAL "")
    find_library(BITGRID_${name}_LIBRARY ${library})
  endif()
  if(NOT BITGRID_${name}_INCLUDE OR BITGRID_${name}_LIBRARY MATCHES "NOTFOUND$")
    list(APPEND bitgrid_missing ${debian})
  endif()
endmacro()

bitgrid_find(hwy hwy/highway.h hwy libhwy-dev)
bitgrid_find(fmt fmt/format.h fmt libfmt-dev)
if(BITGRID_IO)
  bitgrid_find(spng spng.h spng libspng-dev)
  bitgrid_find(isal isa-l/igzip_lib.h isal libisal-dev)
  bitgrid_find(deflate libdeflate.h deflate libdeflate-dev)
  bitgrid_find(tiff tiffio.h tiff libtiff-dev)
  bitgrid_find(geotiff geo_normalize.h geotiff libgeotiff-dev)
  bitgrid_find(proj proj.h proj libproj-dev)
  bitgrid_find(jpeg jpeglib.h jpeg libjpeg-dev)
  bitgrid_find(gif gif_lib.h gif libgif-dev)
  bitgrid_find(yaml yaml-cpp/yaml.h yaml-cpp libyaml-cpp-dev)
  bitgrid_find(json nlohmann/json.hpp "" nlohmann-json3-dev)
  bitgrid_find(pugixml pugixml.hpp pugixml libpugixml-dev)
  bitgrid_find(utf8cpp utf8.h "" libutfcpp-dev)
  bitgrid_find(cli11 CLI/CLI.hpp "" libcli11-dev)
endif()

if(bitgrid_missing)
  list(JOIN bitgrid_missing " " bitgrid_missing)
  message(FATAL_ERROR
    "bitgrid needs libraries that are not installed. On Debian or Ubuntu, run:\n"
    "  sudo apt-get install ${bitgrid_missing}\n"
    "scripts/packages.txt gives their names in Homebrew and conda.")
endif()

function(bitgrid_use target)
  foreach(name IN LISTS ARGN)
    target_include_directories(${target} SYSTEM PRIVATE ${BITGRID_${name}_INCLUDE})
    target_link_libraries(${target} PRIVATE ${BITGRID_${name}_LIBRARY})
  endforeach()
endfunction()

# libgeotiff and PROJ, for the given sources; see src/formats/geo/libraries.hpp. A wheel links them,
# or repairing it would leave them out.
function(bitgrid_use_geo target)
  target_include_directories(${target} SYSTEM PRIVATE ${BITGRID_geotiff_INCLUDE} ${BITGRID_proj_INCLUDE})
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
  file(REAL_PATH ${BITGRID_geotiff_LIBRARY} file)
  # The name with the major version alone outlasts updates, and needs no development package.
  if(NOT BITGRID_LINK_GEO AND file MATCHES "^(.+\\.so\\.[0-9]+)[.0-9]*$")
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_DEFINITIONS BITGRID_GEOTIFF_FILE="${CMAKE_MATCH_1}")
  else()
    bitgrid_use(${target} geotiff proj)
  endif()
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
