#include "select/stored_rows.hpp"

#include "bitgrid/detail/value_types.hpp"
#include "formats/samples.hpp"
#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

template <class Sample, class Code>
void join_colours(const std::uint8_t* cells, const Layout& layout, Code* out) {
  constexpr int bits = 8 * sizeof(Sample);
  for (std::int64_t c = 0; c < layout.cols; ++c, cells += layout.channels * sizeof(Sample)) {
    const auto sample = [&](int i) -> Code { return load<Sample>(cells + i * sizeof(Sample)); };
    const Code code = sample(0) << 2 * bits | sample(1) << bits | sample(2);
    std::memcpy(out + c, &code, sizeof code);
  }
}

}  // namespace

StoredRows::StoredRows(Raster& raster, int channel) : values_(raster, Quantity::value, channel) {
  const Layout& layout = raster.layout;
  if (layout.colours == Colours::rgb && channel < 0 && is_uint8_or_uint16(layout.type))
    colour_bits_ = static_cast<int>(8 * size_of(layout.type));
}

ArrayView StoredRows::numbers(const std::uint8_t* cells, detail::Colour colour) {
  const Layout& layout = values_.layout();
  const bool codes = colour_bits_ != 0 && colour == detail::Colour::code;
  const ValueType type =
      !codes ? layout.type : (colour_bits_ == 8 ? ValueType::uint32 : ValueType::int64);
  ArrayView row{nullptr, type, 1, layout.cols, layout.cols * size_of(type), size_of(type)};
  if (cells == nullptr) return row;
  if (!codes && !layout.packed) {
    values_.take(cells);
    row.data = values_.numbers();
    return row;
  }
  space_.resize(row.row_stride / 8 + 1);
  if (layout.packed) {
    widen_samples(cells, 1, layout.cols, type, reinterpret_cast<std::uint8_t*>(space_.data()));
  } else if (colour_bits_ == 8) {
    join_colours<std::uint8_t>(cells, layout, reinterpret_cast<std::uint32_t*>(space_.data()));
  } else {
    join_colours<std::uint16_t>(cells, layout, space_.data());
  }
  row.data = space_.data();
  return row;
}

detail::Storage StoredRows::storage() const {
  const Layout& layout = values_.layout();
  return {.nodata = layout.nodata,
          .palette = layout.channels > 1
                         ? std::vector<Rgba>()
                         : (layout.palette.empty() ? layout.legend : layout.palette),
          .colour_bits = colour_bits_,
          .min_is_white = layout.colours == Colours::min_is_white,
          .one_bit = layout.packed || layout.booleans,
          .has_alpha = layout.alpha >= 0 || !layout.transparent.empty(),
          .is_scaled = layout.metadata.scale != 1 || layout.metadata.offset != 0,
          .letters = layout.letters};
}

}  // namespace bitgrid::io
