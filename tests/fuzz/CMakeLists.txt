# Every build with tests compiles it, so that it is linted; only the fuzz preset links it.
add_library(fuzz_targets OBJECT parsers.cpp)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_targets PUBLIC bitgrid_io)
bitgrid_use(fuzz_targets fmt)

if(BITGRID_FUZZ)
  # No parser reaches these kernels, and Clang does not finish instrumenting them.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/simd/tiles.cpp
    TARGET_DIRECTORY bitgrid_core PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
  add_executable(fuzz_parser)
  target_link_libraries(fuzz_parser PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
