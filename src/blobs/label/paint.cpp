// Paints the label image. Every cell is written once, from the pieces that the labelling kept.
#include <fmt/format.h>

#include "bitgrid/error.hpp"
#include "blobs/label/filtered_labelling.hpp"
#include "blobs/label/fortran_order.hpp"
#include "blobs/label/label_range.hpp"
#include "grid/arrays.hpp"
#include "simd/paint.hpp"

namespace bitgrid {
namespace {

class Painter {
 public:
  Painter(const Labelling& labelling, const ArrayView& out, bool zeroed)
      : labelling_(labelling), out_(out), zeroed_(zeroed) {}

  void paint(std::int64_t index) {
    const std::int64_t top = index * band_height(labelling_.foreground().view);
    const std::int64_t bottom =
        std::min(out_.rows, top + band_height(labelling_.foreground().view));
    const ArrayView part = part_of(out_, {top, 0, bottom, out_.cols});
    const bool direct = size_of(out_.type) == 4 && out_.col_stride == 4 && !out_.swapped &&
                        out_.row_stride % 4 == 0 &&
                        reinterpret_cast<std::uintptr_t>(out_.data) % 4 == 0;
    if (direct) return paint_directly(index, part);
    with_type(out_.type, [&]<class T>(T) { paint_through_row<T>(index, part); });
  }

 private:
  static char* row_of(const ArrayView& part, std::int64_t r) {
    const void* row = part.internal.rows == 0 ? address_of(part, r, 0)
                                              : part_of(part, {r, 0, r + 1, part.cols}).data;
    return static_cast<char*>(const_cast<void*>(row));
  }

  // From the labels of the pieces in `of_piece_`.
  const std::uint32_t* label_runs(const BandRecord& band) {
    const std::size_t runs = band.log ? band.log->runs : band.run_pieces.size();
    std::uint32_t* labels = run_labels_.reserve(runs + 2 * simd::paint_margin) + simd::paint_margin;
    std::fill_n(labels - simd::paint_margin, 2 * simd::paint_margin, 0);
    of_piece_.insert(of_piece_.end(), simd::paint_margin, 0);
    if (band.log) simd::relabel(*band.log, of_piece_.data(), first_labels_, labels);
    std::ranges::transform(
        band.run_pieces, labels,
        [table = of_piece_.data()](std::uint32_t piece) { return table[piece]; });
    std::fill_n(labels + runs, simd::paint_margin, 0);
    return labels;
  }

  template <class Label>
  void label_pieces(std::int64_t index, std::vector<Label>& labels) const {
    if (labelling_.foreground().by != By::label) return labelling_.stored_labels(index, labels);
    labels.clear();
    for (const std::int64_t value : labelling_.bands()[index].piece_values)
      labels.push_back(static_cast<Label>(labelling_.final_of_value(value) > 0 ? value : 0));
  }

  // Paints each row into place_of(row), and then calls painted(row).
  template <class PlaceOf, class Painted>
  static void paint_rows(const BandRecord& band, const ArrayView& part, const std::uint32_t* labels,
                         bool zeroed, const PlaceOf& place_of, const Painted& painted) {
    for (std::int64_t r = 0; r < part.rows; painted(r++)) {
      const std::int64_t first = r * words_for(part.cols);
      if (band.log && band.log->paired && r + 1 < part.rows) {
        labels += simd::paint_pair(band.cells + first, part.cols, labels, zeroed, place_of(r),
                                   place_of(r + 1));
        painted(r++);
      } else {
        labels += simd::paint_row(band.cells + first,
                                  band.starts == nullptr ? nullptr : band.starts + first, part.cols,
                                  labels, zeroed, place_of(r));
      }
    }
  }

  void paint_directly(std::int64_t index, const ArrayView& part) {
    const BandRecord& band = labelling_.bands()[index];
    label_pieces(index, of_piece_);
    const std::uint32_t* labels = label_runs(band);
    paint_rows(
        band, part, labels, zeroed_,
        [&](std::int64_t r) { return reinterpret_cast<std::uint32_t*>(row_of(part, r)); },
        [](std::int64_t) {});
  }

