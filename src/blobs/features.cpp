// The second pass of `measure`. Each band sums its pieces; a blob inside one band is finished at
// once, and the others are added up in band order and finished when their last row has passed.
#include "blobs/features.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <unordered_map>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/error.hpp"
#include "blobs/hull.hpp"
#include "blobs/pass.hpp"
#include "blobs/piece_shapes.hpp"
#include "blobs/survey.hpp"
#include "grid/arrays.hpp"

namespace bitgrid {
namespace {

constexpr std::array<std::string_view, 10> feature_names{
    "perimeter",   "edge_count",   "holes",       "major_axis", "minor_axis",
    "orientation", "eccentricity", "circularity", "solidity",   "feret"};

void add_columns(BlobTable& table, const Measurements& wanted) {
  const auto add = [&](Feature feature, auto& column) {
    if (std::ranges::count(wanted.features, feature) != 0) column.emplace(table.size());
  };
  add(Feature::perimeter, table.perimeter);
  add(Feature::edge_count, table.edge_count);
  add(Feature::holes, table.holes);
  add(Feature::major_axis, table.major_axis);
  add(Feature::minor_axis, table.minor_axis);
  add(Feature::orientation, table.orientation);
  add(Feature::eccentricity, table.eccentricity);
  add(Feature::circularity, table.circularity);
  add(Feature::solidity, table.solidity);
  add(Feature::feret, table.feret);
  if (!wanted.intensity && wanted.intensity_rows == nullptr) return;
  for (auto* column :
       {&table.intensity_mean, &table.intensity_min, &table.intensity_max, &table.intensity_sum}) {
    column->emplace(table.size());
  }
}

class FeaturePass {
 public:
  FeaturePass(BlobTable& table, const Census& census, const Measurements& wanted, int workers)
      : table_(table),
        wanted_(wanted),
        cols_(census.subject().view.cols()),
        diagonal_(census.subject().diagonal),
        outline_(table.perimeter || table.edge_count || table.holes || table.circularity),
        axes_(table.major_axis || table.minor_axis || table.orientation || table.eccentricity),
        hull_(table.solidity || table.feret),
        brightness_(table.intensity_sum.has_value()),
        workers_(workers) {}

  void visit(const Task& task, const LabelledBand& labelled) {
    Worker& worker = workers_[task.worker];
    PieceShapes& shapes = worker.shapes;
    if (brightness_) shapes.sum_brightness(labelled, intensity(task, labelled.band, worker));
    if (outline_) shapes.sum_outlines(labelled, diagonal_);
    if (axes_) shapes.sum_moments(labelled, table_);
    if (hull_) shapes.group_runs(labelled);
    worker.spanning.clear();
    const std::int64_t end = labelled.band.first_row + labelled.band.rows;
    for (std::uint32_t piece = 0; piece < labelled.runs.pieces; ++piece) {
      const std::int64_t index = labelled.labels[piece] - 1;
      if (index < 0) continue;
      if (table_.row_start[index] < labelled.band.first_row || table_.row_stop[index] > end) {
        worker.spanning.push_back(piece);
        continue;
      }
      if (outline_) set_outline(table_, index, shapes.outlines[piece]);
      if (axes_) set_axes(table_, index, shapes.moments(piece));
      if (hull_) set_hull(table_, index, shapes.hull(labelled, piece));
      if (brightness_) set_brightness(table_, index, shapes.brightness[piece]);
    }
    task.in_order(fold_turn_, [&] { fold(labelled, worker); });
  }

 private:
  struct Worker {
    PieceShapes shapes;
    std::vector<std::uint32_t> spanning;
    std::vector<double> values;
  };

