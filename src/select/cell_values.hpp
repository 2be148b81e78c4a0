// Brings a raster's cells to one number each, and those numbers to bits.
#pragma once

#include <cmath>

#include "select/nodata.hpp"

namespace bitgrid::io {

/// The nearest T; for whole numbers, within their range.
template <class T>
T rounded(double value) {
  if constexpr (std::is_floating_point_v<T>) return static_cast<T>(value);
  using Limits = std::numeric_limits<T>;
  if (value >= static_cast<double>(Limits::max())) return Limits::max();
  return static_cast<T>(std::max(std::floor(value + 0.5), static_cast<double>(Limits::lowest())));
}

enum class Quantity {
  value,  ///< The palette index, the grey sample, or the luma.
  shade,  ///< Ordered, after shade_of(), as the cells look.
  opacity,
  any_colour,  ///< Zero only where every colour channel is.
  match        ///< 1 where the cell has a given colour.
};

/// Numbers of cells.
struct Transparency {
  std::int64_t not_opaque = 0;
  std::int64_t clear = 0;
};

class CellValues {
 public:
  /// `channel` is -1 for all of them together. The raster must outlive this object.
  CellValues(Raster& raster, Quantity quantity, int channel,
             std::array<std::uint8_t, 3> colour = {});

  [[nodiscard]] const Layout& layout() const { return raster_->layout; }
  [[nodiscard]] Raster& raster() const { return *raster_; }
  [[nodiscard]] Quantity quantity() const { return quantity_; }
  [[nodiscard]] int channel() const { return channel_; }
  [[nodiscard]] bool has_nodata() const;
  [[nodiscard]] bool declares_nodata() const { return nodata_.is_declared(); }

  /// Reads a row; the calls below are about that row.
  void read(std::int64_t row);
  /// The same for a row that the raster has just given to someone else, but without its nodata.
  void take(const std::uint8_t* cells);
  [[nodiscard]] const std::uint8_t* cells() const { return cells_; }
  [[nodiscard]] const std::uint8_t* numbers() const { return numbers_; }
  [[nodiscard]] Number at(std::int64_t col) const;
  void unpack(std::span<double> out) const;
  void pack(std::span<const Interval> intervals, Word* out);
  void pack_valid(Word* out);

  /// Whether shade_of() is a table, as for a palette, and not a straight line.
  [[nodiscard]] bool has_shade_table() const;
  [[nodiscard]] Number shade_of(Number number) const;

  /// Like shade_of(at(col)) for Quantity::shade, but a luma is not rounded: blue would keep few
  /// levels.
  [[nodiscard]] double exact_shade(std::int64_t col) const;

  /// Of the shades read since row 0, if cells have several channels.
  [[nodiscard]] Transparency transparency() const { return transparency_; }

 private:
  template <class T>
  void reduce(const std::uint8_t* cells, T* out);
  void pack_by_table(std::span<const Interval> intervals, Word* out);

  Raster* raster_;
  Quantity quantity_;
  int channel_;
  std::array<std::uint8_t, 3> colour_;
  Nodata nodata_;
  Transparency transparency_;
  const std::uint8_t* cells_ = nullptr;
  const std::uint8_t* numbers_ = nullptr;
  std::vector<std::uint64_t> reduced_;
  std::vector<Word> spare_;
  std::vector<std::uint8_t> table_, flags_, spread_;
};

}  // namespace bitgrid::io
