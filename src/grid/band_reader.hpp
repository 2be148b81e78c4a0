// The one way in which jobs get at a GridView's cells.
#pragma once

#include <optional>

#include "base/scratch.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "bitgrid/detail/work.hpp"
#include "bitgrid/view.hpp"
#include "grid/bands.hpp"
#include "grid/bits.hpp"
#include "grid/reshape.hpp"

namespace bitgrid {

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

  /// True for a volume in Fortran order, which is faster to pack whole, if copy() then loses
  /// nothing but its values.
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

/// Whether a view's values are uint64, which as_number() must be told.
inline bool has_unsigned_values(const GridView& view) {
  return detail::type_of_values(view) == ValueType::uint64;
}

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

}  // namespace bitgrid
