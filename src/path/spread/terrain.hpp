// The open cells of a part of a grid, and what each costs.
#pragma once

#include <cmath>

#include "bitgrid/path.hpp"
#include "grid/band_reader.hpp"
#include "simd/spread.hpp"

namespace bitgrid {

/// They are borrowed, or else in one of the buffers.
struct CellCosts {
  simd::CostPlane plane{};
  double least = 1;  ///< No open cell costs less.
  Buffer<float> floats{};
  Buffer<double> doubles{};
};

struct Terrain {
  [[nodiscard]] Cell origin() const { return {box.top, box.left}; }

  Box box;  ///< Of a volume, all of it.
  Extent extent;
  const Transform* world;  ///< Of the whole grid.
  Grid open;
  CellCosts costs{};
};

class TerrainReader {
 public:
  /// It reads what streams into memory, and else nothing. Its arguments must outlive its terrains.
  /// Throws InvalidArgument for costs that do not suit the grid.
  TerrainReader(const GridView& grid, const std::optional<Costs>& costs, const Work& work);

  [[nodiscard]] Box whole() const { return {0, 0, extent_.stacked_rows(), extent_.cols}; }

  /// Throws InvalidArgument for a negative cost in the box. Whole arrays of floats or doubles in C
  /// order are borrowed; other costs are copied, as floats if that changes none.
  [[nodiscard]] Terrain read(const Box& box, const Work& work) const;

  /// Only the open cells of that.
  [[nodiscard]] Grid read_open(const Box& box, const Work& work) const;

  /// From now on doubles are copied too.
  void borrow_only_floats() { borrows_doubles_ = false; }

 private:
  void take_values(const GridView& source, const Work& work);
  void take_table(const std::map<double, double>& table);
  void take_letters(std::shared_ptr<const Grid> letters);
  [[nodiscard]] Grid selected_in(const Box& box, const Work& work) const;
  [[nodiscard]] simd::CostPlane borrowed(const Box& box) const;
  void convert(const ArrayView& row, Cell first, std::span<double> costs) const;
  template <class T>
  void close_costless(std::span<const T> costs, Cell first, std::span<Word> open,
                      double& least) const;
  template <class Keep>
  double scan(const Box& box, Grid& open, const Work& work, const Keep& keep) const;

  Extent extent_;
  const Transform* world_;
  std::optional<GridView> selected_;  // Absent if all cells are.
  std::optional<ArrayView> values_;
  const Grid* valid_ = nullptr;
  std::string file_;
  std::map<double, double> table_;
  std::shared_ptr<const Grid> letters_;  // Without a table, they have no cost.
  std::vector<Cell> markers_;            // In reading order.
  double marker_cost_ = HUGE_VAL;        // Of those that have none of their own: the least.
  bool borrows_doubles_ = true;
  // Of values that had to be read.
  Buffer<std::byte> own_values_;
  Grid own_valid_;
};

}  // namespace bitgrid
