// Brings a raster's cells to one number each, and those numbers to bits.
#pragma once

#include "formats/raster.hpp"
#include "select/syntax.hpp"

namespace bitgrid::io {

enum class Quantity {
  value,  ///< The palette index, the grey sample, or the luma.
  shade,  ///< Ordered, after shade_of(), as the cells look.
  opacity,
  any_colour,  ///< Zero only where every colour channel is.
  match        ///< 1 where the cell has a given colour.
};

class CellValues {
 public:
  /// `channel` is -1 for all of them together. The raster must outlive this object.
  CellValues(Raster& raster, Quantity quantity, int channel,
             std::array<std::uint8_t, 3> colour = {});

  [[nodiscard]] const Layout& layout() const { return raster_->layout; }
  [[nodiscard]] bool has_nodata() const;

  /// Reads a row; the calls below are about that row.
  void read(std::int64_t row);
  [[nodiscard]] const std::uint8_t* numbers() const { return numbers_; }
  [[nodiscard]] Number at(std::int64_t col) const;
  void unpack(std::span<double> out) const;
  void pack(std::span<const Interval> intervals, Word* out);
  void pack_valid(Word* out);

  /// Whether shade_of() is a table, as for a palette, and not a straight line.
  [[nodiscard]] bool has_shade_table() const;
  [[nodiscard]] Number shade_of(Number number) const;

 private:
  template <class T>
  void reduce(const std::uint8_t* cells, T* out) const;
  void pack_one(const Interval& interval, Word* out) const;
  void pack_by_table(std::span<const Interval> intervals, Word* out);

  Raster* raster_;
  Quantity quantity_;
  int channel_;
  std::array<std::uint8_t, 3> colour_;
  const std::uint8_t* cells_ = nullptr;
  const std::uint8_t* numbers_ = nullptr;
  std::vector<std::uint64_t> reduced_;
  std::vector<Word> spare_;
  std::vector<std::uint8_t> table_, flags_;
};

/// Whether a picture with alpha has one colour throughout, and more than one opacity.
bool only_alpha_varies(Raster& raster);

}  // namespace bitgrid::io
