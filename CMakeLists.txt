cmake_minimum_required(VERSION 3.21)
project(bitgrid VERSION 0.1.0 LANGUAGES CXX)

option(BITGRID_IO "Build bitgrid::io and the command, which need the image libraries" ON)
option(BITGRID_LINK_GEO "Link libgeotiff and PROJ, in place of loading them on demand" OFF)
option(BITGRID_PYTHON "Build the Python module" OFF)
option(BITGRID_TESTS "Build the C++ tests" OFF)
option(BITGRID_BENCH "Build the C++ benchmarks" OFF)
option(BITGRID_FUZZ "Build the fuzzers (Clang only)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

# Fused multiply-add would make the last digits depend on the CPU.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives these for correct uses of std::string and std::vector.
  add_compile_options(-Wno-restrict -Wno-free-nonheap-object)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-subobject-linkage)  # It takes a source in a unity build for a header.
endif()
if(DEFINED ENV{BITGRID_WERROR})  # scripts/test sets it in CI.
  add_compile_options(-Werror)
endif()

# Compiles each folder of src as one unit, and so each other target, which takes half the time. The
# kernels stay apart, since each includes itself once for every vector target.
option(BITGRID_UNITY "Compile each folder as one unit" ON)
function(bitgrid_group target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/simd/[^/]*$")
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    string(REGEX MATCH "^src/[^/]+|^[^/]+" folder ${path})
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BITGRID_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Makes the library bitgrid::NAME from every source in the given folders of src/.
function(bitgrid_library name)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(bitgrid_${name} STATIC ${sources})
  bitgrid_group(bitgrid_${name})
  add_library(bitgrid::${name} ALIAS bitgrid_${name})
  set_target_properties(bitgrid_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(bitgrid_${name} PUBLIC cxx_std_20)
  target_include_directories(bitgrid_${name} PRIVATE src PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

bitgrid_library(core base simd grid morphology blobs path quadtree routes textbook generate)
bitgrid_use(bitgrid_core hwy fmt)
target_link_libraries(bitgrid_core PRIVATE Threads::Threads)
set_source_files_properties(src/base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS BITGRID_VERSION="${PROJECT_VERSION}")
# Left to itself, the compiler packs these files' scalar stores into vectors, at a loss.
set_source_files_properties(src/simd/runs.cpp src/simd/links.cpp src/simd/planes.cpp
  src/simd/sums.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
# The kernels assume vectors whose size is known when they are compiled. Unless it is asked for all
# targets, newer Highway leaves out the scalar one, which BITGRID_TARGET may name.
target_compile_definitions(bitgrid_core PRIVATE HWY_COMPILE_ALL_ATTAINABLE HWY_WANT_AVX3_DL
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV${BITGRID_SKIPPED_TARGETS})")
set(libraries bitgrid_core)

if(BITGRID_IO)
  bitgrid_library(io files formats select map export draw)
  target_link_libraries(bitgrid_io PUBLIC bitgrid_core)
  bitgrid_use(bitgrid_io fmt spng isal deflate tiff jpeg gif yaml json pugixml utf8cpp)
  bitgrid_use_geo(bitgrid_io src/formats/geo/keys.cpp src/formats/geo/lonlat.cpp src/formats/geo/system.cpp)
  include(cmake/embed.cmake)
  bitgrid_embed(bitgrid_io src/draw/page)
  list(APPEND libraries bitgrid_io)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
  add_executable(bitgrid ${sources})
  bitgrid_group(bitgrid)
  target_include_directories(bitgrid PRIVATE cli)
  target_link_libraries(bitgrid PRIVATE bitgrid_io)
  bitgrid_use(bitgrid fmt json cli11)
endif()

if(BITGRID_PYTHON)
  add_subdirectory(python)
endif()
if(BITGRID_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BITGRID_BENCH)
  add_subdirectory(bench)
endif()
if(BITGRID_IO AND (BITGRID_TESTS OR BITGRID_FUZZ))
  add_subdirectory(tests/fuzz)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()
