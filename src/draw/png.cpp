// Turns a canvas into pixels.
#include <cmath>

#include "draw/canvas.hpp"
#include "files/unicode.hpp"
#include "formats/sink.hpp"

namespace bitgrid::draw {
namespace {

struct Glyph {
  std::string_view letter;
  /// Rows of five pixels, with the leftmost in the highest bit. The last is below the line.
  std::array<std::uint8_t, Caption::letter_height + 1> rows;
};

// For numbers, and for the short names of units.
constexpr auto glyphs = std::to_array<Glyph>({
    {" ", {}},
    {"0", {14, 17, 17, 17, 17, 17, 14}},
    {"1", {4, 12, 4, 4, 4, 4, 14}},
    {"2", {14, 17, 1, 2, 4, 8, 31}},
    {"3", {14, 17, 1, 6, 1, 17, 14}},
    {"4", {2, 6, 10, 18, 31, 2, 2}},
    {"5", {31, 16, 30, 1, 1, 17, 14}},
    {"6", {6, 8, 16, 30, 17, 17, 14}},
    {"7", {31, 1, 2, 4, 4, 8, 8}},
    {"8", {14, 17, 17, 14, 17, 17, 14}},
    {"9", {14, 17, 17, 15, 1, 2, 12}},
    {".", {0, 0, 0, 0, 0, 12, 12}},
    {"+", {0, 4, 4, 31, 4, 4, 0}},
    {"-", {0, 0, 0, 31, 0, 0, 0}},
    {"S", {15, 16, 16, 14, 1, 1, 30}},
    {"U", {17, 17, 17, 17, 17, 17, 14}},
    {"d", {1, 1, 15, 17, 17, 17, 15}},
    {"e", {0, 0, 14, 17, 31, 16, 15}},
    {"f", {7, 8, 30, 8, 8, 8, 8}},
    {"h", {16, 16, 30, 17, 17, 17, 17}},
    {"i", {4, 0, 12, 4, 4, 4, 14}},
    {"k", {16, 16, 18, 20, 28, 18, 17}},
    {"m", {0, 0, 30, 21, 21, 21, 21}},
    {"n", {0, 0, 30, 17, 17, 17, 17}},
    {"o", {0, 0, 14, 17, 17, 17, 14}},
    {"p", {0, 0, 30, 17, 17, 30, 16, 16}},
    {"t", {8, 8, 30, 8, 8, 8, 7}},
    {"u", {0, 0, 17, 17, 17, 17, 15}},
    {"y", {0, 0, 17, 17, 17, 15, 1, 14}},
    {"µ", {0, 0, 17, 17, 17, 19, 29, 16}},
});

std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> found;
  while (!text.empty()) {
    const auto* glyph = std::ranges::find(glyphs, io::take_character(text), &Glyph::letter);
    found.push_back(glyph == glyphs.end() ? Glyph() : *glyph);
  }
  return found;
}

double distance_to_segment(Point p, Point a, Point b) {
  const Point along{b.x - a.x, b.y - a.y};
  const double square = along.x * along.x + along.y * along.y;
  const double t =
      square == 0 ? 0
                  : std::clamp(((p.x - a.x) * along.x + (p.y - a.y) * along.y) / square, 0.0, 1.0);
  return std::hypot(p.x - a.x - t * along.x, p.y - a.y - t * along.y);
}

class Pixels {
 public:
  explicit Pixels(const Canvas& canvas)
      : rows_(canvas.height()), cols_(canvas.width()), pixels_(rows_ * cols_) {
    for (std::int64_t y = 0; y < rows_; ++y) {
      for (std::int64_t x = 0; x < cols_; ++x) {
        pixels_[y * cols_ + x] = canvas.tiles[canvas.tile_at(y, x)];
      }
    }
  }

  void add(const Frame& frame) {
    const Point to{std::min(frame.to.x, static_cast<double>(cols_ - 1)),
                   std::min(frame.to.y, static_cast<double>(rows_ - 1))};
    const auto line = [&](Point a, Point b) {
      fill({a.x - frame.spread, a.y - frame.spread},
           {b.x + frame.spread + 1, b.y + frame.spread + 1}, frame.colour);
    };
    for (const double x : {frame.from.x, to.x}) line({x, frame.from.y}, {x, to.y});
    for (const double y : {frame.from.y, to.y}) line({frame.from.x, y}, {to.x, y});
  }

