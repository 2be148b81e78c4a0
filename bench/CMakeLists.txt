find_package(benchmark REQUIRED)

add_executable(textbook_bench textbook_bench.cpp)
target_link_libraries(textbook_bench PRIVATE bitgrid_io benchmark::benchmark)

add_executable(plain_pipes plain_pipes.cpp)
