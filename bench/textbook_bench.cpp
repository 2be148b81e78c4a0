// textbook_bench [FILE] times each job beside its textbook method, from a packed grid and on one
// thread. Paths and routes run from left to right over the unselected cells.
#include <benchmark/benchmark.h>

#include <iostream>
#include <map>

#include "bitgrid/bitgrid.hpp"
#include "bitgrid/io.hpp"

namespace {

using Job = std::function<std::int64_t()>;

std::map<std::string, Job> jobs;

void repeat(benchmark::State& state, const char* name) {
  const Job& job = jobs.at(name);
  while (state.KeepRunning()) benchmark::DoNotOptimize(job());
}

#define BITGRID_PAIR(job)                                              \
  BENCHMARK_CAPTURE(repeat, job, #job)->Unit(benchmark::kMillisecond); \
  BENCHMARK_CAPTURE(repeat, textbook_##job, "textbook_" #job)->Unit(benchmark::kMillisecond)

BITGRID_PAIR(blobs);
BITGRID_PAIR(quadtree);
BITGRID_PAIR(path);
BITGRID_PAIR(routes);

void compare(const std::string& name, const Job& fast, const Job& classic) {
  if (fast() != classic()) throw bitgrid::Error(name + ": the answers differ");
  jobs[name] = fast;
  jobs["textbook_" + name] = classic;
}

void compare_all(const bitgrid::Grid& grid) {
  using namespace bitgrid;
  Grid open = grid;
  open.invert();
  const QuadtreeOptions counts{.counts_only = true, .threads = 1};
  compare(
      "blobs", [&] { return count_blobs(grid, {.threads = 1}); },
      [&] { return textbook::count_blobs(grid); });
  compare(
      "quadtree", [&] { return quadtree(grid, counts).selected_leaves; },
      [&] { return textbook::quadtree(grid, textbook::Method::loop, counts).selected_leaves; });
  compare(
      "path", [&] { return find_path(open, Side::left, Side::right, {.threads = 1}).found; },
      [&] { return textbook::solve_maze(open, Side::left, Side::right, {.threads = 1}).found; });
  compare(
      "routes", [&] { return count_routes(open, {.threads = 1}); },
      [&] { return textbook::count_routes(open); });
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  try {
    compare_all(argc > 1
                    ? bitgrid::read(argv[1]).grid
                    : bitgrid::generate(bitgrid::Pattern::blobs, 4096, 4096, {.density = 0.3}));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
