#include <csignal>

#include "bitgrid/version.hpp"
#include "commands/commands.hpp"
#include "support/report.hpp"

int main(int argc, char** argv) {
  using namespace bitgrid::cli;
  fill_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // So that a file size limit is an error like a full disk.
  try {
    Parser parser("Paths, blobs, quadtrees and routes in grids of open and filled cells.",
                  "A cell is ROW,COL, from 0,0 at the top left; in a volume, PLANE,ROW,COL. There\n"
                  "quadtree gives the octree. Each command has its own --help.\n"
                  "Exit status: 0 answered, 1 the answer is no, 2 error.\n\n"
                  "Examples:\n"
                  "  bitgrid path maze.txt\n"
                  "  bitgrid blobs scan.png --select dark --table blobs.csv\n"
                  "  bitgrid quadtree sheet.txt --code\n"
                  "  bitgrid routes rock.tif --moves 4 --draw routes.png",
                  [] {
                    return fmt::format("bitgrid {} ({})", bitgrid::version(),
                                       bitgrid::vector_target());
                  });
    for (const auto add : {add_path, add_blobs, add_quadtree, add_routes, add_sieve, add_info,
                           add_convert, add_generate, add_judge, add_stress})
      add(parser);
    return static_cast<int>(parser.run(argc, argv));
  } catch (...) {
    complain(current_error().text());
    return static_cast<int>(Status::error);
  }
}
