#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bitgrid/end.hpp"
#include "bitgrid/moves.hpp"
#include "bitgrid/note.hpp"
#include "bitgrid/view.hpp"

namespace bitgrid {

/// What makes cells one blob. The last two look at the stored values, which must be whole numbers,
/// and at the non-zero cells of a map that was read with no selection.
enum class By {
  selection,  ///< They are selected, and connected.
  value,      ///< They are also of equal value: a patch of one class.
  label       ///< They are of equal value, connected or not. That value is their label.
};

/// Holes are filled first, then blobs are split, and the largest are picked last; limits are
/// included. What the filters keep is numbered from 1 in the reading order of first cells, except
/// By::label.
struct BlobOptions {
  Connectivity connectivity = Connectivity::eight;
  /// Selects unselected space that reaches neither the edge nor nodata. By value or label,
  /// only space with one value all round it, which it takes.
  bool fill_holes = false;
  /// Drops blobs that touch the grid's edge.
  bool clear_border = false;
  std::optional<std::int64_t> min_area{};
  std::optional<std::int64_t> max_area{};
  /// These two need a grid with a Transform.
  std::optional<double> world_min_area{};
  std::optional<double> world_max_area{};
  /// Keeps this many blobs, the largest; ties go to the lower label.
  std::optional<std::int64_t> largest{};
  int threads = 0;  ///< 0 means all.
  Progress progress{};
  By by = By::selection;
  /// Keeps the blobs that hold each of these cells, and touch each of these sides.
  std::vector<End> touching{};
  /// A box is then that of the cells as they are stored. A centroid is taken across the join, and
  /// is NaN along an axis that the blob winds right round. Features and outlines are refused.
  Wrap wrap{};
  /// Parts blobs at their necks, by a watershed of their distance transform. It takes 5 bytes for
  /// each cell of the largest blob's box, and keeps the runs that it cuts off. Not with `by` or
  /// `wrap`.
  bool split = false;
  /// By how many cells a peak must stand above its saddle to be a part. Giving it implies `split`.
  std::optional<double> split_depth{};
};

/// Defined in docs/blobs.md. Volumes have the last five and the two axes, as in docs/volumes.md.
enum class Feature {
  perimeter,
  edge_count,
  holes,
  major_axis,
  minor_axis,
  orientation,
  eccentricity,
  circularity,
  solidity,
  feret,
  surface,
  face_count,
  euler,
  middle_axis,
  sphericity
};

/// The features that a name stands for: one, or for "all" every one that such blobs have, or none
/// for a column that the table has unasked, such as "area". Throws InvalidArgument for any other.
[[nodiscard]] std::vector<Feature> features_named(std::string_view name,
                                                  Connectivity connectivity = Connectivity::eight);

/// An image of numbers that comes row by row, in order from 0.
class ValueSource {
 public:
  virtual ~ValueSource() = default;
  [[nodiscard]] virtual std::int64_t rows() const = 0;
  [[nodiscard]] virtual std::int64_t cols() const = 0;
  virtual void read_row(std::int64_t row, std::span<double> values) = 0;
};

/// An image of the grid's size, whose stored values give NAME_mean, _min, _max, _sum and _std.
/// A colour counts by its luma.
struct Intensity {
  std::string name;
  GridView image;
};

/// What to measure beyond the basic columns. Together, these cost one more pass over the grid;
/// holes take further ones by label, and where there is nodata.
struct Measurements {
  std::vector<Feature> features{};
  /// An image of the grid's size, either in memory or row by row.
  std::optional<ArrayView> intensity{};
  ValueSource* intensity_rows = nullptr;
  std::vector<Intensity> intensities{};
  /// Labels of the grid's size, which give the column `parent`.
  std::optional<GridView> within{};
};

/// One entry a blob in each column. Stops are exclusive, and a cell's centre is its index.
struct BlobTable {
  using Integers = Buffer<std::int64_t>;
  using Reals = Buffer<double>;

