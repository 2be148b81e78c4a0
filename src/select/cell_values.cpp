#include "select/cell_values.hpp"

#include <cmath>

#include "formats/samples.hpp"
#include "grid/arrays.hpp"
#include "grid/bits.hpp"
#include "simd/pack.hpp"

namespace bitgrid::io {
namespace {

// The nearest T; for whole numbers, within their range.
template <class T>
T rounded(double value) {
  if constexpr (std::is_floating_point_v<T>) return static_cast<T>(value);
  using Limits = std::numeric_limits<T>;
  if (value >= static_cast<double>(Limits::max())) return Limits::max();
  return static_cast<T>(std::max(std::floor(value + 0.5), static_cast<double>(Limits::lowest())));
}

// Rec. 601. Bytes get its usual 16-bit weights, so that they round as in other tools.
template <class T>
T luma(T red, T green, T blue) {
  if constexpr (std::is_same_v<T, std::uint8_t>)
    return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
  return rounded<T>((299.0 * red + 587.0 * green + 114.0 * blue) / 1000);
}

template <class T>
T over_white(T shade, T alpha, const Layout& layout) {
  const double opacity = static_cast<double>(alpha) / layout.white;
  if (opacity == 1) return shade;
  const double white = layout.colours == Colours::min_is_white ? 0 : layout.white;
  return rounded<T>(static_cast<double>(shade) * (layout.premultiplied ? 1 : opacity) +
                    white * (1 - opacity));
}

// The first and the last T in the interval; they are out of order if it holds none.
template <class T>
std::pair<T, T> ends_of(const Interval& interval) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>) {
    const auto low = static_cast<T>(interval.low);
    const auto high = static_cast<T>(interval.high);
    return {interval.above_low ? std::nextafter(low, Limits::infinity()) : low,
            interval.below_high ? std::nextafter(high, -Limits::infinity()) : high};
  }
  const Number low =
      std::max<Number>(interval.above_low ? std::floor(interval.low) + 1 : std::ceil(interval.low),
                       Limits::lowest());
  const Number high = std::min<Number>(
      interval.below_high ? std::ceil(interval.high) - 1 : std::floor(interval.high),
      Limits::max());
  return low <= high ? std::pair{static_cast<T>(low), static_cast<T>(high)} : std::pair<T, T>{1, 0};
}

}  // namespace

CellValues::CellValues(Raster& raster, Quantity quantity, int channel,
                       std::array<std::uint8_t, 3> colour)
    : raster_(&raster),
      quantity_(quantity),
      channel_(channel),
      colour_(colour),
      spare_(words_for(raster.layout.cols)) {}

bool CellValues::has_nodata() const { return layout().nodata || is_float(layout().type); }

template <class T>
void CellValues::reduce(const std::uint8_t* cells, T* out) const {
  const Layout& form = layout();
  const auto each = [cells, out, cols = form.cols,
                     step = form.channels * sizeof(T)](auto&& number_of) {
    for (std::int64_t c = 0; c < cols; ++c) {
      out[c] =
          number_of([cell = cells + c * step](int i) { return load<T>(cell + i * sizeof(T)); });
    }
  };
  const bool rgb = form.colours == Colours::rgb && channel_ < 0;
  const int alpha = channel_ < 0 ? form.alpha : -1;
  const auto value = [rgb, only = std::max(channel_, 0)](auto cell) {
    return rgb ? luma(cell(0), cell(1), cell(2)) : cell(only);
  };
  if (quantity_ == Quantity::opacity) {
    each([&](auto cell) { return cell(alpha); });
  } else if (quantity_ == Quantity::match) {
    each([&](auto cell) {
      const auto has = [&](int i) {
        return std::round(cell(rgb ? i : 0) * 255.0 / form.white) == colour_[i];
      };
      return has(0) && has(1) && has(2) && (alpha < 0 || cell(alpha) != 0);
    });
  } else if (quantity_ == Quantity::any_colour && rgb) {
    each([](auto cell) { return cell(0) != 0 || cell(1) != 0 || cell(2) != 0; });
  } else if (quantity_ == Quantity::shade && alpha >= 0) {
    each([&](auto cell) { return over_white(value(cell), cell(alpha), form); });
  } else if (quantity_ == Quantity::shade && rgb && !form.transparent.empty()) {
    each([&](auto cell) {
      const auto has = [&](int i) { return static_cast<double>(cell(i)) == form.transparent[i]; };
      return has(0) && has(1) && has(2) ? rounded<T>(form.white) : value(cell);
    });
  } else {
    each(value);
  }
}

void CellValues::read(std::int64_t row) {
  numbers_ = cells_ = raster_->read_row(row);
  if (layout().channels == 1) return;
  reduced_.resize(divide_up(layout().cols * size_of(layout().type), 8));
  with_type(layout().type,
            [&]<class T>(T) { reduce(cells_, reinterpret_cast<T*>(reduced_.data())); });
  numbers_ = reinterpret_cast<const std::uint8_t*>(reduced_.data());
}

