// What happens where a chunk lies.
#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/chunks.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "bitgrid/error.hpp"
#include "blobs/chunks/summary.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/label/value_runs.hpp"

namespace bitgrid {
namespace {

void extend_down(std::vector<LabelledRun>& side, std::int64_t row, std::int64_t label) {
  if (!side.empty() && side.back().stop == row && side.back().label == label) {
    ++side.back().stop;
  } else {
    side.push_back({row, row + 1, label});
  }
}

Totals moved(Totals blob, Cell by) {
  blob.row_sum += Wide{blob.area} * by.row;
  blob.col_sum += Wide{blob.area} * by.col;
  blob.row_start += by.row;
  blob.row_stop += by.row;
  blob.col_start += by.col;
  blob.col_stop += by.col;
  return blob;
}

Labelling label_chunk(const GridView& chunk, const BlobOptions& options, bool with_totals,
                      const Work& work) {
  Labelling labelling({.view = chunk, .neighbourhood = options.connectivity, .by = options.by},
                      {.totals = with_totals, .later_pass = LaterPass::certain}, work);
  labelling.assign_final_labels(work);
  return labelling;
}

void find_sides(ChunkSummary& summary, const Labelling& labelling, const Work& work) {
  const Cell origin = summary.origin;
  auto& sides = summary.sides;
  revisit_rows(labelling, work, [&](std::int64_t r, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      const LabelledRun placed{run.start + origin.col, run.stop + origin.col, run.label};
      if (run.label > std::ssize(summary.first_cells)) {
        summary.first_cells.push_back({origin.row + r, placed.start});
      }
      if (r == 0) sides[ChunkSummary::top].push_back(placed);
      if (r == summary.rows - 1) sides[ChunkSummary::bottom].push_back(placed);
      if (run.start == 0) extend_down(sides[ChunkSummary::left], origin.row + r, run.label);
      if (run.stop == summary.cols)
        extend_down(sides[ChunkSummary::right], origin.row + r, run.label);
    }
  });
}

void add_brightness(std::vector<Brightness>& all, const Labelling& labelling,
                    const GridView& intensity, const Work& work) {
  const std::size_t first = all.size();
  all.resize(first + labelling.count());
  BandReader reader(intensity, detail::Colour::luma);
  Band image;
  std::vector<Brightness> pieces;
  revisit(labelling, 1, work, [&](const Task& task, const LabelledBand& labelled) {
    reader.read_values(task, band_height(labelling.foreground().view), image);
    sum_brightness(labelled.runs, image, pieces);
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
      all[first + labelled.labels[piece] - 1].add(pieces[piece]);
  });
}

}  // namespace

std::string detail::summarise_chunk(const GridView& chunk, Cell origin, const BlobOptions& options,
                                    bool for_table, std::span<const GridView> intensities) {
  const Work work(1, &options.progress);
  const bool of_values = options.by != By::selection;
  const bool with_totals = for_table || of_values || has_filters(options);
  std::optional<WholeGrid> packed;
  if (!of_values) packed.emplace(chunk, work);
  GridView view = packed ? GridView(**packed) : chunk;
  view.internal.origin = {0, origin.row, origin.col};
  const Labelling labelling = label_chunk(view, options, with_totals, work);
  ChunkSummary summary{.origin = origin,
                       .rows = chunk.rows(),
                       .cols = chunk.cols(),
                       .unsigned_values = of_values && bitgrid::has_unsigned_values(chunk)};
  if (with_totals) {
    labelling.for_each([&](const Totals& blob) { summary.totals.push_back(moved(blob, origin)); });
  }
  if (options.by == By::label) {
    summary.first_cells.resize(labelling.count());
  } else {
    find_sides(summary, labelling, work);
  }
  for (const GridView& image : intensities) {
    check_same_size("the intensity image's chunk", image.rows(), image.cols(), chunk.rows(),
                    chunk.cols());
    add_brightness(summary.brightness, labelling, image, work);
  }
  return summary.to_bytes();
}

void detail::paint_chunk(const GridView& chunk, const BlobOptions& options,
                         std::span<const std::int64_t> labels, const ArrayView& out) {
  const Work work(1, &options.progress);
  const Labelling labelling = label_chunk(chunk, options, false, work);
  if (labelling.count() + 1 != std::ssize(labels))
    throw InvalidArgument("a chunk gave other cells when it was read again");
  with_type(out.type, [&]<class T>(T) {
    revisit_rows(labelling, work, [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
      T* cells = static_cast<T*>(const_cast<void*>(out.data)) + row * out.cols;
      for (const LabelledRun& run : runs)
        std::fill(cells + run.start, cells + run.stop, static_cast<T>(labels[run.label]));
    });
  });
}

}  // namespace bitgrid