  struct Unfinished {
    Outline outline;
    Moments<Wide> moments;
    Brightness brightness;
    std::vector<Cell> hull;
  };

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
    for (const std::uint32_t piece : worker.spanning) {
      Unfinished& blob = unfinished_[labelled.labels[piece] - 1];
      if (outline_) blob.outline.add(worker.shapes.outlines[piece]);
      if (axes_) blob.moments.add(worker.shapes.moments(piece));
      if (brightness_) blob.brightness.add(worker.shapes.brightness[piece]);
      if (hull_) widen(blob.hull, worker.shapes.hull(labelled, piece));
    }
    if (outline_) fold_seam(labelled);
    for (const std::uint32_t piece : worker.spanning) {
      const std::int64_t index = labelled.labels[piece] - 1;
      if (table_.row_stop[index] > labelled.band.first_row + labelled.band.rows) continue;
      const auto blob = unfinished_.extract(index);
      if (blob.empty()) continue;
      if (outline_) set_outline(table_, index, blob.mapped().outline);
      if (axes_) set_axes(table_, index, blob.mapped().moments);
      if (hull_) set_hull(table_, index, blob.mapped().hull);
      if (brightness_) set_brightness(table_, index, blob.mapped().brightness);
    }
  }

  void fold_seam(const LabelledBand& labelled) {
    const auto label_of = [&](std::uint32_t piece) { return labelled.labels[piece]; };
    copy_row(labelled.runs, 0, top_row_, label_of);
    for_each_contact(seam_, top_row_, true, [&](const LabelledRun& a, const LabelledRun& b) {
      if (a.label == b.label && a.label != 0) {
        add_contact(unfinished_[a.label - 1].outline, a, b, diagonal_);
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
  bool diagonal_, outline_, axes_, hull_, brightness_;
  std::vector<Worker> workers_;
  std::unordered_map<std::int64_t, Unfinished> unfinished_;
  std::vector<LabelledRun> seam_, top_row_;
  std::vector<Cell> corners_;
  Turnstile read_turn_, fold_turn_;
};

// An enclosed space that holds nodata is no hole. It belongs to the blob above its first cell.
void discount_nodata(BlobTable::Integers& holes, const Census& census, const Work& work) {
  const std::unique_ptr<Census> spaces = enclosed_spaces(census.subject(), true, work.part(0, 0.3));
  if (spaces->count() == 0) return;
  std::vector<Cell> above = first_cells(*spaces, work.part(0.3, 0.6));
  for (Cell& cell : above) --cell.row;
  for (const std::int64_t label : labels_at(census, above, work.part(0.6, 1))) {
    if (label != 0) --holes[label - 1];
  }
}

}  // namespace

std::vector<Feature> features_named(std::string_view name) {
  std::vector<Feature> features;
  for (std::size_t i = 0; i < feature_names.size(); ++i) {
    if (name == "all" || name == feature_names[i]) features.push_back(static_cast<Feature>(i));
  }
  if (features.empty()) {
    throw InvalidArgument(fmt::format("there is no feature '{}'; choose from all, {}", name,
                                      fmt::join(feature_names, ", ")));
  }
  return features;
}

void check_measurements(const GridView& grid, const Measurements& wanted) {
  const auto check = [&](std::int64_t rows, std::int64_t cols) {
    check_same_size("the intensity image", rows, cols, grid.rows(), grid.cols());
  };
  if (wanted.intensity) check(wanted.intensity->rows, wanted.intensity->cols);
  if (const ValueSource* rows = wanted.intensity_rows) check(rows->rows(), rows->cols());
}

void add_features(BlobTable& table, const Census& census, const Measurements& wanted,
                  const Work& work) {
  add_columns(table, wanted);
  const bool discount = table.holes && BandReader(census.subject().view).has_nodata();
  const double split = discount ? 0.5 : 1;
  const int workers = work.workers(std::ssize(census.bands()));
  FeaturePass pass(table, census, wanted, workers);
  revisit(census, workers, work.part(0, split),
          [&](const Task& task, const LabelledBand& labelled) { pass.visit(task, labelled); });
  if (discount) discount_nodata(*table.holes, census, work.part(split, 1));
}

}  // namespace bitgrid
