#include "formats/colour_rows.hpp"

#include "grid/arrays.hpp"

namespace bitgrid::io {

std::span<const ColourRows::Colour> ColourRows::read(std::int64_t row) {
  const Layout& layout = raster_.layout;
  const std::uint8_t* cells = raster_.read_row(row);
  const int first = static_cast<int>(channel_.value_or(0));
  const int step = layout.colours == Colours::rgb && !channel_ ? 1 : 0;
  const double scale = 255 / layout.white;
  with_type(layout.type, [&]<class T>(T) {
    for (std::int64_t c = 0; c < layout.cols; ++c) {
      const auto sample = [&](int i) -> double {
        return layout.packed ? cells[c / 8] >> (7 - c % 8) & 1
                             : load<T>(cells + (c * layout.channels + i) * sizeof(T));
      };
      Colour& colour = colours_[c];
      if (layout.colours == Colours::palette) {
        std::ranges::copy(colour_at(layout, sample(0)), colour.begin());
        continue;
      }
      bool clear = !layout.transparent.empty();
      for (int i = 0; i < 3; ++i) {
        const double stored = sample(first + i * step);
        colour[i] =
            (layout.colours == Colours::min_is_white ? layout.white - stored : stored) * scale;
        clear = clear && stored == layout.transparent[static_cast<std::size_t>(i) * step];
      }
      colour[3] = layout.alpha >= 0 ? sample(layout.alpha) * scale : (clear ? 0 : 255);
    }
  });
  return colours_;
}

}  // namespace bitgrid::io
