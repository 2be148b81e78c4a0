// The runs of a volume's plane, and which of its cells are joined to their neighbours, as bits.
// Included once for each target, after highway.h; hence Highway's toggling guard.
#if defined(BITGRID_SIMD_PLANE_BITS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_PLANE_BITS
#undef BITGRID_SIMD_PLANE_BITS
#else
#define BITGRID_SIMD_PLANE_BITS
#endif

#include <array>
#include <bit>
#include <span>

#include "bitgrid/detail/value_types.hpp"
#include "simd/runs.hpp"
#include "simd/value_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// Each has a row of zeros before its first row, and after its last.
struct Plane : Ranks {
  uint64_t* cells;
  uint64_t* wide;  // In a mask: the cell is selected, or the next one is.
  // Where a cell is in one blob with the next, with the one above, and with the one in front.
  uint64_t *as_next, *as_above, *as_front;

  [[nodiscard]] HWY_INLINE Plane moved(std::ptrdiff_t words) const {
    return {{ends + words, ranks + words},
            cells + words,
            wide + words,
            as_next + words,
            as_above + words,
            as_front + words};
  }
};

// A step from a cell to one of its neighbours.
struct Place {
  bool front, above, right;
};

class PlaneBits {
 public:
  PlaneBits(const ArrayView& values, size_t plane_rows, BandRuns& runs)
      : row_words((values.cols + 63) / 64),
        words(plane_rows * row_words),
        values_(values),
        rows_(plane_rows),
        runs_(runs) {
    const size_t margin = row_words + 8;
    const size_t stride = words + margin;
    constexpr size_t bit_planes = 14;
    uint64_t* bits = runs.edge_words.reserve(bit_planes * stride + margin);
    uint32_t* numbers = runs.ranks.reserve(4 * stride + margin);
    std::fill_n(bits, bit_planes * stride + margin, 0);
    std::fill_n(numbers, 4 * stride + margin, 0);
    const auto take = [&](auto*& space) { return (space += stride) - words; };
    for (Plane* plane : {&own, &front}) {
      *plane = {
          {take(bits), take(numbers)}, take(bits), take(bits), take(bits), take(bits), take(bits)};
    }
    inside = take(bits);
    spare = take(bits);
    nonzero = take(numbers);
    first_cols_ = take(numbers);
    for (size_t r = 0, w = 0; r < rows_; ++r) {
      for (size_t i = 0; i < row_words; ++i, ++w) {
        first_cols_[w] = 64 * i;
        inside[w] = i + 1 < row_words ? ~uint64_t{0} : all_but_last_cell(values.cols);
      }
    }
    if (!has_values()) return;
    runs.cells.reserve(values.rows * row_words + 1);
    runs.starts.reserve(values.rows * row_words + 1);
  }

  [[nodiscard]] bool has_values() const { return values_.data != nullptr; }

  // Makes this the own plane, and the one before it the front. `given` is of the whole band.
  void read(size_t index, const uint64_t* given, bool skips_zeros) {
    std::swap(own, front);
    index_ = index;
    if (given != nullptr) given += index * words;
    has_values() ? read_values(given, skips_zeros) : read_mask(given);
    uint32_t* row_begin = &runs_.row_begin[index * rows_];
    row_begin[rows_] = own.count_from(row_begin[0], words);
    for (size_t r = 1; r < rows_; ++r) row_begin[r] = own.ranks[r * row_words];
  }

  // A mask has its as_above and as_front only after this.
  void compare_mask() const {
    const uint64_t* HWY_RESTRICT cells = own.cells;
    const auto both = [&](const uint64_t* HWY_RESTRICT other, uint64_t* HWY_RESTRICT out) HWY_ATTR {
      for (size_t w = 0, end = words; w < end; ++w) out[w] = cells[w] & other[w];
    };
    both(own.cells - row_words, own.as_above);
    both(front.cells, own.as_front);
  }

  void list_edges() {
    const size_t begin = own.ranks[0];
    uint32_t* HWY_RESTRICT edges =
        runs_.edges.reserve(size_t{2} * own.ranks[words] + 2 * list_margin, 2 * begin);
    const auto list = [&](const uint64_t* bits, uint32_t* out, uint32_t past) HWY_ATTR {
      for (const size_t w : list_nonzero(bits, words, nonzero)) {
        uint64_t left = bits[w];
        uint32_t* next = out;
        out += 2 * std::popcount(left);
        const uint32_t base = first_cols_[w] + past;
        do {
          for (int k = 0; k < 4; ++k, next += 2, left &= left - 1) *next = base + lowest_bit(left);
        } while (left != 0);
      }
    };
    find_starts(spare);
    list(spare, edges + 2 * begin, 0);
    list(own.ends, edges + 2 * begin + 1, 1);
  }

  // Clears the bits of the spare plane where the cells at two places differ. Returns those of the
  // listed words that still have a bit.
  std::span<const uint32_t> keep_equal(std::span<const uint32_t> listed, Place a, Place b) {
    return with_bits([&]<class T>(T) HWY_ATTR {
      size_t kept = 0;
      Tails<T> tails(values_);
      const std::ptrdiff_t to_a = offset_of(a, sizeof(T));
      const std::ptrdiff_t to_b = offset_of(b, sizeof(T));
      for (const uint32_t w : listed) {
        const uint8_t* first =
            row_at(w / static_cast<uint32_t>(row_words)) + first_cols_[w] * sizeof(T);
        uint64_t equal = 0;
        Compare<T>::equal(tails.safe(first + to_a, 0), tails.safe(first + to_b, 1), &equal);
        nonzero[kept] = w;
        kept += (spare[w] &= equal) != 0 ? 1 : 0;
      }
      return std::span<const uint32_t>(nonzero, kept);
    });
  }

