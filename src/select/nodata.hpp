// Which cells of a raster are nodata. As in GDAL, the first of these that the raster has decides: a
// mask, a value, or transparency. NaN is nodata too.
#pragma once

#include "formats/raster.hpp"
#include "select/syntax.hpp"

namespace bitgrid::io {

class Nodata {
 public:
  /// `channel` is -1 for all of them together. The raster must outlive this object.
  Nodata(Raster& raster, int channel);

  /// Whether the file itself marks cells, whether or not it has any.
  [[nodiscard]] bool is_declared() const { return rule_ != Rule::none; }

  /// Reads the mask's row, if there is a mask. Rows come in order from 0.
  void read(std::int64_t row);

  /// Clears the bits of that row's nodata. `cells` is the raster's own row.
  void clear_in(const std::uint8_t* cells, Word* valid);

 private:
  enum class Rule { none, mask, value, alpha, colour };

  void clear_where_all(const Layout& layout, const std::uint8_t* cells, int first, int count,
                       Word* valid);

  Raster* raster_;
  int channel_;
  Rule rule_ = Rule::none;
  /// What marks a cell in each channel that the rule looks at; one list serves for all.
  std::vector<std::vector<Interval>> marks_;
  const std::uint8_t* mask_row_ = nullptr;
  std::vector<Word> marked_, hits_, spare_;
  std::vector<std::uint8_t> samples_;
};

}  // namespace bitgrid::io
