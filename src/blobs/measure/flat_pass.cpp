#include <memory>

#include "blobs/measure/band_span.hpp"
#include "blobs/measure/features.hpp"
#include "blobs/measure/hull.hpp"
#include "blobs/measure/piece_shapes.hpp"
#include "blobs/measure/shape_pass.hpp"

namespace bitgrid {
namespace {

class FlatPass {
 public:
  FlatPass(BlobTable& table, const Foreground& foreground, int workers)
      : table_(table),
        world_(lengths_of(foreground.view)),
        neighbourhood_(foreground.neighbourhood),
        outline_(features::any_column_needs(table, Needs::outline)),
        axes_(features::any_column_needs(table, Needs::axes)),
        hull_(features::any_column_needs(table, Needs::hull)),
        workers_(workers),
        unfinished_(table, foreground) {}

  void visit(const Task& task, const LabelledBand& labelled) {
    PieceShapes& shapes = workers_[task.worker];
    if (outline_) shapes.sum_outlines(labelled, neighbourhood_);
    if (axes_) shapes.sum_moments(labelled, table_);
    if (hull_) shapes.group_runs(labelled);
    Shape shape{.world = world_};
    const auto whole = [&](std::int64_t index, std::uint32_t piece) {
      shape.cells = table_.area[index];
      if (outline_) shape.outline = shapes.outlines[piece];
      if (axes_) shape.axes = Axes::of(shape.cells, shapes.moments(piece));
      if (hull_) shape.hull = shapes.hull(labelled, piece);
      finish(index, shape);
    };
    const auto add = [&](Sums& blob, std::uint32_t piece) {
      if (outline_) blob.outline.add(shapes.outlines[piece]);
      if (axes_) blob.moments.add(shapes.moments(piece));
      if (hull_) widen(blob.hull, shapes.hull(labelled, piece));
    };
    const auto ended = [&](std::int64_t index, const Sums& blob) {
      const std::int64_t area = table_.area[index];
      finish(index, {area, blob.outline, axes_ ? Axes::of(area, blob.moments) : Axes(), blob.hull,
                     nullptr, world_});
    };
    unfinished_.visit(
        task, labelled, whole, add, [&] { fold_seam(labelled); }, ended);
  }

 private:
  struct Sums {
    Outline outline;
    Moments<Wide> moments;
    std::vector<Cell> hull;
  };

  // Noise has millions of blobs, so the formulas are compiled into the loop, and skipped by group.
  [[gnu::flatten, gnu::always_inline]] void finish(std::size_t index, const Shape& shape) {
    if (outline_) features::apply<features::Flat, Needs::outline>(table_, index, shape);
    if (axes_) features::apply<features::Flat, Needs::axes>(table_, index, shape);
    if (hull_) features::apply<features::Flat, Needs::hull>(table_, index, shape);
  }

  void fold_seam(const LabelledBand& labelled) {
    if (!outline_) return;
    const auto label_of = [&](std::uint32_t piece) { return labelled.labels[piece]; };
    copy_row(labelled.runs, 0, top_row_, label_of);
    for_each_contact(seam_, top_row_, corner_to_corner,
                     [&](const LabelledRun& a, const LabelledRun& b) {
                       if (a.label == b.label && a.label != 0)
                         add_contact(unfinished_.of(a.label).outline, a, b, neighbourhood_);
                     });
    copy_row(labelled.runs, labelled.runs.rows() - 1, seam_, label_of);
  }

  void widen(std::vector<Cell>& hull, std::span<const Cell> more) {
    corners_.assign(hull.begin(), hull.end());
    corners_.insert(corners_.end(), more.begin(), more.end());
    std::ranges::sort(corners_);
    convex_hull(corners_, hull);
  }

  BlobTable& table_;
  const Transform* world_;
  Neighbourhood neighbourhood_;
  bool outline_, axes_, hull_;
  std::vector<PieceShapes> workers_;
  std::vector<LabelledRun> seam_, top_row_;
  std::vector<Cell> corners_;
  UnfinishedSums<Sums> unfinished_;
};

}  // namespace

BandVisitor flat_shape_pass(BlobTable& table, const Foreground& foreground, int workers) {
  return [pass = std::make_shared<FlatPass>(table, foreground, workers)](
             const Task& task, const LabelledBand& labelled) { pass->visit(task, labelled); };
}

}  // namespace bitgrid