  Integers label, area, row_start, col_start, row_stop, col_stop;
  Reals centroid_row, centroid_col;
  Buffer<bool> touches_border;
  std::optional<Reals> world_area, world_x, world_y;
  std::optional<Reals> perimeter;
  std::optional<Integers> edge_count, holes;
  std::optional<Reals> major_axis, minor_axis, orientation, eccentricity, circularity, solidity,
      feret;
  std::optional<Reals> intensity_mean, intensity_min, intensity_max, intensity_sum;
  /// The unit whose square world_area is in; empty if unknown. The CSV table has it in every row.
  std::string world_unit;
  std::optional<Integers> value, parent;
  std::optional<Reals> intensity_std;
  std::optional<Reals> world_perimeter, world_edge_length, world_major_axis, world_minor_axis,
      world_eccentricity, world_feret;
  /// The columns of Measurements::intensities, by their whole names.
  std::vector<std::pair<std::string, Reals>> intensities;
  /// Those of label, value and parent that come from uint64. Cast their entries to that.
  std::vector<std::string> unsigned_columns;
  /// A volume's table has `volume` in place of `area`, and `world_volume` of `world_area`.
  bool of_volume = false;
  Integers volume, plane_start, plane_stop;
  Reals centroid_plane;
  std::optional<Reals> world_volume, surface;
  std::optional<Integers> face_count, euler;
  std::optional<Reals> middle_axis, sphericity;
  std::optional<Reals> world_surface, world_face_area, world_middle_axis, world_sphericity;

  [[nodiscard]] std::size_t size() const { return label.size(); }

  /// Calls visit(name, buffer) for each column that is present, in the order of the CSV table.
  template <class Visit>
  void for_each_column(Visit&& visit) {
    each_column(*this, visit, [] {});
  }
  template <class Visit>
  void for_each_column(Visit&& visit) const {
    each_column(*this, visit, [] {});
  }

 private:
  friend struct BlobTableAccess;

  struct FeatureColumn {
    const char* name;
    std::variant<std::optional<Reals> BlobTable::*, std::optional<Integers> BlobTable::*> member;
  };
  static std::vector<FeatureColumn> feature_columns(bool of_volume);

  template <class Table, class Visit, class AtUnit>
  static void each_column(Table& table, Visit& visit, const AtUnit& at_unit) {
    const auto maybe = [&](const char* name, auto& column) {
      if (column) visit(name, *column);
    };
    visit("label", table.label);
    table.of_volume ? visit("volume", table.volume) : visit("area", table.area);
    if (table.of_volume) visit("plane_start", table.plane_start);
    visit("row_start", table.row_start);
    visit("col_start", table.col_start);
    if (table.of_volume) visit("plane_stop", table.plane_stop);
    visit("row_stop", table.row_stop);
    visit("col_stop", table.col_stop);
    if (table.of_volume) visit("centroid_plane", table.centroid_plane);
    visit("centroid_row", table.centroid_row);
    visit("centroid_col", table.centroid_col);
    visit("touches_border", table.touches_border);
    maybe("world_area", table.world_area);
    maybe("world_volume", table.world_volume);
    maybe("world_x", table.world_x);
    maybe("world_y", table.world_y);
    for (const FeatureColumn& column : feature_columns(table.of_volume)) {
      std::visit([&](auto member) { maybe(column.name, table.*member); }, column.member);
      // The unit, value and parent follow intensity_sum.
      if (column.member != decltype(column.member)(&BlobTable::intensity_sum)) continue;
      at_unit();
      maybe("value", table.value);
      maybe("parent", table.parent);
    }
    for (auto& [name, column] : table.intensities) visit(name.c_str(), column);
  }
};

/// Columns [start, stop) of one row. The label is 0 if a filter dropped the blob.
struct LabelledRun {
  std::int64_t start = 0;
  std::int64_t stop = 0;
  std::int64_t label = 0;
};

/// The kept blobs of one value.
struct ClassTotal {
  std::int64_t value = 0;  ///< From uint64, cast it to that.
  std::int64_t count = 0;
  std::int64_t area = 0;
};

/// The blobs of a grid, found once and then asked several things. Time is linear in the cells;
/// memory grows with the width and the number of blobs. A grid that is no temporary must outlive
/// this object.
class Blobs {
 public:
  /// `valid` is empty if the grid has no nodata.
  using RowVisitor = std::function<void(std::int64_t row, std::span<const LabelledRun> runs,
                                        std::span<const Word> valid)>;

  explicit Blobs(const GridView& grid, const BlobOptions& options = {});
  Blobs(Blobs&&) noexcept;
  Blobs& operator=(Blobs&&) noexcept;
  ~Blobs();

  [[nodiscard]] const GridView& grid() const;
  [[nodiscard]] std::int64_t count() const;
  /// Cells in all kept blobs.
  [[nodiscard]] std::int64_t area() const;
  [[nodiscard]] std::int64_t largest_area() const;
  /// area() over the cells that are not nodata; NaN if there are none.
  [[nodiscard]] double fraction() const;
  /// By ascending value; empty unless the blobs are By::value.
  [[nodiscard]] std::vector<ClassTotal> classes() const;

