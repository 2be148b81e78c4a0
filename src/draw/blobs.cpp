#include <map>

#include "bitgrid/detail/checks.hpp"
#include "blobs/access.hpp"
#include "blobs/label/passes.hpp"
#include "draw/backdrop.hpp"
#include "draw/blob_style.hpp"
#include "draw/panels.hpp"

namespace bitgrid {
namespace draw {
namespace {

constexpr std::int64_t no_blob = -1;

// A kept blob wins a tile over one that a filter dropped, which has the label 0.
std::vector<std::int64_t> tile_labels(const Canvas& canvas, const Blobs& blobs,
                                      const std::optional<Panels>& panels) {
  std::vector<std::int64_t> labels(canvas.tiles.size(), no_blob);
  revisit_rows(BlobsAccess::labelling(blobs), Work::of(BlobsAccess::options(blobs)),
               [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
                 if (panels && !runs.empty()) {
                   return panels->for_each_tile(row, true, [&](std::size_t tile, std::int64_t col) {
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
void add_numerals(Canvas& canvas, std::span<const std::int64_t> labels, const BlobStyle& style,
                  const std::optional<Panels>& panels) {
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
      if (*at <= 0 || sides[c] * canvas.zoom < Numeral::digit_height) continue;
      const int view = panels ? panels->view_at({r, c}) : 0;
      if (Square& square = best[{*at, view}]; sides[c] > square.side) square = {sides[c], {r, c}};
    }
  }
  for (const auto& [seen, square] : best) {
    std::string digits = style.name_of(seen.first);
    const auto room = static_cast<double>(square.side * canvas.zoom);
    const double fit =
        room / static_cast<double>(std::max<std::size_t>(digits.size(), 2) * Numeral::digit_width);
    if (fit < 0.7 || digits.empty()) continue;
    const Point centre{static_cast<double>((square.last.col + 1) * canvas.zoom) - room / 2,
                       static_cast<double>((square.last.row + 1) * canvas.zoom) - room / 2};
    canvas.numerals.push_back({centre, std::move(digits), std::clamp(static_cast<int>(fit), 1, 3)});
  }
}

}  // namespace
}  // namespace draw

Picture draw_blobs(const Blobs& blobs, const DrawOptions& options) {
  using namespace draw;
  const GridView& grid = blobs.grid();
  if (options.source != nullptr) {
    const GridView source = *options.source;
    check_same_extent("the source picture", extent_of(source), extent_of(grid));
  }
  Canvas canvas = canvas_for(grid, options.title);
  const bool of_values = BlobsAccess::options(blobs).by != By::selection;
  if (options.source == nullptr || of_values || !paint_source(canvas, *options.source))
    paint_cells(canvas, grid, paper, paper, options.progress);
  const BlobStyle style(blobs);
  const std::optional<Panels> panels = Panels::of(grid);
  const std::vector<std::int64_t> labels = tile_labels(canvas, blobs, panels);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] == no_blob) continue;
    canvas.tiles[i] = labels[i] == 0 ? mixed(canvas.tiles[i], grey, 0.6)
                                     : mixed(canvas.tiles[i], style.colour_of(labels[i]), 0.85);
  }
  if (!grid.internal.volume) canvas.add_grid_lines();
  add_numerals(canvas, labels, style, panels);
  return Picture(std::move(canvas));
}

}  // namespace bitgrid
