// Pictures of results, and pages that replay the textbook algorithms. In bitgrid::io.
#pragma once

#include "bitgrid/io.hpp"
#include "bitgrid/routes.hpp"
#include "bitgrid/textbook.hpp"

namespace bitgrid {

namespace draw {
struct Canvas;
}

/// At most 2,048 pixels a side: a small grid is scaled up, and a large one down.
class Picture {
 public:
  explicit Picture(draw::Canvas canvas);

  [[nodiscard]] std::string png() const;
  [[nodiscard]] std::string svg() const;

  /// As .png or .svg.
  void save(const std::filesystem::path& path) const;

 private:
  std::shared_ptr<const draw::Canvas> canvas_;
};

struct DrawOptions {
  /// Of an SVG picture or a page, such as the file's name.
  std::string title{};
  /// The file that the grid came from. Blobs are outlined over it if it is a grey or colour
  /// picture.
  const MapFile* source = nullptr;
  Progress progress{};
  /// Otherwise they are outlined over these values, such as an intensity image's, if there are any.
  /// A path, or a grid's numbers, are drawn over this picture, such as a maze's, in its own
  /// colours.
  std::optional<GridView> image{};
  /// Of a path: the costs that it was found with, to be shaded under it, and its waypoints.
  std::optional<Costs> cost{};
  std::vector<Cell> waypoints{};
  /// For draw_grid: cells to number from 1.
  std::vector<Cell> numbered{};
};

// Each takes one pass over the grid, and memory for the picture alone. Only a path over costs, and
// a volume's quadtree, hold the grid in memory.

/// Selected cells are white.
[[nodiscard]] Picture draw_grid(const GridView& grid, const DrawOptions& options = {});

[[nodiscard]] Picture draw_path(const GridView& grid, const End& start, const End& goal,
                                const Path& path, const DrawOptions& options = {});
[[nodiscard]] Picture draw_path(const GridView& grid, const End& start, const End& goal,
                                const textbook::MarkedPath& path, const DrawOptions& options = {});
[[nodiscard]] Picture draw_blobs(const Blobs& blobs, const DrawOptions& options = {});

/// Selected cells are dark. Squares too small to see have no outline.
[[nodiscard]] Picture draw_quadtree(const GridView& grid, const QuadtreeOptions& limits = {},
                                    const DrawOptions& options = {});
[[nodiscard]] Picture draw_routes(const GridView& grid, const Routes& routes,
                                  const DrawOptions& options = {});

namespace textbook {

// Each returns one HTML page that needs no other file.
// They throw InvalidArgument for a grid of more than 256 rows or columns.

[[nodiscard]] std::string explain_maze(const GridView& grid, const End& start, const End& goal,
                                       const DrawOptions& options = {});

/// Counts all blobs and, if `cell` is given, the cells of the one there.
[[nodiscard]] std::string explain_blobs(const GridView& grid, std::optional<Cell> cell = {},
                                        Connectivity connectivity = Connectivity::eight,
                                        const DrawOptions& options = {});

/// Holds all three methods, and opens on `method`.
[[nodiscard]] std::string explain_quadtree(const GridView& grid, Method method = Method::top_down,
                                           const DrawOptions& options = {});
[[nodiscard]] std::string explain_routes(const GridView& grid, const DrawOptions& options = {});

}  // namespace textbook
}  // namespace bitgrid
