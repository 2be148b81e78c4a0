// The second pass of `measure`. Each band sums its pieces; a blob inside one band is finished at
// once, and the others are added up in band order and finished when their last row has passed.
#include "blobs/measure/feature_pass.hpp"

#include <deque>
#include <unordered_map>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/measure/features.hpp"
#include "blobs/measure/holes.hpp"
#include "blobs/measure/hull.hpp"
#include "blobs/measure/intensities.hpp"
#include "blobs/measure/parents.hpp"
#include "blobs/measure/piece_shapes.hpp"

namespace bitgrid {
namespace {

// Null unless the size of a cell is a length.
const Transform* lengths_of(const GridView& view) {
  return view.transform() == nullptr || view.transform()->degrees ? nullptr : view.transform();
}

void add_columns(BlobTable& table, std::span<const Feature> wanted, const Transform* world) {
  features::for_each([&]<class F>(F) {
    if (std::ranges::count(wanted, F::feature) != 0 && (!features::InWorld<F> || world != nullptr))
      (table.*F::column).emplace(table.size());
  });
}

bool any_column_needs(const BlobTable& table, Needs needs) {
  bool found = false;
  features::for_each([&]<class F>(F) { found = found || (F::needs == needs && table.*F::column); });
  return found;
}

// It sees labelled runs and the basic table, and does not know where the labels came from.
class FeaturePass {
 public:
  FeaturePass(BlobTable& table, std::span<const Intensity> images, const Foreground& foreground,
              int workers)
      : table_(table),
        world_(lengths_of(foreground.view)),
        height_(band_height(foreground.view)),
        neighbourhood_(foreground.neighbourhood),
        outline_(any_column_needs(table, Needs::outline)),
        axes_(any_column_needs(table, Needs::axes)),
        hull_(any_column_needs(table, Needs::hull)),
        workers_(workers) {
    for (const auto& [name, image] : images) {
      readers_.emplace_back(image, detail::Colour::luma);
      intensities_.emplace_back(table, name);
    }
  }

  void visit(const Task& task, const LabelledBand& labelled) {
    Worker& worker = workers_[task.worker];
    PieceShapes& shapes = worker.shapes;
    worker.brightness.resize(readers_.size());
    for (std::size_t i = 0; i < readers_.size(); ++i) {
      readers_[i].read_values(task, height_, worker.image);
      sum_brightness(labelled.runs, worker.image, worker.brightness[i]);
    }
    if (outline_) shapes.sum_outlines(labelled, neighbourhood_);
    if (axes_) shapes.sum_moments(labelled, table_);
    if (hull_) shapes.group_runs(labelled);
    worker.crossing.clear();
    Shape shape{.world = world_};
    const std::int64_t end = labelled.band.first_row + labelled.band.rows;
    for (std::uint32_t piece = 0; piece < labelled.runs.pieces; ++piece) {
      const std::int64_t index = labelled.labels[piece] - 1;
      if (index < 0) continue;
      if (table_.row_start[index] < labelled.band.first_row || table_.row_stop[index] > end) {
        worker.crossing.push_back(piece);
        continue;
      }
      shape.cells = table_.area[index];
      if (outline_) shape.outline = shapes.outlines[piece];
      if (axes_) shape.axes = Axes::of(shape.cells, shapes.moments(piece));
      if (hull_) shape.hull = shapes.hull(labelled, piece);
      finish(index, shape);
      for (std::size_t i = 0; i < intensities_.size(); ++i)
        intensities_[i].set(index, worker.brightness[i][piece]);
    }
    task.in_order(fold_turn_, [&] { fold(labelled, worker); });
  }

 private:
  struct Worker {
    PieceShapes shapes;
    std::vector<std::uint32_t> crossing;
    Band image;
    std::vector<std::vector<Brightness>> brightness;  // For each image, and each piece.
  };

  struct Unfinished {
    Outline outline;
    Moments<Wide> moments;
    std::vector<Brightness> brightness;
    std::vector<Cell> hull;
  };

  template <Needs Group>
  void apply(std::size_t index, const Shape& shape) {
    features::for_each([&]<class F>(F) {
      if constexpr (F::needs == Group) {
        if (auto& column = table_.*F::column) (*column)[index] = F::of(shape);
      }
    });
  }

