// The numbers behind a grid's cells, for jobs that need more than one bit of each.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bitgrid/grid.hpp"

namespace bitgrid::detail {

/// Which number a colour gives.
enum class Colour { code, luma };

/// What a file of the same numbers has to say of them.
struct Storage {
  std::optional<long double> nodata{};
  std::vector<std::array<std::uint8_t, 4>> palette{};
  /// If not 0, each code is red, green and blue, of this many bits each.
  int colour_bits = 0;
  bool min_is_white = false;
  bool one_bit = false;
  bool has_alpha = false;  ///< Beside its numbers, and not in a palette.
  bool is_scaled = false;
  /// Of a text: the cells that are empty, or characters that stand for their codes; null if none
  /// is.
  std::shared_ptr<const Grid> letters{};
};

class StoredValues {
 public:
  virtual ~StoredValues() = default;

  /// All of them, read at the first call. For a grid that streams: the row that it read last.
  virtual ArrayView array(Colour colour) = 0;
  /// Like array(), but a grid that streams need have read nothing, and gives no data.
  virtual ArrayView form(Colour colour) { return array(colour); }
  virtual Storage storage() { return {}; }
  /// For messages; empty for an array.
  [[nodiscard]] virtual std::string file() const { return ""; }
};

/// Those of an array that outlives this object.
class ArrayValues : public StoredValues {
 public:
  explicit ArrayValues(const ArrayView& array, std::optional<long double> nodata = {})
      : array_(array), nodata_(nodata) {}

  ArrayView array(Colour /*colour*/) override { return array_; }
  Storage storage() override { return {.nodata = nodata_}; }

 private:
  ArrayView array_;
  std::optional<long double> nodata_;
};

}  // namespace bitgrid::detail
