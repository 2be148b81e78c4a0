#include "select/nodata.hpp"

#include <cfloat>
#include <cmath>
#include <numeric>

#include "bitgrid/detail/value_types.hpp"
#include "grid/bits.hpp"
#include "select/intervals.hpp"

namespace bitgrid::io {
namespace {

// The last float on the way from `inside` to `outside` that passes, if those that pass come first.
template <class T, class Passes>
T last_passing(T inside, T outside, Passes&& passes) {
  if (passes(outside)) return outside;
  for (T middle = 0; (middle = std::midpoint(inside, outside)) != inside && middle != outside;)
    (passes(middle) ? inside : outside) = middle;
  return inside;
}

// Tags round their value, so GDAL takes floats that differ by less than two of a float's last
// places in their sum. Where that sum overflows, any finite difference is less.
template <class T>
std::vector<Interval> floats_near(T nodata) {
  if (nodata == 0 || !std::isfinite(nodata)) return {{nodata, nodata}};
  const T size = std::abs(nodata);
  constexpr T most = std::numeric_limits<T>::max();
  const auto is_near = [&](T value) {
    return value == size || std::abs(value - size) < T{FLT_EPSILON} * (value + size) * 2;
  };
  const auto overflows = [&](T value) { return std::isinf(value + size); };
  std::vector<Interval> sizes{{last_passing(size, T{0}, is_near),
                               last_passing(size, std::min(size * T{1.001}, most), is_near)}};
  if (overflows(most)) sizes.push_back({last_passing(most, T{0}, overflows), most});
  for (Interval& interval : sizes) {
    if (nodata < 0) interval = {-interval.high, -interval.low};
  }
  return sizes;
}

std::vector<Interval> values_near(Number nodata, ValueType type) {
  if (type == ValueType::float64) return floats_near(static_cast<double>(nodata));
  if (type != ValueType::float32) return {{nodata, nodata}};
  if (std::isfinite(nodata) && std::abs(nodata) > FLT_MAX) return {};
  return floats_near(static_cast<float>(nodata));
}

}  // namespace

Nodata::Nodata(Raster& raster, int channel) : raster_(&raster), channel_(channel) {
  const Layout& layout = raster.layout;
  if (raster.mask) {
    rule_ = Rule::mask;
    marks_ = {{{0, 0}}};
  } else if (layout.nodata) {
    rule_ = Rule::value;
    marks_ = {values_near(*layout.nodata, layout.type)};
  } else if (!layout.clear_is_nodata) {
    return;
  } else if (!layout.transparent.empty()) {
    rule_ = Rule::colour;
    for (const double sample : layout.transparent) marks_.push_back({{sample, sample}});
  } else if (layout.alpha < 0) {
    rule_ = Rule::value;
    const auto index = static_cast<Number>(
        std::ranges::find(layout.palette, 0, [](const Rgba& colour) { return colour[3]; }) -
        layout.palette.begin());
    marks_ = {{{index, index}}};
  } else if (channel != layout.alpha) {
    rule_ = Rule::alpha;
    marks_ = {{{0, 0}}};
  }
  marked_ = hits_ = spare_ = std::vector<Word>(words_for(layout.cols));
}

void Nodata::read(std::int64_t row) {
  if (rule_ == Rule::mask) mask_row_ = raster_->mask->read_row(row);
}

void Nodata::clear_where_all(const Layout& layout, const std::uint8_t* cells, int first, int count,
                             Word* valid) {
  for (int i = 0; i < count; ++i) {
    const std::uint8_t* numbers = cells;
    if (layout.channels > 1) {
      samples_.resize(layout.cols * size_of(layout.type));
      with_type(layout.type, [&]<class T>(T) {
        for (std::int64_t c = 0; c < layout.cols; ++c)
          std::memcpy(&samples_[c * sizeof(T)],
                      cells + (c * layout.channels + first + i) * sizeof(T), sizeof(T));
      });
      numbers = samples_.data();
    }
    pack_intervals(layout, numbers, marks_[i % marks_.size()], (i == 0 ? marked_ : hits_).data(),
                   spare_.data());
    for (std::size_t w = 0; i > 0 && w < marked_.size(); ++w) marked_[w] &= hits_[w];
  }
  for (std::size_t w = 0; w < marked_.size(); ++w) valid[w] &= ~marked_[w];
}

void Nodata::clear_in(const std::uint8_t* cells, Word* valid) {
  const Layout& layout = raster_->layout;
  // A colour is nodata only if all three of its samples are.
  const int count = layout.colours == Colours::rgb && channel_ < 0 ? 3 : 1;
  const int first = std::max(channel_, 0);
  switch (rule_) {
    case Rule::mask: {
      const Layout& mask = raster_->mask->layout;
      if (mask.channels == layout.channels)
        return clear_where_all(mask, mask_row_, first, count, valid);
      return clear_where_all(mask, mask_row_, 0, 1, valid);
    }
    case Rule::value:
      return clear_where_all(layout, cells, first, count, valid);
    case Rule::alpha:
      return clear_where_all(layout, cells, layout.alpha, 1, valid);
    case Rule::colour:
      return clear_where_all(layout, cells, 0, layout.channels, valid);
    case Rule::none:
      break;
  }
}

}  // namespace bitgrid::io
