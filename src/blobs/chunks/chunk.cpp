// What happens where a chunk lies.
#include <optional>

#include "bitgrid/detail/value_types.hpp"
#include "blobs/chunks/region.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/label/value_runs.hpp"
#include "grid/steps.hpp"

namespace bitgrid {
namespace {

Totals moved(Totals blob, Voxel by) {
  blob.move_centroid(by);
  blob.plane_start += by.plane;
  blob.plane_stop += by.plane;
  blob.row_start += by.row;
  blob.row_stop += by.row;
  blob.col_start += by.col;
  blob.col_stop += by.col;
  return blob;
}

// A mask is packed once, for all the passes.
Foreground foreground_of(GridView chunk, Voxel origin, const BlobOptions& options,
                         const Work& work) {
  const std::optional<Extent> volume = chunk.internal.volume;
  if (options.by == By::selection) chunk = BandReader(chunk).copy(work);
  chunk.internal.volume = volume;
  chunk.internal.origin = origin;
  return {.view = chunk, .neighbourhood = options.connectivity, .by = options.by};
}

class Chunk {
 public:
  Chunk(const detail::ChunkJob& job, const GridView& cells, Voxel origin)
      : job_(job),
        work_(1, &job.options.progress),
        extent_(extent_of(cells)),
        labelling_(foreground_of(cells, origin, options_in_tree(job), work_),
                   {.totals = true, .later_pass = LaterPass::certain}, work_) {
    labelling_.assign_final_labels(work_);
    region.start = origin;
    region.stop = origin + Voxel{extent_.planes, extent_.rows, extent_.cols};
    region.unsigned_values = job.options.by != By::selection && has_unsigned_values(cells);
    region.members.list.reserve(labelling_.count());
    labelling_.for_each([&](const Totals& blob) {
      region.members.list.push_back(
          {order_key(blob.value, region.unsigned_values), moved(blob, origin)});
    });
    if (labelling_.foreground().by != By::label) find_keys_and_faces();
    for (const Member& member : region.members.list)
      region.entries.push_back({member.key, 0, std::ssize(region.entries)});
  }

  void add_brightness(std::span<const GridView> images) {
    Members& members = region.members;
    members.images = images.size();
    members.brightness.resize(members.list.size() * images.size());
    Band image;
    std::vector<Brightness> pieces;
    for (std::size_t i = 0; i < images.size(); ++i) {
      check_same_extent("the intensity image's chunk", extent_of(images[i]), extent_);
      BandReader reader(images[i], detail::Colour::luma);
      revisit(labelling_, 1, work_, [&](const Task& task, const LabelledBand& labelled) {
        reader.read_values(task, band_height(labelling_.foreground().view), image);
        sum_brightness(labelled.runs, image, pieces);
        for (std::size_t piece = 0; piece < pieces.size(); ++piece)
          members.brightness[(labelled.labels[piece] - 1) * images.size() + i].add(pieces[piece]);
      });
    }
  }

  // With labels[i] for its own label i + 1.
  void paint(std::span<const std::int64_t> labels, const ArrayView& out) const {
    with_type(out.type, [&]<class T>(T) {
      revisit_rows(
          labelling_, work_, [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
            T* cells = static_cast<T*>(const_cast<void*>(out.data)) + row * out.cols;
            for (const LabelledRun& run : runs)
              std::fill(cells + run.start, cells + run.stop, static_cast<T>(labels[run.label - 1]));
          });
    });
  }

  Region region;

 private:
  void find_keys_and_faces() {
    std::int64_t seen = 0;
    revisit_rows(labelling_, work_, [&](std::int64_t row, std::span<const LabelledRun> runs, auto) {
      if (runs.empty()) return;
      const Voxel first = region.start + extent_.voxel({row, 0});
      for (const LabelledRun& run : runs) {
        if (run.label > seen)
          region.members.list[seen++].key =
              (first.plane * job_.extent.rows + first.row) * job_.extent.cols + first.col +
              run.start;
      }
      for (const Side side : all_sides) {
        if (region.is_open(side, job_)) add_to_face(side, first, runs);
      }
    });
  }

  void add_to_face(Side side, Voxel first, std::span<const LabelledRun> runs) {
    std::vector<FaceRun>& face = region.faces[static_cast<int>(side)];
    const Axis axis = axis_across(side);
    if (axis != &Voxel::col) {
      if (first.*axis != (is_far(side) ? region.stop.*axis - 1 : region.start.*axis)) return;
      const std::int64_t line = axis == &Voxel::plane ? first.row : first.plane;
      for (const LabelledRun& run : runs)
        face.push_back({line, first.col + run.start, first.col + run.stop, run.label - 1});
      return;
    }
    if (is_far(side) ? runs.back().stop < extent_.cols : runs.front().start > 0) return;
    const std::int64_t member = (is_far(side) ? runs.back() : runs.front()).label - 1;
    if (!face.empty() && face.back().line == first.plane && face.back().stop == first.row &&
        face.back().member == member) {
      ++face.back().stop;
    } else {
      face.push_back({first.plane, first.row, first.row + 1, member});
    }
  }

  const detail::ChunkJob& job_;
  Work work_;
  Extent extent_;
  Labelling labelling_;
};

}  // namespace

detail::ChunkResult detail::summarise_chunk(const ChunkJob& job, const GridView& chunk,
                                            Voxel origin, std::span<const GridView> intensities) {
  Chunk found(job, chunk, origin);
  found.add_brightness(intensities);
  Finished finished;
  finish_members(found.region, job, false, finished);
  return result_of(found.region, {}, finished, job);
}

void detail::paint_chunk(const ChunkJob& job, const GridView& chunk, Voxel origin,
                         std::span<const std::int64_t> labels, const ArrayView& out) {
  Chunk found(job, chunk, origin);
  std::vector<std::int64_t> own;
  for (const Member& member : found.region.members.list) own.push_back(member.totals.value);
  Finished finished;
  const std::vector<Link> links = finish_members(found.region, job, false, finished);
  if (found.region.entries.size() != labels.size())
    throw InvalidArgument("a chunk gave other cells when it was read again");
  for (std::size_t i = 0; i < own.size(); ++i) {
    const std::int64_t label = links[i].label(labels);
    if (job.options.by != By::label || label == 0) own[i] = label;
  }
  found.paint(own, out);
}

}  // namespace bitgrid