Number CellValues::at(std::int64_t col) const {
  if (layout().packed) return numbers_[col / 8] >> (7 - col % 8) & 1;
  return with_type(layout().type, [&]<class T>(T) {
    return static_cast<Number>(load<T>(numbers_ + col * sizeof(T)));
  });
}

void CellValues::unpack(std::span<double> out) const {
  with_type(layout().type, [&]<class T>(T) {
    const bool packed = layout().packed;
    for (std::size_t c = 0; c < out.size(); ++c) {
      out[c] = packed ? numbers_[c / 8] >> (7 - c % 8) & 1
                      : static_cast<double>(load<T>(numbers_ + c * sizeof(T)));
    }
  });
}

void CellValues::pack_one(const Interval& interval, Word* out) const {
  with_type(layout().type, [&]<class T>(T) {
    const auto [low, high] = ends_of<T>(interval);
    simd::pack_range(layout().type, numbers_, layout().cols, &low, &high, out);
  });
}

void CellValues::pack_by_table(std::span<const Interval> intervals, Word* out) {
  if (table_.empty()) {
    table_.resize(256);
    for (const Interval& interval : intervals) {
      const auto [low, high] = ends_of<std::uint8_t>(interval);
      for (int value = low; value <= high; ++value) table_[value] = 1;
    }
  }
  flags_.resize(layout().cols);
  std::transform(numbers_, numbers_ + flags_.size(), flags_.data(),
                 [table = table_.data()](int value) { return table[value]; });
  simd::pack_nonzero(ValueType::uint8, flags_.data(), flags_.size(), out);
}

void CellValues::pack(std::span<const Interval> intervals, Word* out) {
  if (layout().packed) {
    const auto if_held = [&](Number bit) {
      return std::ranges::any_of(intervals,
                                 [&](const Interval& interval) { return interval.holds(bit); })
                 ? all_ones
                 : 0;
    };
    const Word ones = if_held(1);
    const Word zeros = if_held(0);
    bytes_to_words(numbers_, layout().cols, out);
    for (std::size_t w = 0; w < spare_.size(); ++w) out[w] = (out[w] & ones) | (~out[w] & zeros);
    return trim_row(out, layout().cols);
  }
  if (intervals.size() > 12 && layout().type == ValueType::uint8)
    return pack_by_table(intervals, out);
  pack_one(intervals.empty() ? Interval{1, 0} : intervals.front(), out);
  for (std::size_t i = 1; i < intervals.size(); ++i) {
    pack_one(intervals[i], spare_.data());
    for (std::size_t w = 0; w < spare_.size(); ++w) out[w] |= spare_[w];
  }
}

// A colour is nodata only if all three of its samples are.
void CellValues::pack_valid(Word* out) {
  const Layout& form = layout();
  const Interval everything;
  pack({&everything, 1}, out);
  if (!form.nodata) return;
  const Interval nodata{*form.nodata, *form.nodata};
  if (form.channels == 1) {
    pack({&nodata, 1}, spare_.data());
    for (std::size_t w = 0; w < spare_.size(); ++w) out[w] &= ~spare_[w];
    return;
  }
  const int first = std::max(channel_, 0);
  const int count = form.colours == Colours::rgb && channel_ < 0 ? 3 : 1;
  with_type(form.type, [&]<class T>(T) {
    const std::pair<T, T> ends = ends_of<T>(nodata);
    for (std::int64_t c = 0; c < form.cols && ends.first == ends.second; ++c) {
      int equal = 0;
      for (int i = first; i < first + count; ++i)
        equal += load<T>(cells_ + (c * form.channels + i) * sizeof(T)) == ends.first;
      if (equal == count) clear_bit(out, c);
    }
  });
}

bool CellValues::has_shade_table() const {
  return layout().colours == Colours::palette || layout().transparent.size() == 1;
}

Number CellValues::shade_of(Number number) const {
  const Layout& form = layout();
  if (form.colours == Colours::palette) {
    const Rgba colour = colour_at(form, number);
    return quantity_ == Quantity::opacity
               ? colour[3]
               : over_white(luma(colour[0], colour[1], colour[2]), colour[3], Layout());
  }
  if (form.transparent.size() == 1 && number == form.transparent[0]) return form.white;
  return form.colours == Colours::min_is_white && quantity_ != Quantity::opacity
             ? form.white - number
             : number;
}

bool only_alpha_varies(Raster& raster) {
  const Layout& layout = raster.layout;
  if (layout.alpha < 0) return false;
  const std::int64_t size = size_of(layout.type);
  const std::int64_t colour = layout.alpha * size;
  std::vector<std::uint8_t> first;
  bool varies = false;
  for (std::int64_t r = 0; r < layout.rows; ++r) {
    const std::uint8_t* cell = raster.read_row(r);
    if (r == 0) first.assign(cell, cell + colour + size);
    for (std::int64_t c = 0; c < layout.cols; ++c, cell += layout.channels * size) {
      if (std::memcmp(cell, first.data(), colour) != 0) return false;
      varies = varies || std::memcmp(cell + colour, &first[colour], size) != 0;
    }
  }
  return varies;
}

}  // namespace bitgrid::io
