// Writes a canvas as SVG. Shapes stay shapes, and so do the tiles of a small grid.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pugixml.hpp>

#include <sstream>

#include "bitgrid/detail/text.hpp"
#include "draw/canvas.hpp"

namespace bitgrid::draw {
namespace {

std::string hex(Colour colour) { return fmt::format("#{:02x}", fmt::join(colour, "")); }

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::string_view group = bytes.substr(i, 3);
    std::uint32_t bits = 0;
    for (std::size_t k = 0; k < 3; ++k)
      bits = bits << 8 | (k < group.size() ? static_cast<std::uint8_t>(group[k]) : 0);
    for (std::size_t k = 0; k < 4; ++k)
      text += k <= group.size() ? digits[bits >> (18 - 6 * k) & 63] : '=';
  }
  return text;
}

std::string tiles_of(const Canvas& canvas) {
  if (canvas.zoom < 8) {
    return fmt::format(
        R"(<image width="{}" height="{}" style="image-rendering:pixelated" xlink:href="data:image/png;base64,{}"/>)",
        canvas.width(), canvas.height(), base64(png_of(canvas.tiles, canvas.rows, canvas.cols)));
  }
  std::string text;
  for (std::int64_t r = 0; r < canvas.rows; ++r) {
    const Colour* row = &canvas.tiles[r * canvas.cols];
    for (std::int64_t start = 0, stop = 0; start < canvas.cols; start = stop) {
      while (stop < canvas.cols && row[stop] == row[start]) ++stop;
      text += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)",
                          start * canvas.zoom, r * canvas.zoom, (stop - start) * canvas.zoom,
                          canvas.zoom, hex(row[start]));
    }
  }
  return text;
}

std::string element(const Frame& frame) {
  return fmt::format(R"(<path d="M{0} {1}H{2}V{3}H{0}z" stroke="{4}" stroke-width="{5}"/>)",
                     frame.from.x, frame.from.y, frame.to.x, frame.to.y, hex(frame.colour),
                     1 + 2 * frame.spread);
}

std::string element(const Stroke& stroke) {
  std::string points;
  for (const Point point : stroke.points) points += fmt::format("{},{} ", point.x, point.y);
  return fmt::format(R"(<polyline points="{}" stroke="{}" stroke-width="{:.3g}"/>)", points,
                     hex(stroke.colour), stroke.width);
}

std::string element(const Spot& spot) {
  if (spot.form == Spot::Form::square) {
    return fmt::format(
        R"(<rect x="{0:.2f}" y="{1:.2f}" width="{2:.2f}" height="{2:.2f}" fill="{3}"/>)",
        spot.centre.x - spot.radius, spot.centre.y - spot.radius, 2 * spot.radius,
        hex(spot.colour));
  }
  return fmt::format(
      R"(<circle cx="{}" cy="{}" r="{:.2f}" {}="{}"/>)", spot.centre.x, spot.centre.y, spot.radius,
      spot.form == Spot::Form::ring ? R"(stroke-width="3" stroke)" : "fill", hex(spot.colour));
}

std::string element(const Block& block) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)", block.from.x,
                     block.from.y, block.to.x - block.from.x, block.to.y - block.from.y,
                     hex(block.colour));
}

std::string element(const Caption& caption) {
  return fmt::format(
      R"(<text x="{}" y="{}" font-size="{}"{}>{}</text>)", caption.centre.x,
      caption.centre.y + caption.scale * Caption::letter_height / 2.0, 10 * caption.scale,
      caption.is_light ? fmt::format(R"( fill="#fff" stroke="{}")", hex(ink)) : "", caption.text);
}

template <class Shape>
std::string elements(const std::vector<Shape>& shapes) {
  std::string text;
  for (const Shape& shape : shapes) text += element(shape) + '\n';
  return text;
}

std::string title_element(std::string_view title) {
  std::string text = io::valid_utf8(title);
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, ' ');  // XML has none of these.
  pugi::xml_document document;
  document.append_child("title").text() = text.c_str();
  std::ostringstream element;
  document.print(element, "", pugi::format_raw);
  return element.str();
}

}  // namespace

std::string svg_of(const Canvas& canvas) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}" viewBox="0 0 {0} {1}">
{2}
<g shape-rendering="crispEdges" fill="none">
{3}
{4}</g>
<g fill="none" stroke-linecap="round" stroke-linejoin="round">
{5}{6}</g>
<g font-family="sans-serif" text-anchor="middle" fill="{7}" stroke="#fff" stroke-width="2" paint-order="stroke">
{8}</g>
</svg>
)",
      canvas.width(), canvas.height(), title_element(canvas.title), tiles_of(canvas),
      elements(canvas.frames), elements(canvas.strokes),
      elements(canvas.spots) + elements(canvas.blocks), hex(ink), elements(canvas.captions));
}

}  // namespace bitgrid::draw
