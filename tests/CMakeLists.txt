find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp release/*_test.cpp)
add_executable(library_tests ${sources})
bitgrid_group(library_tests)
target_include_directories(library_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(library_tests PRIVATE bitgrid_core GTest::gtest)
# The tests' own code compiles in half the time so, and the library keeps its level.
target_compile_options(library_tests PRIVATE $<$<CONFIG:Release>:-O1>)

# Everything runs on the best vector target. The tests of code that has kernels run on the others.
add_test(NAME best COMMAND library_tests --gtest_filter=-HugeGrids.*)
add_test(NAME huge COMMAND library_tests --gtest_filter=HugeGrids.*)
set_tests_properties(huge PROPERTIES LABELS slow)
foreach(target IN ITEMS avx10_2 avx512_spr avx512_zen4 avx512_dl avx512 avx2 sse4 ssse3 sse2
                        neon_bf16 neon neon_without_aes scalar)
  add_test(NAME ${target} COMMAND library_tests --gtest_filter=Grid.*:Blobs.*:Values.*:Volumes.*:Quadtree.*:ForwardRoutes.*:Distances.*:Costs.*:Split.*)
  set_tests_properties(${target} PROPERTIES ENVIRONMENT BITGRID_TARGET=${target} SKIP_RETURN_CODE 77)
endforeach()

# What scripts/test builds.
add_custom_target(usual_tests DEPENDS library_tests)
if(BITGRID_IO)
  add_library(public_surface OBJECT release/surface.cpp)
  target_link_libraries(public_surface PRIVATE bitgrid_io)
  target_compile_options(public_surface PRIVATE -O0)
  target_sources(library_tests PRIVATE io/volume_files_test.cpp)
  target_link_libraries(library_tests PRIVATE bitgrid_io)
  add_dependencies(usual_tests public_surface bitgrid)
endif()
if(BITGRID_PYTHON)
  add_dependencies(usual_tests _core)
endif()
