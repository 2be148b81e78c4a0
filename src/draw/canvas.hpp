// A picture before it has a format: coloured tiles, and shapes over them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "bitgrid/view.hpp"

namespace bitgrid::draw {

using Colour = std::array<std::uint8_t, 3>;

inline constexpr Colour paper{255, 255, 255};
inline constexpr Colour ink{20, 24, 32};
inline constexpr Colour slate{72, 80, 96};
inline constexpr Colour grey{150, 154, 162};
inline constexpr Colour mist{214, 217, 222};

// Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
inline constexpr Colour orange{230, 159, 0};
inline constexpr Colour sky{86, 180, 233};
inline constexpr Colour green{0, 158, 115};
inline constexpr Colour yellow{240, 228, 66};
inline constexpr Colour blue{0, 114, 178};
inline constexpr Colour vermilion{213, 94, 0};
inline constexpr Colour purple{204, 121, 167};

/// `share` of `over`, and the rest of `under`.
Colour mixed(Colour under, Colour over, double share);

/// In pixels.
struct Point {
  double x = 0, y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

struct Stroke {
  std::vector<Point> points;
  double width;
  Colour colour;
};

/// The outline of a rectangle.
struct Frame {
  Point from, to;
  Colour colour;
  double spread = 0;  ///< Pixels on each side of its one-pixel line.
};

struct Spot {
  enum class Form { disc, square, ring };

  Point centre;
  double radius;
  Colour colour;
  Form form;
};

/// A filled rectangle.
struct Block {
  Point from, to;
  Colour colour;
};

struct Caption {
  static constexpr int letter_width = 6;  ///< At scale 1, with the space after it.
  static constexpr int letter_height = 7;

  Point centre;
  std::string text;  ///< A number, perhaps with the short name of a unit.
  int scale;
  bool is_light = false;
};

/// A tile stands for shrink × shrink cells, and is drawn as zoom × zoom pixels.
struct Canvas {
  /// For a grid of this many rows and columns.
  Canvas(Cell size, std::string name);
  Canvas(const GridView& grid, std::string name)
      : Canvas(Cell{grid.rows(), grid.cols()}, std::move(name)) {}

  [[nodiscard]] std::int64_t width() const { return cols * zoom; }
  [[nodiscard]] std::int64_t height() const { return rows * zoom; }
  [[nodiscard]] double pixels_per_cell() const;
  [[nodiscard]] std::size_t tile_of(Cell cell) const {
    return cell.row / shrink * cols + cell.col / shrink;
  }
  [[nodiscard]] Point centre_of(Cell cell) const;

  /// Rounds the zoom up, where it was rounded down. Only before there are shapes.
  void enlarge();

  /// A line through the centres of cells.
  void add_stroke(std::span<const Cell> cells, double line_width, Colour colour);

  /// The tile that a pixel shows.
  [[nodiscard]] std::size_t tile_at(std::int64_t y, std::int64_t x) const {
    return y / zoom * cols + x / zoom;
  }

  /// Faint lines between cells, if there is room for them.
  void add_grid_lines();

  std::string title;
  std::int64_t shrink = 1;  ///< A power of two.
  std::int64_t zoom = 1;
  std::int64_t rows = 1, cols = 1;  ///< Of tiles.
  std::vector<Colour> tiles;
  // Drawn in this order.
  std::vector<Frame> frames;
  std::vector<Stroke> strokes;
  std::vector<Spot> spots;
  std::vector<Block> blocks;
  std::vector<Caption> captions;
};

std::string png_of(std::span<const Colour> pixels, std::int64_t rows, std::int64_t cols);
std::string png_of(const Canvas& canvas);
std::string svg_of(const Canvas& canvas);

}  // namespace bitgrid::draw
