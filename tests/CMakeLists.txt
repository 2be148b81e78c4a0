find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${sources})
bitgrid_group(core_tests)
target_link_libraries(core_tests PRIVATE bitgrid_core GTest::gtest)

# Everything runs on the best vector target. The tests of code that has kernels run on the others.
add_test(NAME best COMMAND core_tests)
foreach(target IN ITEMS avx512_dl avx512 avx2 sse4 ssse3 neon scalar)
  add_test(NAME ${target} COMMAND core_tests --gtest_filter=Grid.*:Blobs.*:Quadtree.*)
  set_tests_properties(${target} PROPERTIES ENVIRONMENT BITGRID_TARGET=${target} SKIP_RETURN_CODE 77)
endforeach()

if(BITGRID_IO)
  add_library(public_surface OBJECT release/surface.cpp)
  target_link_libraries(public_surface PRIVATE bitgrid_io)
endif()
