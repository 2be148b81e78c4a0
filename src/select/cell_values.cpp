#include "select/cell_values.hpp"

#include <cmath>

#include "grid/arrays.hpp"
#include "grid/bits.hpp"
#include "select/intervals.hpp"
#include "simd/pack.hpp"

namespace bitgrid::io {
namespace {

// Rec. 601. Bytes get its usual 16-bit weights, so that they round as in other tools.
template <class T>
T luma(T red, T green, T blue) {
  if constexpr (std::is_same_v<T, std::uint8_t>)
    return (19595 * red + 38470 * green + 7471 * blue + 32768) >> 16;
  return rounded<T>((299.0 * red + 587.0 * green + 114.0 * blue) / 1000);
}

// Only black has the shade 0, so that a mask of the colour 1, 0, 0 can be told from its ground.
template <class T>
T shade_of_colour(T red, T green, T blue) {
  const T shade = luma(red, green, blue);
  if constexpr (std::is_unsigned_v<T>) return std::max<T>(shade, (red | green | blue) != 0);
  return shade;
}

// The usual colours, four bytes a cell, in a loop that the compiler makes vectors of. Returns the
// bits that every fourth byte has.
std::uint8_t shades_of_bytes(const std::uint8_t* cells, std::int64_t count,
                             std::uint8_t* __restrict out) {
  std::uint8_t fourths = UINT8_MAX;
  for (std::int64_t c = 0; c < count; ++c, cells += 4) {
    out[c] = shade_of_colour(cells[0], cells[1], cells[2]);
    fourths &= cells[3];
  }
  return fourths;
}

// Three bytes a cell are first spread out to four.
void shades_of_triples(const std::uint8_t* cells, std::int64_t count, std::uint8_t* out,
                       std::vector<std::uint8_t>& space) {
  space.resize(4 * count);
  std::uint8_t* spread = space.data();
  for (std::int64_t c = 0; c + 1 < count; ++c) std::memcpy(spread + 4 * c, cells + 3 * c, 4);
  std::memcpy(spread + 4 * (count - 1), cells + 3 * (count - 1), 3);
  shades_of_bytes(spread, count, out);
}

template <class T>
T over_white(T shade, T alpha, const Layout& layout) {
  const double opacity = static_cast<double>(alpha) / layout.white;
  const double white = layout.colours == Colours::min_is_white ? 0 : layout.white;
  return rounded<T>(static_cast<double>(shade) * (layout.premultiplied ? 1 : opacity) +
                    white * (1 - opacity));
}

}  // namespace

CellValues::CellValues(Raster& raster, Quantity quantity, int channel,
                       std::array<std::uint8_t, 3> colour)
    : raster_(&raster),
      quantity_(quantity),
      channel_(channel),
      colour_(colour),
      nodata_(raster, channel),
      spare_(words_for(raster.layout.cols)) {}

bool CellValues::has_nodata() const { return declares_nodata() || is_float(layout().type); }

template <class T>
void CellValues::reduce(const std::uint8_t* cells, T* out) {
  const Layout& form = layout();
  const auto each = [cells, out, cols = form.cols,
                     step = form.channels * sizeof(T)](auto&& number_of) {
    for (std::int64_t c = 0; c < cols; ++c) {
      out[c] =
          number_of([cell = cells + c * step](int i) { return load<T>(cell + i * sizeof(T)); });
    }
  };
  const bool rgb = form.colours == Colours::rgb && channel_ < 0;
  if constexpr (std::is_same_v<T, std::uint8_t>) {
    const bool plain =
        rgb && quantity_ == Quantity::shade && form.white == UINT8_MAX && form.transparent.empty();
    if (plain && form.channels == 3 && form.cols > 0)
      return shades_of_triples(cells, form.cols, out, spread_);
    if (plain && form.channels == 4 && shades_of_bytes(cells, form.cols, out) == UINT8_MAX) return;
  }
  const int alpha = channel_ < 0 ? form.alpha : -1;
  const auto value = [rgb, only = std::max(channel_, 0)](auto cell) {
    return rgb ? luma(cell(0), cell(1), cell(2)) : cell(only);
  };
  const auto shade = [rgb, value](auto cell) {
    return rgb ? shade_of_colour(cell(0), cell(1), cell(2)) : value(cell);
  };
  const auto opacity = [&, opaque = rounded<T>(form.white)](auto cell) {
    if (alpha >= 0) return cell(alpha);
    const auto has = [&](int i) { return static_cast<double>(cell(i)) == form.transparent[i]; };
    return has(0) && has(1) && has(2) ? T{} : opaque;
  };
  if (quantity_ == Quantity::opacity) {
    each(opacity);
  } else if (quantity_ == Quantity::match) {
    each([&](auto cell) {
      const auto has = [&](int i) {
        return std::round(cell(rgb ? i : 0) * 255.0 / form.white) == colour_[i];
      };
      return has(0) && has(1) && has(2) && (alpha < 0 || cell(alpha) != 0);
    });
  } else if (quantity_ == Quantity::any_colour && rgb) {
    each([](auto cell) { return cell(0) != 0 || cell(1) != 0 || cell(2) != 0; });
  } else if (quantity_ == Quantity::shade && (alpha >= 0 || (rgb && !form.transparent.empty()))) {
    each([&](auto cell) {
      const T own = opacity(cell);
      if (static_cast<double>(own) == form.white) return shade(cell);
      ++transparency_.not_opaque;
      transparency_.clear += own == 0 ? 1 : 0;
      return over_white(shade(cell), own, form);
    });
  } else if (quantity_ == Quantity::shade) {
    each(shade);
  } else {
    each(value);
  }
}

void CellValues::read(std::int64_t row) {
  if (row == 0) transparency_ = {};
  take(raster_->read_row(row));
  nodata_.read(row);
}

void CellValues::take(const std::uint8_t* cells) {
  numbers_ = cells_ = cells;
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

void CellValues::pack_by_table(std::span<const Interval> intervals, Word* out) {
  if (table_.empty()) {
    for (int value = 0; value < 256; ++value) table_.push_back(any_holds(intervals, value) ? 1 : 0);
  }
  flags_.resize(layout().cols);
  std::transform(numbers_, numbers_ + flags_.size(), flags_.data(),
                 [table = table_.data()](int value) { return table[value]; });
  simd::pack_nonzero(ValueType::uint8, flags_.data(), flags_.size(), out);
}

void CellValues::pack(std::span<const Interval> intervals, Word* out) {
  if (intervals.size() > 12 && layout().type == ValueType::uint8 && !layout().packed)
    return pack_by_table(intervals, out);
  pack_intervals(layout(), numbers_, intervals, out, spare_.data());
}

void CellValues::pack_valid(Word* out) {
  if (const Interval not_nan; is_float(layout().type)) {
    pack({&not_nan, 1}, out);
  } else {
    std::fill_n(out, spare_.size(), all_ones);
    trim_row(out, layout().cols);
  }
  nodata_.clear_in(cells_, out);
}

bool CellValues::has_shade_table() const {
  return layout().colours == Colours::palette || layout().transparent.size() == 1;
}

double CellValues::exact_shade(std::int64_t col) const {
  const Layout& form = layout();
  if (form.colours == Colours::palette) {
    const Rgba colour = colour_at(form, static_cast<std::size_t>(at(col)));
    return over_white<double>(luma<double>(colour[0], colour[1], colour[2]), colour[3], Layout());
  }
  if (form.colours != Colours::rgb || channel_ >= 0 || !form.transparent.empty())
    return static_cast<double>(shade_of(at(col)));
  return with_type(form.type, [&]<class T>(T) {
    const auto sample = [&](int i) {
      return static_cast<double>(load<T>(cells_ + (col * form.channels + i) * sizeof(T)));
    };
    const double shade = luma(sample(0), sample(1), sample(2));
    return form.alpha < 0 ? shade : over_white(shade, sample(form.alpha), form);
  });
}

Number CellValues::shade_of(Number number) const {
  const Layout& form = layout();
  if (form.colours == Colours::palette) {
    const Rgba colour = colour_at(form, number);
    return quantity_ == Quantity::opacity
               ? colour[3]
               : over_white(shade_of_colour(colour[0], colour[1], colour[2]), colour[3], Layout());
  }
  if (form.transparent.size() == 1) {
    const bool clear = number == form.transparent[0];
    if (quantity_ == Quantity::opacity) return clear ? 0 : form.white;
    if (clear) return form.white;
  }
  return form.colours == Colours::min_is_white && quantity_ != Quantity::opacity
             ? form.white - number
             : number;
}

}  // namespace bitgrid::io
