// Labels a band of a volume, a whole plane at a time, since its rows are often only a few words.
// As in links.cpp, a link is a bit at the last cell that two runs have side by side, and a run's
// number is the number of ends before it. A row has four earlier neighbours:
//   plane before   front-above   front   front-below
//   this plane     above         ROW
// Each run is hung under one in front. Most other links are then implied, and are never listed.
#include <array>
#include <bit>
#include <numeric>

#include "bitgrid/detail/value_types.hpp"
#include "simd/dispatch.hpp"
#include "simd/runs.hpp"
#include "simd/upcoming.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/planes.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "simd/plane_bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {

// The links whose overlap has no cell that is `implied`. An addition carries those to the link.
//   overlap   1 1 1 0 1 1      (first cell on the left)
//   links     0 0 1 0 0 1
//   implied   0 1 0 0 0 0
//   result    0 0 0 0 0 1
HWY_INLINE uint64_t unless_implied(uint64_t links, uint64_t overlap, uint64_t implied) {
  const uint64_t before_links = overlap & ~links;
  return links & ~(implied | (before_links + (before_links & implied)));
}

class PlaneLinker {
 public:
  PlaneLinker(PlaneBits& bits, BandRuns& runs)
      : bits_(bits), runs_(runs), words_(bits.words), row_(bits.row_words) {}

  void link(Connectivity connectivity, bool has_front) {
    const size_t begin = bits_.own.ranks[0];
    const size_t end = bits_.own.ranks[words_];
    parent_ = runs_.piece.reserve(end + 1, begin);
    std::iota(parent_ + begin, parent_ + end, begin);
    room_ = 2 * (end - (has_front ? bits_.front.ranks[0] : begin)) + 2 * list_margin;
    later_ = runs_.lists.reserve(3 * room_ + 1) + 1;
    earlier_ = later_ + room_;
    if (connectivity == Connectivity::six && !bits_.has_values()) bits_.compare_mask();
    if (connectivity == Connectivity::six) return link_straight();
    const bool corners = connectivity == Connectivity::twenty_six;
    if (!bits_.has_values()) return corners ? link_mask<true>() : link_mask<false>();
    link_straight();
    link_diagonals(corners);
  }

 private:
  // A link with the row above is implied where both of its cells are joined to those in front.
  void link_straight() {
    const Plane& own = bits_.own;
    attach_links(front(0), [ends = own.ends, other = bits_.front.ends, equal = own.as_front](
                               size_t w) HWY_ATTR { return equal[w] & (ends[w] | other[w]); });
    join_links(own, above(),
               [ends = own.ends, other = own.ends - row_, equal = own.as_above,
                in_front = own.as_front, fourth = own.as_front - row_](size_t w) HWY_ATTR {
                 return unless_implied(equal[w] & (ends[w] | other[w]), equal[w],
                                       in_front[w] & fourth[w]);
               });
  }

  // Two runs of a mask touch, if only at a corner, where one ends and the other is or starts next.
  // Any cell of a row that neighbours both, in that column or the next, implies the link.
  template <bool Corners>
  void link_mask() {
    const Plane own = bits_.own;
    const auto touching = [own](const Plane& other, size_t w, bool reach) HWY_ATTR {
      return (own.ends[w] & (reach ? other.wide : other.cells)[w]) |
             (other.ends[w] & (reach ? own.wide : own.cells)[w]);
    };
    const auto needed = [=](const Plane& other, size_t w, bool reach, uint64_t third) HWY_ATTR {
      return unless_implied(touching(other, w, reach), own.cells[w] & other.cells[w], third);
    };
    const Plane in_front = front(0);
    const Plane over = above();
    const Plane front_above = front(-row_);
    const Plane front_below = front(row_);
    attach_links(in_front, [=](size_t w) HWY_ATTR { return touching(in_front, w, true); });
    const auto with_above = [=](size_t w) HWY_ATTR {
      // Without corners, the third cell must be in the column of the one above.
      return needed(over, w, true, Corners ? in_front.wide[w] : in_front.cells[w] & over.cells[w]);
    };
    const auto with_front_above = [=](size_t w) HWY_ATTR {
      return needed(front_above, w, Corners, in_front.wide[w] | over.wide[w]);
    };
    const auto with_front_below = [=](size_t w) HWY_ATTR {
      return needed(front_below, w, Corners, in_front.wide[w]);
    };
    join_links(own, over, with_above);
    join_links(own, front_above, with_front_above);
    join_links(own, front_below, with_front_below);
  }

  // A link's bit is that of cell 0 of a box, whose corners are numbered so:
  //   own plane   2 3      in front   6 7
  //               0 1                 4 5
  static constexpr Place corner(int number) {
    return {.front = (number & 4) != 0, .above = (number & 2) != 0, .right = (number & 1) != 0};
  }

  // Across each of the three faces at cell 0, and then through the middle.
  void link_diagonals(bool corners) {
    link_diagonal<0, 3>();
    link_diagonal<1, 2>();
    link_diagonal<0, 5>();
    link_diagonal<1, 4>();
    link_diagonal<0, 6>();
    link_diagonal<2, 4>();
    if (!corners) return;
    link_diagonal<0, 7>();
    link_diagonal<1, 6>();
    link_diagonal<2, 5>();
    link_diagonal<3, 4>();
  }

