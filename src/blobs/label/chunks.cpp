#include "bitgrid/detail/chunks.hpp"

#include <map>

#include "blobs/label/chunk_summary.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/measure/table.hpp"

namespace bitgrid {
namespace {

void extend_down(std::vector<LabelledRun>& side, std::int64_t row, std::int64_t label) {
  if (!side.empty() && side.back().stop == row) {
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

// The runs on both sides of a line between chunks, along the whole grid.
struct Seam {
  std::vector<LabelledRun> before, after;
};

// Runs that meet end to end are of one blob, since the seam between their chunks joins them too.
void append(std::vector<LabelledRun>& line, std::span<const LabelledRun> side, std::int64_t base) {
  for (const LabelledRun& run : side) {
    if (!line.empty() && line.back().stop == run.start) {
      line.back().stop = run.stop;
    } else {
      line.push_back({run.start, run.stop, base + run.label - 1});
    }
  }
}

// The runs of one side, as members of the sets.
std::vector<LabelledRun> members(std::span<const LabelledRun> side, std::int64_t base) {
  std::vector<LabelledRun> line;
  append(line, side, base);
  return line;
}

void join_all_seams(std::span<const ChunkSummary> chunks, std::span<const std::int64_t> base,
                    Neighbourhood neighbourhood, DisjointSets& sets) {
  std::map<std::int64_t, Seam> across;
  std::size_t previous = chunks.size();
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    const ChunkSummary& chunk = chunks[i];
    if (chunk.rows == 0 || chunk.cols == 0) continue;
    if (chunk.origin.col > 0) {
      join_seam(members(chunks[previous].sides[ChunkSummary::right], base[previous]),
                members(chunk.sides[ChunkSummary::left], base[i]), neighbourhood, sets);
    }
    // Seams between rows span the grid, which also joins the corners where four chunks meet.
    append(across[chunk.origin.row].after, chunk.sides[ChunkSummary::top], base[i]);
    append(across[chunk.origin.row + chunk.rows].before, chunk.sides[ChunkSummary::bottom],
           base[i]);
    previous = i;
  }
  for (const auto& [row, seam] : across) join_seam(seam.before, seam.after, neighbourhood, sets);
}

BlobTable joined_table(std::span<const ChunkSummary> chunks, const detail::JoinedChunks& joined) {
  std::vector<Totals> totals(joined.count);
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    for (std::size_t own = 0; own < chunks[i].totals.size(); ++own) {
      totals[joined.labels[i][own + 1] - 1].add(chunks[i].totals[own]);
    }
  }
  const ChunkSummary& last = chunks.back();
  BlobTable table = empty_table(totals.size());
  BasicsWriter writer(table, 0, last.origin.row + last.rows, last.origin.col + last.cols);
  for (const Totals& blob : totals) writer.add(blob);
  return table;
}

}  // namespace

std::string detail::summarise_chunk(const GridView& chunk, Cell origin, Connectivity connectivity,
                                    bool with_totals, const Progress& progress) {
  const Work work(1, &progress);
  const WholeGrid cells(chunk, work);
  Labelling labelling({*cells, connectivity},
                      {.totals = with_totals, .later_pass = LaterPass::certain}, work);
  labelling.assign_final_labels(work);
  ChunkSummary summary{.origin = origin, .rows = chunk.rows(), .cols = chunk.cols()};
  if (with_totals) {
    labelling.for_each([&](const Totals& blob) { summary.totals.push_back(moved(blob, origin)); });
  }
  auto& sides = summary.sides;
  revisit_rows(labelling, work, [&](std::int64_t r, std::span<const LabelledRun> runs, auto) {
    for (const LabelledRun& run : runs) {
      const LabelledRun placed{run.start + origin.col, run.stop + origin.col, run.label};
      if (run.label > std::ssize(summary.first_cells)) {
        summary.first_cells.push_back({origin.row + r, placed.start});
      }
      if (r == 0) sides[ChunkSummary::top].push_back(placed);
      if (r == chunk.rows() - 1) sides[ChunkSummary::bottom].push_back(placed);
      if (run.start == 0) extend_down(sides[ChunkSummary::left], origin.row + r, run.label);
      if (run.stop == chunk.cols())
        extend_down(sides[ChunkSummary::right], origin.row + r, run.label);
    }
  });
  return summary.to_bytes();
}

detail::JoinedChunks detail::join_chunks(std::span<const std::string_view> summaries,
                                         Connectivity connectivity) {
  std::vector<ChunkSummary> chunks(summaries.size());
  std::ranges::transform(summaries, chunks.begin(), ChunkSummary::from_bytes);
  std::vector<std::int64_t> base;
  std::vector<Cell> first;
  for (const ChunkSummary& chunk : chunks) {
    base.push_back(std::ssize(first));
    first.insert(first.end(), chunk.first_cells.begin(), chunk.first_cells.end());
  }
  DisjointSets sets;
  sets.reset(first.size());
  join_all_seams(chunks, base, connectivity, sets);

  std::vector<std::int64_t> roots;
  for (std::int64_t i = 0; i < std::ssize(first); ++i) {
    const std::int64_t root = sets.root(i);
    first[root] = std::min(first[root], first[i]);
    if (root == i) roots.push_back(i);
  }
  std::ranges::stable_sort(roots, {}, [&](std::int64_t root) { return first[root]; });
  std::vector<std::int64_t> label_of_root(first.size());
  JoinedChunks joined;
  for (const std::int64_t root : roots) label_of_root[root] = ++joined.count;

  bool with_totals = !chunks.empty();
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    const std::int64_t count = std::ssize(chunks[i].first_cells);
    Buffer<std::int64_t>& labels = joined.labels.emplace_back(count + 1);
    for (std::int64_t own = 0; own < count; ++own)
      labels[own + 1] = label_of_root[sets.root(base[i] + own)];
    with_totals = with_totals && std::ssize(chunks[i].totals) == count;
  }
  if (with_totals) joined.table = joined_table(chunks, joined);
  return joined;
}

}  // namespace bitgrid