  /// Cells in the kept blob that holds `cell`, or 0. Reads the grid again.
  [[nodiscard]] std::int64_t area_at(Cell cell) const;

  [[nodiscard]] BlobTable table(const Measurements& measurements = {}) const;

  /// Reads the grid again and visits its rows in order, one at a time, on any thread.
  void for_each_row(const RowVisitor& visit) const;

 private:
  friend struct BlobsAccess;
  struct State;
  std::unique_ptr<State> state_;
};

/// What to tell the user beside these blobs, such as that one seems to be the background.
[[nodiscard]] std::vector<Note> notes_on(const Blobs& blobs);

/// A warning for each image that lies elsewhere in the world than the grid.
[[nodiscard]] std::vector<Note> notes_on(const GridView& grid, const Measurements& measurements);

template <class Label>
struct Labels {
  Buffer<Label> labels;  ///< Row after row; 0 outside blobs.
  std::int64_t count = 0;
};

namespace detail {
std::int64_t paint_labels(const GridView& grid, const ArrayView& out, bool zeroed,
                          const BlobOptions& options);
/// Whether labels are painted fastest into an array that is in Fortran order.
[[nodiscard]] bool labels_in_fortran_order(const GridView& grid, const BlobOptions& options);
[[nodiscard]] std::vector<std::string> feature_names(Connectivity connectivity);
/// The one with the most neighbours.
[[nodiscard]] inline Connectivity usual_connectivity(const Extent& extent) {
  return extent.is_volume ? Connectivity::twenty_six : Connectivity::eight;
}
[[nodiscard]] inline bool splits(const BlobOptions& options) {
  return options.split || options.split_depth;
}
/// Throws InvalidArgument for a depth that makes no sense, and for options that cannot go with it.
void check_split(const BlobOptions& options);
[[nodiscard]] bool has_filters(const BlobOptions& options);
/// Takes "rows", "cols" or "planes". Throws InvalidArgument for any other word.
void add_wrap(Wrap& wrap, std::string_view axis);
/// Throws InvalidArgument unless the options make sense for a grid of this size.
void check_blob_options(const BlobOptions& options, const Extent& extent);
/// Throws InvalidArgument if an image does not fit the grid, two have one name, or such blobs lack
/// a feature.
void check_measurements(const GridView& grid, const BlobOptions& options,
                        const Measurements& wanted);
/// Whether the values that these blobs were found by are uint64.
[[nodiscard]] bool has_unsigned_values(const Blobs& blobs);
/// Multiplies the table's lengths in the world, its areas by the square and its volumes by the
/// cube. With no scale it drops them.
void scale_world(BlobTable& table, std::optional<double> scale);
}  // namespace detail

/// Writes every cell's label into rows × cols integers, and returns the number of blobs.
/// Throws Overflow, before it writes, if they do not fit.
template <class Label>
std::int64_t label(const GridView& grid, std::span<Label> out, const BlobOptions& options = {}) {
  static_assert(std::is_integral_v<Label> && !std::is_const_v<Label>);
  const auto cols = grid.cols();
  const bool fits = out.size() == static_cast<std::uint64_t>(grid.rows()) * cols;
  return detail::paint_labels(grid, ArrayView::of(out.data(), fits ? grid.rows() : -1, cols), false,
                              options);
}

/// Every cell's label, in a new array.
template <class Label = std::int32_t>
[[nodiscard]] Labels<Label> label(const GridView& grid, const BlobOptions& options = {}) {
  static_assert(std::is_integral_v<Label>);
  Labels<Label> result{Buffer<Label>(static_cast<std::size_t>(grid.rows()) * grid.cols())};
  result.count = detail::paint_labels(
      grid, ArrayView::of(result.labels.data(), grid.rows(), grid.cols()), true, options);
  return result;
}

/// The table of blobs, made from runs with no label image.
[[nodiscard]] BlobTable measure(const GridView& grid, const BlobOptions& options = {},
                                const Measurements& measurements = {});

[[nodiscard]] std::int64_t count_blobs(const GridView& grid, const BlobOptions& options = {});

/// The cells of the blobs that the filters keep.
[[nodiscard]] Grid filter_blobs(const GridView& grid, const BlobOptions& options = {});

/// Cells in the blob that holds `cell`; 0 if it is unselected, outside the grid or filtered out.
/// On a Grid and without filters, time grows with the blob's runs, not with the grid.
[[nodiscard]] std::int64_t blob_area(const GridView& grid, Cell cell,
                                     const BlobOptions& options = {});

}  // namespace bitgrid