  size_t row_words, words;
  Plane own{}, front{};
  uint64_t* inside;  // The cells that have a next one in their row.
  uint64_t* spare;
  uint32_t* nonzero;

 private:
  // A word of cells, and one more, may pass the end of its row, and so that of the array.
  template <class T>
  class Tails {
   public:
    explicit Tails(const ArrayView& values)
        : end_(static_cast<const uint8_t*>(values.data) + values.cols * sizeof(T) +
               HWY_MAX(0, (values.rows - 1) * values.row_stride)) {}

    HWY_INLINE const uint8_t* safe(const uint8_t* first, size_t copy) {
      if (HWY_LIKELY(end_ - first >= static_cast<std::ptrdiff_t>(sizeof copies_[0]))) return first;
      std::memcpy(copies_[copy].data(), first, end_ - first);
      return copies_[copy].data();
    }

   private:
    const uint8_t* end_;
    std::array<std::array<uint8_t, 65 * sizeof(T)>, 3> copies_{};
  };

  template <class Visit>
  HWY_INLINE auto with_bits(const Visit& visit) -> decltype(visit(uint8_t{})) {
    const std::int64_t size = size_of(values_.type);
    if (size <= 2) return size == 1 ? visit(uint8_t{}) : visit(std::uint16_t{});
    return size == 4 ? visit(uint32_t{}) : visit(uint64_t{});
  }

  [[nodiscard]] const uint8_t* row_at(size_t row) const {
    return static_cast<const uint8_t*>(values_.data) +
           static_cast<std::int64_t>(index_ * rows_ + row) * values_.row_stride;
  }

  [[nodiscard]] std::ptrdiff_t offset_of(Place place, std::ptrdiff_t size) const {
    const auto rows =
        static_cast<std::ptrdiff_t>((place.front ? rows_ : 0) + (place.above ? 1 : 0));
    return (place.right ? size : 0) - rows * values_.row_stride;
  }

  void find_starts(uint64_t* HWY_RESTRICT starts) const {
    const uint64_t* HWY_RESTRICT cells = own.cells;
    const uint64_t* HWY_RESTRICT as_next = own.as_next;
    for (size_t w = 0, end = words; w < end; ++w)
      starts[w] = cells[w] & ~previous_cells(as_next, w);
  }

  static void mask_bits(const uint64_t* HWY_RESTRICT cells, const uint64_t* HWY_RESTRICT inside,
                        size_t words, uint64_t* HWY_RESTRICT wide, uint64_t* HWY_RESTRICT as_next,
                        uint64_t* HWY_RESTRICT ends) {
    for (size_t w = 0; w < words; ++w) {
      const uint64_t next = next_cells(cells, w) & inside[w];
      wide[w] = cells[w] | next;
      as_next[w] = cells[w] & next;
      ends[w] = cells[w] & ~next;
    }
  }

  void read_mask(const uint64_t* given) {
    std::copy_n(given, words, own.cells);
    mask_bits(own.cells, inside, words, own.wide, own.as_next, own.ends);
  }

  // Where a row has no neighbour it is compared with itself, and the missing cells undo that.
  template <class T>
  void compare() {
    const hn::CappedTag<T, 64> d;
    Tails<T> tails(values_);
    const Plane to = own;
    const std::ptrdiff_t in_front = index_ == 0 ? 0 : offset_of({.front = true}, 0);
    for (size_t r = 0, w = 0; r < rows_; ++r) {
      const std::ptrdiff_t above = r == 0 ? 0 : -values_.row_stride;
      const uint8_t* first = row_at(r);
      for (const size_t end = w + row_words; w < end; ++w, first += 64 * sizeof(T)) {
        Ahead(first, Ahead::of_a_scan).fetch_lines(sizeof(T));
        const uint8_t* cells = tails.safe(first, 0);
        store_word(d, to.cells + w, [&](size_t i) HWY_ATTR {
          return hn::Eq(load_unaligned(d, cells + i * sizeof(T)), hn::Zero(d));
        });
        Compare<T>::equal(cells, cells + sizeof(T), to.as_next + w);
        Compare<T>::equal(cells, tails.safe(first + above, 1), to.as_above + w);
        Compare<T>::equal(cells, tails.safe(first + in_front, 2), to.as_front + w);
      }
    }
  }

  void read_values(const uint64_t* given, bool skips_zeros) {
    with_bits([&]<class T>(T) HWY_ATTR { compare<T>(); });
    const size_t end = words;
    uint64_t* HWY_RESTRICT cells = own.cells;
    const uint64_t* HWY_RESTRICT has_next = inside;
    const uint64_t zeros_too = skips_zeros ? 0 : ~uint64_t{0};
    for (size_t w = 0; w < end; ++w) cells[w] = (~cells[w] | zeros_too) & (has_next[w] << 1 | 1);
    for (size_t w = 0; given != nullptr && w < end; ++w) cells[w] &= given[w];
    const auto among = [&](uint64_t* HWY_RESTRICT equal, const auto& other) HWY_ATTR {
      for (size_t w = 0; w < end; ++w) equal[w] &= cells[w] & other(w);
    };
    among(own.as_next, [=](size_t w) { return next_cells(cells, w) & has_next[w]; });
    among(own.as_above, [above = cells - row_words](size_t w) { return above[w]; });
    among(own.as_front, [in_front = front.cells](size_t w) { return in_front[w]; });
    for (size_t w = 0; w < end; ++w) own.ends[w] = cells[w] & ~own.as_next[w];
    std::copy_n(cells, end, runs_.cells.data() + index_ * end);
    find_starts(runs_.starts.data() + index_ * end);
  }

  ArrayView values_;
  size_t rows_, index_ = 0;
  BandRuns& runs_;
  uint32_t* first_cols_;  // Of each word.
};

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
