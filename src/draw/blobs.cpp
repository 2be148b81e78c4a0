#include <map>

#include "bitgrid/detail/checks.hpp"
#include "blobs/access.hpp"
#include "blobs/label/passes.hpp"
#include "draw/backdrop.hpp"
#include "draw/blob_backdrop.hpp"
#include "draw/blob_style.hpp"
#include "draw/panels.hpp"
#include "draw/scale_bar.hpp"

namespace bitgrid {
namespace draw {
namespace {

constexpr std::int64_t no_blob = -1;

// A kept blob wins a tile over one that a filter dropped, which has the label 0.
std::vector<std::int64_t> tile_labels(const Canvas& canvas, const Blobs& blobs,
                                      const std::optional<Panels>& panels) {
  std::vector<std::int64_t> labels(canvas.tiles.size(), no_blob);
  revisit_rows(
      BlobsAccess::labelling(blobs), Work::of(BlobsAccess::options(blobs)),
      [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
        if (panels && !runs.empty()) {
          return panels->for_each_tile(row, Shows::slices, [&](std::size_t tile, std::int64_t col) {
            const auto run = std::ranges::upper_bound(runs, col, {}, &LabelledRun::stop);
            if (run != runs.end() && run->start <= col && labels[tile] <= 0)
              labels[tile] = run->label;
          });
        }
        for (const LabelledRun& run : runs) {
          for (auto i = canvas.tile_of({row, run.start}),
                    last = canvas.tile_of({row, run.stop - 1});
               i <= last; ++i) {
            if (labels[i] <= 0) labels[i] = run.label;
          }
        }
      });
  return labels;
}

// Each number goes in the middle of the largest square of its blob's tiles in each view, if that is
// wide enough.
void add_numbers(Canvas& canvas, std::span<const std::int64_t> labels, const BlobStyle& style,
                 const std::optional<Panels>& panels, bool over_a_picture) {
  struct Square {
    std::int64_t side = 0;
    Cell last;
  };
  std::map<std::pair<std::int64_t, int>, Square> best;
  std::vector<std::int64_t> above(canvas.cols);
  std::vector<std::int64_t> sides(canvas.cols);
  for (std::int64_t r = 0; r < canvas.rows; ++r, sides.swap(above)) {
    for (std::int64_t c = 0; c < canvas.cols; ++c) {
      const std::int64_t* at = &labels[r * canvas.cols + c];
      const bool grows =
          r > 0 && c > 0 && at[-1] == *at && at[-canvas.cols] == *at && at[-canvas.cols - 1] == *at;
      sides[c] = 1 + (grows ? std::min({sides[c - 1], above[c], above[c - 1]}) : 0);
      if (*at <= 0 || sides[c] * canvas.zoom < Caption::letter_height) continue;
      const int view = panels ? panels->view_at({r, c}) : 0;
      if (Square& square = best[{*at, view}]; sides[c] > square.side) square = {sides[c], {r, c}};
    }
  }
  for (const auto& [seen, square] : best) {
    std::string digits = style.name_of(seen.first);
    const auto room = static_cast<double>(square.side * canvas.zoom);
    const double fit =
        room / static_cast<double>(std::max<std::size_t>(digits.size(), 2) * Caption::letter_width);
    // In a picture, a number leaves most of its object to be seen.
    if (fit < (over_a_picture ? 1.1 : 0.7) || digits.empty()) continue;
    const int scale = std::clamp(static_cast<int>(over_a_picture ? fit / 3 : fit), 1, 3);
    const Point centre{static_cast<double>((square.last.col + 1) * canvas.zoom) - room / 2,
                       static_cast<double>((square.last.row + 1) * canvas.zoom) - room / 2};
    canvas.captions.push_back({centre, std::move(digits), scale});
  }
}

void fill_blobs(Canvas& canvas, std::span<const std::int64_t> labels, const BlobStyle& style) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] == no_blob) continue;
    canvas.tiles[i] = labels[i] == 0 ? mixed(canvas.tiles[i], grey, 0.6)
                                     : mixed(canvas.tiles[i], style.colour_of(labels[i]), 0.85);
  }
}

// That of a dropped blob is dashed. Each line lies just inside its blob, so both show where two
// blobs meet. Each pixel becomes a tile.
void outline_blobs(Canvas& canvas, std::span<const std::int64_t> labels, const BlobStyle& style) {
  const std::int64_t line = std::min<std::int64_t>(canvas.zoom, 2);
  const auto label_at = [&](std::int64_t y, std::int64_t x) {
    const bool inside = y >= 0 && x >= 0 && y < canvas.height() && x < canvas.width();
    return inside ? labels[canvas.tile_at(y, x)] : no_blob;
  };
  std::vector<Colour> pixels;
  pixels.reserve(canvas.height() * canvas.width());
  for (std::int64_t y = 0; y < canvas.height(); ++y) {
    for (std::int64_t x = 0; x < canvas.width(); ++x) {
      pixels.push_back(canvas.tiles[canvas.tile_at(y, x)]);
      const std::int64_t own = label_at(y, x);
      if (own == no_blob || (label_at(y - line, x) == own && label_at(y + line, x) == own &&
                             label_at(y, x - line) == own && label_at(y, x + line) == own))
        continue;
      pixels.back() = own > 0 ? style.colour_of(own) : ((y / 4 + x / 4) % 2 == 0 ? mist : slate);
    }
  }
  canvas.rows = canvas.height();
  canvas.cols = canvas.width();
  canvas.zoom = 1;
  canvas.tiles = std::move(pixels);
}

}  // namespace
}  // namespace draw

Picture draw_blobs(const Blobs& blobs, const DrawOptions& options) {
  using namespace draw;
  const GridView& grid = blobs.grid();
  if (options.source != nullptr)
    check_same_extent("the source picture", extent_of(GridView(*options.source)), extent_of(grid));
  if (options.image) check_same_extent("the image", extent_of(*options.image), extent_of(grid));
  Canvas canvas = canvas_for(grid, options.title);
  const bool over_a_picture = paint_under_blobs(canvas, blobs, options);
  if (over_a_picture && !grid.internal.volume) canvas.enlarge();
  const std::optional<Panels> panels = Panels::of(grid);
  const std::vector<std::int64_t> labels = tile_labels(canvas, blobs, panels);
  const BlobStyle style(blobs, canvas, labels);
  add_numbers(canvas, labels, style, panels, over_a_picture);
  add_scale_bar(canvas, grid);
  over_a_picture ? outline_blobs(canvas, labels, style) : fill_blobs(canvas, labels, style);
  if (!grid.internal.volume) canvas.add_grid_lines();
  return Picture(std::move(canvas));
}

}  // namespace bitgrid