  // Two cells across a box need a link only if neither equals a neighbour that lies between them.
  // Few words have such a pair, and only those are compared.
  template <int A, int B>
  void link_diagonal() {
    constexpr Place a = corner(A);
    constexpr Place b = corner(B);
    const Plane own = bits_.own;
    const Plane in_front = bits_.front;
    const std::ptrdiff_t row = row_;
    const auto alone = [=](Place at, std::ptrdiff_t w) HWY_ATTR {
      const Plane& plane = at.front ? in_front : own;
      const std::ptrdiff_t up = at.above ? w - row : w;
      const auto cell = [&](std::ptrdiff_t next) HWY_ATTR {
        return plane.cells[up + next] & ~(a.above != b.above ? plane.as_above[w + next] : 0) &
               ~(a.front != b.front ? own.as_front[up + next] : 0);
      };
      return (at.right ? cell(0) >> 1 | cell(1) << 63 : cell(0)) &
             ~(a.right != b.right ? plane.as_next[up] : 0);
    };
    const uint64_t* inside = bits_.inside;
    const std::span<const uint32_t> nonzero = mark([=](size_t w) HWY_ATTR {
      return alone(a, w) & alone(b, w) & (a.right != b.right ? inside[w] : ~uint64_t{0});
    });
    const auto plane_of = [&](Place at) HWY_ATTR {
      return (at.front ? in_front : own).moved(at.above ? -row : 0);
    };
    join_listed(
        list<1, a.right, b.right>(bits_.keep_equal(nonzero, a, b), plane_of(a), plane_of(b)));
  }

  [[nodiscard]] Plane front(std::ptrdiff_t words) const { return bits_.front.moved(words); }
  [[nodiscard]] Plane above() const { return bits_.own.moved(-row_); }

  // Fills the spare bit plane, and lists its words that are not zero.
  template <class Links>
  HWY_INLINE std::span<const uint32_t> mark(const Links& links_in) {
    uint64_t* HWY_RESTRICT links = bits_.spare;
    for (size_t w = 0, words = words_; w < words; ++w) links[w] = links_in(w);
    return list_nonzero(links, words_, bits_.nonzero);
  }

  template <size_t Few, bool AWith = false, bool BWith = false>
  HWY_INLINE size_t list(std::span<const uint32_t> nonzero, Ranks a, Ranks b) {
    uint32_t* HWY_RESTRICT later = later_;
    uint32_t* HWY_RESTRICT earlier = earlier_;
    const auto put = [=](size_t i, uint32_t own, uint32_t other) {
      later[i] = own;
      earlier[i] = other;
    };
    return rank_links<Few, AWith, BWith>(bits_.spare, nonzero, a, b, put, [] {});
  }

  template <class Links>
  HWY_INLINE void attach_links(Ranks other, const Links& links_in) {
    const std::span<const uint32_t> nonzero = mark(links_in);
    const size_t runs = bits_.own.ranks[words_] - bits_.own.ranks[0];
    const size_t count = 2 * runs < 5 * nonzero.size() ? list<3>(nonzero, bits_.own, other)
                                                       : list<6>(nonzero, bits_.own, other);
    attach(later_, earlier_, count, earlier_ + room_, parent_);
  }

  template <class Links>
  HWY_INLINE void join_links(Ranks own, Ranks other, const Links& links_in) {
    join_listed(list<2>(mark(links_in), own, other));
  }

  void join_listed(size_t count) { join_all(later_, earlier_, count, earlier_ + room_, parent_); }

  PlaneBits& bits_;
  BandRuns& runs_;
  size_t words_;
  std::ptrdiff_t row_;  // In words.
  size_t room_ = 0;
  uint32_t* parent_ = nullptr;
  uint32_t* later_ = nullptr;
  uint32_t* earlier_ = nullptr;
};

void label_planes(const ArrayView& values, const uint64_t* cells, size_t plane_rows,
                  const ValueRule& rule, BandRuns& runs) {
  const size_t planes = values.cols == 0 ? 0 : values.rows / plane_rows;
  runs.of_values = values.data != nullptr;
  runs.row_begin.assign(values.rows + 1, 0);
  PlaneBits bits(values, plane_rows, runs);
  PlaneLinker linker(bits, runs);
  for (size_t plane = 0; plane < planes; ++plane) {
    bits.read(plane, cells, rule.skips_zeros);
    if (rule.detail >= Detail::runs || plane == 0 || plane + 1 == planes) bits.list_edges();
    if (rule.connectivity) linker.link(*rule.connectivity, plane > 0);
  }
  uint32_t* piece = runs.piece.reserve(runs.size() + 1, rule.connectivity ? runs.size() : 0);
  if (rule.connectivity) runs.pieces = number_pieces(piece, runs.size(), piece);
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid::simd {

HWY_EXPORT(label_planes);

void label_planes(const ArrayView& values, const std::uint64_t* cells, std::size_t plane_rows,
                  const ValueRule& rule, BandRuns& runs) {
  BITGRID_DISPATCH(label_planes)(values, cells, plane_rows, rule, runs);
}

}  // namespace bitgrid::simd
#endif
