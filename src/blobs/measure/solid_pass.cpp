#include <memory>

#include "blobs/measure/band_span.hpp"
#include "blobs/measure/features.hpp"
#include "blobs/measure/piece_faces.hpp"
#include "blobs/measure/shape_pass.hpp"

namespace bitgrid {
namespace {

class SolidPass {
 public:
  SolidPass(BlobTable& table, const Foreground& foreground, int workers)
      : table_(table),
        extent_(extent_of(foreground.view)),
        counter_(foreground.neighbourhood),
        faces_(features::any_column_needs(table, Needs::faces)),
        axes_(features::any_column_needs(table, Needs::ellipsoid)),
        workers_(workers),
        unfinished_(table, foreground) {
    if (const Transform* world = lengths_of(foreground.view)) world_.emplace(*world);
  }

  void visit(const Task& task, const LabelledBand& labelled) {
    Worker& worker = workers_[task.worker];
    worker.pieces.assign(labelled.runs.pieces, {});
    if (faces_) count_faces(labelled, worker);
    if (axes_) sum_moments(labelled, worker.pieces);
    const auto add = [&](Sums& blob, std::uint32_t piece) {
      blob.faces.add(worker.pieces[piece].faces);
      blob.moments.add(worker.pieces[piece].moments);
    };
    unfinished_.visit(
        task, labelled,
        [&](std::int64_t index, std::uint32_t piece) { finish(index, worker.pieces[piece]); }, add,
        [&] { fold_seam(labelled, worker); },
        [&](std::int64_t index, const Sums& blob) { finish(index, blob); });
  }

 private:
  struct Sums {
    Faces faces;
    SolidMoments moments;
  };

  struct Worker {
    std::vector<Sums> pieces;
    CountedLayer top, last, next;  // `last` is not used in a band of one plane.
  };

  void count_faces(const LabelledBand& labelled, Worker& worker) const {
    const auto faces_of = [&](const LabelledRun& a, const LabelledRun& b) {
      const bool same = labelled.labels[a.label] == labelled.labels[b.label];
      return same ? &worker.pieces[b.label].faces : nullptr;
    };
    for (std::int64_t r = 0; r < labelled.band.rows; r += extent_.rows) {
      worker.next.copy(labelled.runs, r, extent_.rows, std::identity());
      counter_.count_within(worker.next, faces_of);
      if (r > 0)
        counter_.count_between(r == extent_.rows ? worker.top : worker.last, worker.next, faces_of);
      std::swap(r == 0 ? worker.top : worker.last, worker.next);
    }
  }

  void sum_moments(const LabelledBand& labelled, std::vector<Sums>& pieces) const {
    const simd::BandRuns& runs = labelled.runs;
    for (std::int64_t r = 0; r < labelled.band.rows; ++r) {
      const Voxel row = extent_.voxel({labelled.band.first_row + r, 0});
      for (std::size_t run = runs.row_begin[r]; run < runs.row_begin[r + 1]; ++run) {
        const std::int64_t index = labelled.labels[runs.piece[run]] - 1;
        if (index < 0) continue;
        pieces[runs.piece[run]].moments.add_run(
            {row.plane - table_.plane_start[index], row.row - table_.row_start[index],
             runs.start(run) - table_.col_start[index]},
            runs.stop(run) - runs.start(run));
      }
    }
  }

  void fold_seam(const LabelledBand& labelled, Worker& worker) {
    if (!faces_) return;
    const auto relabel = [&](CountedLayer& layer) {
      for (LabelledRun& run : layer.runs) run.label = labelled.labels[run.label];
    };
    const bool one_plane = labelled.band.rows == extent_.rows;
    relabel(worker.top);
    if (!one_plane) relabel(worker.last);
    counter_.count_between(seam_, worker.top, [&](const LabelledRun& a, const LabelledRun& b) {
      return a.label == b.label && a.label != 0 ? &unfinished_.of(a.label).faces : nullptr;
    });
    std::swap(seam_, one_plane ? worker.top : worker.last);
  }

  // A feature's twin in the world is the same formula in cells of another shape.
  template <bool InWorld>
  void finish_in(const CellShape& cell, std::size_t index, const Sums& sums) {
    Solid solid{.cells = table_.volume[index], .faces = &sums.faces, .cell = &cell};
    if (axes_) solid.spread = spread_of(solid.cells, sums.moments, cell);
    features::for_each<features::OfVolumes>([&]<class F>(F) {
      if constexpr (F::needs != Needs::brightness && features::InWorld<F> == InWorld) {
        if (auto& column = table_.*F::column) (*column)[index] = F::of(solid);
      }
    });
  }

  void finish(std::size_t index, const Sums& sums) {
    finish_in<false>(cube_, index, sums);
    if (world_) finish_in<true>(*world_, index, sums);
  }

  BlobTable& table_;
  Extent extent_;
  FaceCounter counter_;
  bool faces_, axes_;
  CellShape cube_{std::array{1.0, 1.0, 1.0}};
  std::optional<CellShape> world_;
  std::vector<Worker> workers_;
  CountedLayer seam_;
  UnfinishedSums<Sums> unfinished_;
};

}  // namespace

BandVisitor solid_shape_pass(BlobTable& table, const Foreground& foreground, int workers) {
  return [pass = std::make_shared<SolidPass>(table, foreground, workers)](
             const Task& task, const LabelledBand& labelled) { pass->visit(task, labelled); };
}

}  // namespace bitgrid
