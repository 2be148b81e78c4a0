# Every build with tests compiles it, so that it is linted; only the fuzz preset links it.
add_library(fuzz_targets OBJECT parsers.cpp)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_targets PUBLIC bitgrid_io)
bitgrid_use(fuzz_targets fmt)

if(BITGRID_FUZZ)
  add_executable(fuzz_parser)
  target_link_libraries(fuzz_parser PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
