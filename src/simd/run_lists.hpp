// What the labelling kernels share: lists of set bits, and a forest of runs.
// Included once for each target, after highway.h; hence Highway's toggling guard.
#if defined(BITGRID_SIMD_RUN_LISTS) == defined(HWY_TARGET_TOGGLE)
#ifdef BITGRID_SIMD_RUN_LISTS
#undef BITGRID_SIMD_RUN_LISTS
#else
#define BITGRID_SIMD_RUN_LISTS
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "simd/masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using std::size_t;
using std::uint32_t;
using std::uint64_t;

// For each byte, the places of its set bits.
alignas(64) inline constexpr auto set_bits = [] {
  std::array<std::array<uint32_t, 8>, 256> table{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    for (uint32_t bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
    }
  }
  return table;
}();

// For each byte and each of its bits, how many set bits come before that one.
//   bits    0 1 1 0 0 1 0 1
//   before  0 0 1 2 2 2 3 3
alignas(64) inline constexpr auto counts_before = [] {
  std::array<std::array<uint32_t, 8>, 256> table{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    for (uint32_t bit = 1; bit < 8; ++bit)
      table[byte][bit] = table[byte][bit - 1] + (byte >> (bit - 1) & 1);
  }
  return table;
}();

// Vectors of labels, with as many lanes as these tables can serve.
using Numbers = hn::CappedTag<uint32_t, 8>;
inline constexpr size_t lanes = hn::MaxLanes(Numbers());
inline constexpr size_t all_lanes = (size_t{1} << lanes) - 1;

// A bit for each lane of the vector of this number.
HWY_INLINE size_t lane_bits(const uint64_t* bits, size_t vector) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(bits);
  return bytes[vector / (8 / lanes)] >> (vector % (8 / lanes) * lanes) & all_lanes;
}

HWY_INLINE auto lanes_of(size_t bits) {
  const uint64_t word = bits;
  return hn::LoadMaskBits(Numbers(), reinterpret_cast<const std::uint8_t*>(&word));
}

// Older Highway builds Iota from a variable through memory.
HWY_INLINE auto numbers_from(uint32_t first) {
  return hn::Add(hn::Iota(Numbers(), 0), hn::Set(Numbers(), first));
}

HWY_INLINE auto bits_before(size_t bits) { return hn::Load(Numbers(), counts_before[bits].data()); }

HWY_INLINE auto shuffled(hn::Vec<Numbers> numbers, hn::Vec<Numbers> order) {
  return hn::TableLookupLanes(numbers, hn::IndicesFromVec(Numbers(), order));
}

// Writes the places of a byte's set bits, and other numbers after them up to eight.
HWY_INLINE uint32_t* list_byte(uint64_t bits, uint32_t base, uint32_t* HWY_RESTRICT out) {
  const hn::CappedTag<uint32_t, 8> d;
  for (size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
    hn::StoreU(hn::Add(hn::Set(d, base), hn::Load(d, &set_bits[bits & 255][lane])), d, out + lane);
  }
  return out + std::popcount(bits & 255);
}

using Words = hn::CappedTag<uint64_t, 8>;

// A bit for each word that is not zero, from word `first` up to `end` or for 64 words. They come
// from vector_at(w), which is asked on to a multiple of eight.
template <class VectorAt>
HWY_INLINE uint64_t nonzero_among(size_t first, size_t end, const VectorAt& vector_at) {
  const Words d;
  uint64_t nonzero = 0;
  for (size_t w = first; w < HWY_MIN(end, first + 64); w += 8) {
    uint64_t idle = 0;
    for (size_t i = 0; i < 8; i += hn::Lanes(d))
      idle |= bits_of(d, hn::Eq(vector_at(w + i), hn::Zero(d))) << i;
    nonzero |= (idle ^ 255) << (w - first);
  }
  return nonzero;
}

// Any number for zero. std::countr_zero would test for that with a branch.
HWY_INLINE uint32_t lowest_bit(uint64_t bits) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  return _tzcnt_u64(bits);
#else
  return __builtin_ctzll(bits | uint64_t{1} << 63);
#endif
}

inline constexpr size_t list_margin = 64;

// It writes up to list_margin more places than there are; later words overwrite the excess.
HWY_INLINE void list_bits(uint64_t bits, uint32_t base, uint32_t* HWY_RESTRICT out) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  const hn::ScalableTag<uint32_t> d;
  const auto every = hn::Iota(hn::ScalableTag<std::uint8_t>(), 0);
  const hn::Vec512<std::uint8_t> places{_mm512_mask_compress_epi8(every.raw, bits, every.raw)};
  const auto put = [&](auto sixteen, size_t at) HWY_ATTR {
    hn::StoreU(hn::Add(hn::PromoteTo(d, sixteen), hn::Set(d, base)), d, out + at);
  };
  const hn::Full128<std::uint8_t> quarter;
  put(hn::LowerHalf(hn::LowerHalf(places)), 0);
  if (std::popcount(bits) <= 16) return;
  const auto upper = hn::UpperHalf(hn::Full256<std::uint8_t>(), places);
  put(hn::UpperHalf(quarter, hn::LowerHalf(places)), 16);
  put(hn::LowerHalf(upper), 32);
  put(hn::UpperHalf(quarter, upper), 48);
#else
  constexpr int few = 6;
  if (std::popcount(bits) <= few) {
    for (int i = 0; i < few; ++i, bits &= bits - 1) out[i] = base + lowest_bit(bits);
    return;
  }
  for (uint32_t bit = 0; bit < 64; bit += 8) out = list_byte(bits >> bit, base + bit, out);
#endif
}

// `yes` where the mask is all ones, and `no` where it is zero, without a branch.
HWY_INLINE uint32_t choose(uint32_t mask, uint32_t yes, uint32_t no) {
  return no ^ ((yes ^ no) & mask);
}

// Every parent comes before its child, so a root is the first run of its piece.
HWY_INLINE uint32_t root_of(uint32_t* parent, uint32_t run) {
  uint32_t up = parent[parent[run]];
  while (HWY_UNLIKELY(parent[up] != up)) up = parent[up] = parent[parent[up]];
  return up;
}

HWY_INLINE void join(uint32_t* parent, uint32_t a, uint32_t b) {
  a = root_of(parent, a);
  b = root_of(parent, b);
  const uint32_t younger = HWY_MAX(a, b);
  parent[younger] = a ^ b ^ younger;
}

// Gives each run its piece's number, perhaps in place of its parent, and returns how many there
// are.
HWY_INLINE uint32_t number_pieces(const uint32_t* parent, uint32_t runs, uint32_t* piece) {
  uint32_t pieces = 0;
  for (uint32_t run = 0; run < runs; ++run) {
    const uint32_t up = parent[run];
    const uint32_t is_root = up == run ? ~0U : 0;
    piece[run] = choose(is_root, pieces, piece[up]);
    pieces -= is_root;
  }
  return pieces;
}

}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