  void add(const Stroke& stroke) {
    for (std::size_t i = 1; i < stroke.points.size(); ++i) {
      const Point a = stroke.points[i - 1];
      const Point b = stroke.points[i];
      paint(a, b, stroke.width, stroke.colour,
            [&](Point p) { return stroke.width / 2 - distance_to_segment(p, a, b); });
    }
  }

  void add(const Spot& spot) {
    const auto depth = [&](Point p) {
      const Point off{std::abs(p.x - spot.centre.x), std::abs(p.y - spot.centre.y)};
      if (spot.form == Spot::Form::square) return spot.radius - std::max(off.x, off.y);
      const double within = spot.radius - std::hypot(off.x, off.y);
      return spot.form == Spot::Form::ring ? 1.5 - std::abs(within) : within;
    };
    paint(spot.centre, spot.centre, spot.radius + 3, spot.colour, depth);
  }

  void add(const Block& block) { fill(block.from, block.to, block.colour); }

  void add(const Caption& caption) {
    const double scale = caption.scale;
    const std::vector<Glyph> letters = glyphs_of(caption.text);
    const auto width = static_cast<double>(letters.size() * Caption::letter_width - 1);
    const Point corner{std::round(caption.centre.x - width * scale / 2),
                       std::round(caption.centre.y - Caption::letter_height * scale / 2)};
    for (const double halo : {1, 0}) {
      for (int y = 0; y <= Caption::letter_height; ++y) {
        for (int x = 0; x < width; ++x) {
          const int bits = letters[x / Caption::letter_width].rows[y];
          if ((bits << (x % Caption::letter_width) & 16) == 0) continue;
          const Point at{corner.x + x * scale, corner.y + y * scale};
          fill({at.x - halo, at.y - halo}, {at.x + scale + halo, at.y + scale + halo},
               (halo > 0) != caption.is_light ? paper : ink);
        }
      }
    }
  }

  [[nodiscard]] std::string png() const { return png_of(pixels_, rows_, cols_); }

 private:
  template <class Visit>
  void for_each_pixel(Point from, Point to, Visit&& visit) {
    const auto clip = [](double at, std::int64_t size) {
      return std::clamp<std::int64_t>(std::llround(at), 0, size);
    };
    for (auto y = clip(from.y, rows_), bottom = clip(to.y, rows_); y < bottom; ++y) {
      for (auto x = clip(from.x, cols_), right = clip(to.x, cols_); x < right; ++x) {
        visit(pixels_[y * cols_ + x],
              Point{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5});
      }
    }
  }

  void fill(Point from, Point to, Colour colour) {
    for_each_pixel(from, to, [&](Colour& pixel, Point) { pixel = colour; });
  }

  // `depth` says how far a point is inside a shape that lies within `reach` of the box of a and b.
  template <class Depth>
  void paint(Point a, Point b, double reach, Colour colour, Depth&& depth) {
    for_each_pixel({std::min(a.x, b.x) - reach, std::min(a.y, b.y) - reach},
                   {std::max(a.x, b.x) + reach, std::max(a.y, b.y) + reach},
                   [&](Colour& pixel, Point p) {
                     if (const double cover = depth(p) + 0.5; cover > 0)
                       pixel = mixed(pixel, colour, std::min(cover, 1.0));
                   });
  }

  std::int64_t rows_, cols_;
  std::vector<Colour> pixels_;
};

}  // namespace

std::string png_of(std::span<const Colour> pixels, std::int64_t rows, std::int64_t cols) {
  std::string bytes;
  const io::SinkPtr sink =
      io::png_sink([&](std::string_view more) { bytes += more; },
                   {.rows = rows, .cols = cols, .channels = 3, .colours = io::Colours::rgb});
  for (std::int64_t r = 0; r < rows; ++r)
    sink->write_row(reinterpret_cast<const std::uint8_t*>(&pixels[r * cols]));
  sink->finish();
  return bytes;
}

std::string png_of(const Canvas& canvas) {
  Pixels pixels(canvas);
  for (const Frame& frame : canvas.frames) pixels.add(frame);
  for (const Stroke& stroke : canvas.strokes) pixels.add(stroke);
  for (const Spot& spot : canvas.spots) pixels.add(spot);
  for (const Block& block : canvas.blocks) pixels.add(block);
  for (const Caption& caption : canvas.captions) pixels.add(caption);
  return pixels.png();
}

}  // namespace bitgrid::draw
