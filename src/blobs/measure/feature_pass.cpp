// The second pass of `measure`. Each band sums its pieces; a blob inside one band is finished at
// once, and the others are added up in band order and finished when their last row has passed.
#include "blobs/measure/feature_pass.hpp"

#include <unordered_map>

#include "bitgrid/detail/checks.hpp"
#include "blobs/label/filters.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/measure/features.hpp"
#include "blobs/measure/hull.hpp"
#include "blobs/measure/piece_shapes.hpp"
#include "grid/arrays.hpp"

namespace bitgrid {
namespace {

void add_columns(BlobTable& table, const Measurements& wanted) {
  const bool has_intensity = wanted.intensity || wanted.intensity_rows != nullptr;
  features::for_each([&]<class F>(F) {
    if (F::feature ? std::ranges::count(wanted.features, F::feature) != 0 : has_intensity)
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
  FeaturePass(BlobTable& table, const Measurements& wanted, std::int64_t cols,
              Neighbourhood neighbourhood, int workers)
      : table_(table),
        wanted_(wanted),
        cols_(cols),
        neighbourhood_(neighbourhood),
        outline_(any_column_needs(table, Needs::outline)),
        axes_(any_column_needs(table, Needs::axes)),
        hull_(any_column_needs(table, Needs::hull)),
        brightness_(any_column_needs(table, Needs::brightness)),
        workers_(workers) {}

  void visit(const Task& task, const LabelledBand& labelled) {
    Worker& worker = workers_[task.worker];
    PieceShapes& shapes = worker.shapes;
    if (brightness_) shapes.sum_brightness(labelled, intensity(task, labelled.band, worker));
    if (outline_) shapes.sum_outlines(labelled, neighbourhood_);
    if (axes_) shapes.sum_moments(labelled, table_);
    if (hull_) shapes.group_runs(labelled);
    worker.crossing.clear();
    Shape shape;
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
      if (brightness_) shape.brightness = shapes.brightness[piece];
      finish(index, shape);
    }
    task.in_order(fold_turn_, [&] { fold(labelled, worker); });
  }

 private:
  struct Worker {
    PieceShapes shapes;
    std::vector<std::uint32_t> crossing;
    std::vector<double> values;
  };

  struct Unfinished {
    Outline outline;
    Moments<Wide> moments;
    Brightness brightness;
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
    if (brightness_) apply<Needs::brightness>(index, shape);
  }

  ArrayView intensity(const Task& task, const Band& band, Worker& worker) {
    if (wanted_.intensity) {
      return part_of(*wanted_.intensity, {band.first_row, 0, band.first_row + band.rows, cols_});
    }
    worker.values.resize(band.rows * cols_);
    task.in_order(read_turn_, [&] {
      for (std::int64_t r = 0; r < band.rows; ++r) {
        wanted_.intensity_rows->read_row(band.first_row + r,
                                         std::span(worker.values).subspan(r * cols_, cols_));
      }
    });
    return ArrayView::of(worker.values.data(), band.rows, cols_);
  }

  void fold(const LabelledBand& labelled, Worker& worker) {
    for (const std::uint32_t piece : worker.crossing) {
      Unfinished& blob = unfinished_[labelled.labels[piece] - 1];
      if (outline_) blob.outline.add(worker.shapes.outlines[piece]);
      if (axes_) blob.moments.add(worker.shapes.moments(piece));
      if (brightness_) blob.brightness.add(worker.shapes.brightness[piece]);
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
      finish(index, {area, outline, axes_ ? Axes::of(area, moments) : Axes(), hull, brightness});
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
  const Measurements& wanted_;
  std::int64_t cols_;
  Neighbourhood neighbourhood_;
  bool outline_, axes_, hull_, brightness_;
  std::vector<Worker> workers_;
  std::unordered_map<std::int64_t, Unfinished> unfinished_;
  std::vector<LabelledRun> seam_, top_row_;
  std::vector<Cell> corners_;
  Turnstile read_turn_, fold_turn_;
};

// An enclosed space that holds nodata is no hole. It belongs to the blob above its first cell.
void discount_nodata(BlobTable::Integers& holes, const Labelling& labelling, const Work& work) {
  const std::unique_ptr<Labelling> spaces =
      enclosed_spaces(labelling.foreground(), true, work.part(0, 0.3));
  if (spaces->count() == 0) return;
  std::vector<Cell> above = first_cells(*spaces, work.part(0.3, 0.6));
  for (Cell& cell : above) --cell.row;
  for (const std::int64_t label : labels_at(labelling, above, work.part(0.6, 1))) {
    if (label != 0) --holes[label - 1];
  }
}

}  // namespace

void check_measurements(const GridView& grid, const Measurements& wanted) {
  const auto check = [&](std::int64_t rows, std::int64_t cols) {
    check_same_size("the intensity image", rows, cols, grid.rows(), grid.cols());
  };
  if (wanted.intensity) check(wanted.intensity->rows, wanted.intensity->cols);
  if (const ValueSource* rows = wanted.intensity_rows) check(rows->rows(), rows->cols());
}

void add_features(BlobTable& table, const Labelling& labelling, const Measurements& wanted,
                  const Work& work) {
  add_columns(table, wanted);
  const bool discount = table.holes && BandReader(labelling.foreground().view).has_nodata();
  const double split = discount ? 0.5 : 1;
  const int workers = work.workers(std::ssize(labelling.bands()));
  const Foreground& foreground = labelling.foreground();
  FeaturePass pass(table, wanted, foreground.view.cols(), foreground.neighbourhood, workers);
  revisit(labelling, workers, work.part(0, split),
          [&](const Task& task, const LabelledBand& labelled) { pass.visit(task, labelled); });
  if (discount) discount_nodata(*table.holes, labelling, work.part(split, 1));
}

}  // namespace bitgrid