  // Noise has millions of blobs, so the formulas are compiled into the loop, and skipped by group.
  [[gnu::flatten, gnu::always_inline]] void finish(std::size_t index, const Shape& shape) {
    if (outline_) apply<Needs::outline>(index, shape);
    if (axes_) apply<Needs::axes>(index, shape);
    if (hull_) apply<Needs::hull>(index, shape);
  }

  void fold(const LabelledBand& labelled, Worker& worker) {
    for (const std::uint32_t piece : worker.crossing) {
      Unfinished& blob = unfinished_[labelled.labels[piece] - 1];
      if (outline_) blob.outline.add(worker.shapes.outlines[piece]);
      if (axes_) blob.moments.add(worker.shapes.moments(piece));
      blob.brightness.resize(intensities_.size());
      for (std::size_t i = 0; i < intensities_.size(); ++i)
        blob.brightness[i].add(worker.brightness[i][piece]);
      if (hull_) widen(blob.hull, worker.shapes.hull(labelled, piece));
    }
    if (outline_) fold_seam(labelled);
    for (const std::uint32_t piece : worker.crossing) {
      const std::int64_t index = labelled.labels[piece] - 1;
      if (table_.row_stop[index] > labelled.band.first_row + labelled.band.rows) continue;
      const auto blob = unfinished_.extract(index);
      if (blob.empty()) continue;
      const auto& [outline, moments, brightness, hull] = blob.mapped();
      const std::int64_t area = table_.area[index];
      finish(index,
             {area, outline, axes_ ? Axes::of(area, moments) : Axes(), hull, nullptr, world_});
      for (std::size_t i = 0; i < intensities_.size(); ++i)
        intensities_[i].set(index, brightness[i]);
    }
  }

  void fold_seam(const LabelledBand& labelled) {
    const auto label_of = [&](std::uint32_t piece) { return labelled.labels[piece]; };
    copy_row(labelled.runs, 0, top_row_, label_of);
    for_each_contact(seam_, top_row_, Connectivity::eight,
                     [&](const LabelledRun& a, const LabelledRun& b) {
                       if (a.label == b.label && a.label != 0) {
                         add_contact(unfinished_[a.label - 1].outline, a, b, neighbourhood_);
                       }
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
  std::int64_t height_;
  Neighbourhood neighbourhood_;
  bool outline_, axes_, hull_;
  std::deque<BandReader> readers_;
  std::vector<IntensityColumns> intensities_;
  std::vector<Worker> workers_;
  std::unordered_map<std::int64_t, Unfinished> unfinished_;
  std::vector<LabelledRun> seam_, top_row_;
  std::vector<Cell> corners_;
  Turnstile fold_turn_;
};

}  // namespace

void detail::check_measurements(const GridView& grid, const Measurements& wanted) {
  std::vector<const void*> streams;
  const auto check = [&](const char* what, const GridView& image) {
    const auto& values = image.internal.values;
    check_same_size(detail::Message(what).about(values ? values->file() : ""), image.rows(),
                    image.cols(), grid.rows(), grid.cols());
    const RowSource* source = BandReader(image).source();
    if (source != nullptr && std::ranges::count(streams, source) != 0)
      throw InvalidArgument("a grid that streams cannot be read twice at once; open it again");
    streams.push_back(source);
  };
  check("the grid", grid);
  const std::vector<Intensity> images = intensities_of(wanted);
  check_names(images);
  for (const Intensity& intensity : images) check("the intensity image", intensity.image);
  if (wanted.within) check("the image of parents", *wanted.within);
}

void add_features(BlobTable& table, const Labelling& labelling, const Measurements& wanted,
                  const Work& work) {
  const Foreground& foreground = labelling.foreground();
  add_columns(table, wanted.features, lengths_of(foreground.view));
  const bool correct = table.holes && needs_correct_holes(foreground);
  const double split = correct ? 0.5 : 1;
  const int workers = work.workers(std::ssize(labelling.bands()));
  FeaturePass pass(table, intensities_of(wanted), foreground, workers);
  std::optional<ParentPass> parents;
  if (std::optional<GridView> within = wanted.within) {
    within->internal.band_height = band_height(foreground.view);
    parents.emplace(table, *within, workers);
  }
  revisit(labelling, workers, work.part(0, split),
          [&](const Task& task, const LabelledBand& labelled) {
            pass.visit(task, labelled);
            if (parents) parents->visit(task, labelled);
          });
  if (correct) correct_holes(*table.holes, labelling, work.part(split, 1));
}

}  // namespace bitgrid