  // For other widths and strides: paints piece numbers, and looks up their labels.
  template <class T>
  void paint_through_row(std::int64_t index, const ArrayView& part) {
    const BandRecord& band = labelling_.bands()[index];
    std::vector<T> table;
    label_pieces(index, table);
    table.insert(table.begin(), 0);
    if (part.swapped) std::ranges::transform(table, table.begin(), swap_bytes<T>);
    of_piece_.resize(table.size() - 1);
    std::iota(of_piece_.begin(), of_piece_.end(), 1);
    const std::uint32_t* labels = label_runs(band);
    two_rows_.resize(2 * part.cols);
    const auto place_of = [&](std::int64_t r) { return two_rows_.data() + r % 2 * part.cols; };
    paint_rows(band, part, labels, false, place_of, [&](std::int64_t r) {
      char* to = row_of(part, r);
      const T* from = table.data();
      const std::int64_t stride = part.col_stride;
      for (const std::uint32_t piece : std::span(place_of(r), part.cols)) {
        std::memcpy(to, from + piece, sizeof(T));
        to += stride;
      }
    });
  }

  const Labelling& labelling_;
  const ArrayView& out_;
  bool zeroed_;
  std::vector<std::uint32_t> of_piece_;  // What is painted on each: its label, or its number.
  std::vector<std::uint32_t> two_rows_;
  Scratch<std::uint32_t> run_labels_, first_labels_;
};

enum class Order { as_given, swapped };

std::int64_t label_and_paint(const GridView& grid, const ArrayView& out, bool zeroed,
                             const BlobOptions& options, Order axes) {
  const Work work = Work::of(options);
  const Crew crew;
  FilteredLabelling labelling(grid, options, Purpose::paint, LaterPass::certain, work.part(0, 0.5));
  LabelRange(*labelling).check_room(out.type);
  labelling->assign_final_labels(work.part(0.5, 0.5));
  if (axes == Order::swapped && options.by != By::label)
    labelling->renumber(labels_before_swapping(*labelling, work.part(0.5, 0.5)));
  // A task covers several huge pages, so that two threads rarely wait for the same one.
  constexpr std::int64_t cells_of_a_task = 1 << 20;
  const std::int64_t band_cells = band_height(labelling->foreground().view) * grid.cols();
  const std::int64_t bands_per_task =
      divide_up(cells_of_a_task, std::max<std::int64_t>(band_cells, 1));
  const std::int64_t bands = std::ssize(labelling->bands());
  const std::int64_t tasks = divide_up(bands, bands_per_task);
  std::vector<Painter> painters;
  const int workers = work.workers(tasks);
  painters.reserve(workers);
  for (int i = 0; i < workers; ++i) painters.emplace_back(*labelling, out, zeroed);
  run_tasks(tasks, workers, work.part(0.5, 1), [&](const Task& task) {
    const std::int64_t end = std::min(bands, (task.index + 1) * bands_per_task);
    for (std::int64_t b = task.index * bands_per_task; b < end; ++b) painters[task.worker].paint(b);
  });
  return labelling->count();
}

}  // namespace

std::int64_t detail::paint_labels(const GridView& grid, const ArrayView& out, bool zeroed,
                                  const BlobOptions& options) {
  if (out.rows != grid.rows() || out.cols != grid.cols() || is_float(out.type)) {
    throw InvalidArgument(
        fmt::format("the labels need room for exactly {} × {} integers", grid.rows(), grid.cols()));
  }
  if (out.internal.rows == 0 || !labels_in_fortran_order(grid, options))
    return label_and_paint(grid, out, zeroed, options, Order::as_given);
  const Extent extent = extent_of(grid);
  GridView swapped = swapped_axes(BandReader(grid).array(), extent);
  swapped.internal.volume = Extent::of_volume(extent.cols, extent.rows, extent.planes);
  swapped.internal.band_height = grid.internal.band_height;
  return label_and_paint(swapped, swapped_axes(out, extent), zeroed, options, Order::swapped);
}

}  // namespace bitgrid
