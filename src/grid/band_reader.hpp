// The one way in which jobs get at a GridView's cells.
#pragma once

#include <optional>

#include "base/scratch.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "bitgrid/detail/work.hpp"
#include "bitgrid/view.hpp"
#include "grid/bits.hpp"
#include "grid/reshape.hpp"

namespace bitgrid {

// NOLINTBEGIN(misc-unused-using-decls): the jobs that include this file use them.
using detail::Extent;
using detail::extent_of;
using detail::Message;
using detail::Option;
// NOLINTEND(misc-unused-using-decls)

/// Some whole rows, packed. Each thread keeps one and has it filled again and again.
struct Band {
  std::int64_t first_row = 0;
  std::int64_t rows = 0;
  const Word* cells = nullptr;
  const Word* valid = nullptr;  ///< Null unless nodata was asked for, and there can be some.
  /// If they were asked for. Those of a row follow each other, in the machine's byte order.
  ArrayView values;
  Scratch<Word> cell_space, valid_space, value_space;

  /// Makes the values some that are yet to be written, in the band's own space.
  char* make_room_for_values(ValueType type, std::int64_t cols);

  /// Moves the values into the band's own space, where they may be changed.
  void* own_values();
};

/// Makes one pass over a grid. A Grid's rows are lent, an array's are packed while they are hot in
/// the cache, and a RowSource's are read in turn.
class BandReader {
 public:
  /// Given which number a colour stands for, it reads the stored values too.
  explicit BandReader(GridView view, std::optional<detail::Colour> values = {});

  /// The Grid behind the view, if there is one.
  [[nodiscard]] const Grid* grid() const {
    return view_.internal.shown == detail::Shown::selected ? view_.grid_ : nullptr;
  }
  /// The array behind the view; it has no data if there is none.
  [[nodiscard]] ArrayView array() const { return view_.array_; }
  /// For a reader of values: all of them, if they are in memory; and the cells that are not nodata,
  /// if those are.
  [[nodiscard]] std::optional<ArrayView> values() const {
    return streams() ? std::nullopt : values_;
  }
  [[nodiscard]] const Grid* valid() const { return view_.valid_; }
  [[nodiscard]] const RowSource* source() const { return view_.source_; }
  [[nodiscard]] bool streams() const { return view_.source_ != nullptr; }
  [[nodiscard]] bool has_nodata() const;
  /// Whether its cells follow from its values, which are whole numbers in memory, and its nodata.
  [[nodiscard]] bool shows_nonzero_integers() const;
  /// For a reader of values.
  [[nodiscard]] ValueType value_type() const { return values_ ? values_->type : ValueType::uint8; }

  /// Reads the task's band, of `height` rows or as many as are left. Every task must call it once.
  /// If there is a `copy` of the grid's size, the band is left in it.
  void read(const Task& task, std::int64_t height, bool with_valid, Band& band,
            Grid* copy = nullptr);

  /// Like read(), for the values and nodata alone. NaN need not be marked as nodata.
  void read_values(const Task& task, std::int64_t height, Band& band);

  /// The bytes of some rows, for fetching them early. Empty unless they follow each other in
  /// memory, and would fit the second-level cache.
  [[nodiscard]] std::span<const char> plain_rows(std::int64_t first, std::int64_t count) const;

  /// Whether a band is too thin to be packed quickly, and copy() loses nothing but the values.
  [[nodiscard]] bool packs_best_at_once() const;

  [[nodiscard]] Grid copy(const Work& work);

  /// The cells in a box that may reach outside the grid. Not for a view that streams.
  [[nodiscard]] Grid copy(const Box& box) const;

 private:
  void place(const Task& task, std::int64_t height, Band& band) const;
  void fill(const Task& task, Band& band, Word* cells, Word* valid);
  void show_others(Band& band) const;

  GridView view_;
  std::optional<detail::Colour> colour_;
  std::optional<ArrayView> values_;  // Of a stream, only the type.
  Turnstile turn_;
};

/// A view's cells as a Grid: the view's own, or else a packed copy.
class WholeGrid {
 public:
  WholeGrid(const GridView& view, const Work& work);
  const Grid& operator*() const { return copy_ ? *copy_ : *borrowed_; }
  const Grid* operator->() const { return &**this; }

 private:
  std::shared_ptr<const void> owner_;
  const Grid* borrowed_;
  std::optional<Grid> copy_;
};

/// Rows in a band. It depends on the width alone, so that sums of floats come out the same with
/// any number of threads; and it keeps rows × cells within 32 bits.
std::int64_t usual_band_height(std::int64_t cols);

/// The same for a volume, whose bands are whole planes.
std::int64_t usual_band_planes(const Extent& volume);

inline std::int64_t band_height(const GridView& view) {
  if (view.internal.band_height > 0) return view.internal.band_height;
  const std::optional<Extent>& volume = view.internal.volume;
  return volume ? usual_band_planes(*volume) * volume->layer_rows()
                : usual_band_height(view.cols());
}

inline std::int64_t band_count(const GridView& view) {
  return divide_up(view.rows(), band_height(view));
}

/// Makes a flat grid's bands twice as high, and so its seams fewer, if that leaves each thread
/// enough bands. Any higher, and a piece's sum of rows could pass 32 bits.
void heighten_bands(GridView& view, const Work& work);

}  // namespace bitgrid
