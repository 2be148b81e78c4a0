// The syntax of --select.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "bitgrid/detail/text.hpp"

namespace bitgrid::io {

struct Interval {
  Number low = -std::numeric_limits<Number>::infinity();
  Number high = std::numeric_limits<Number>::infinity();
  bool above_low = false;  ///< The end itself is out.
  bool below_high = false;

  template <class T>
  [[nodiscard]] bool holds(T value) const {
    const auto from = static_cast<T>(low);
    const auto to = static_cast<T>(high);
    return (above_low ? value > from : value >= from) && (below_high ? value < to : value <= to);
  }
};

struct Selection {
  enum class Kind { unsaid, light, dark, open, filled, nonzero, all, values, colour, characters };

  Kind kind = Kind::unsaid;
  std::vector<Interval> intervals{};
  std::array<std::uint8_t, 3> colour{};
  std::string characters{};
  std::string words{};
  /// Of light:N or dark:N, the last shade that is dark.
  std::optional<Number> threshold{};

  /// Throws InvalidArgument.
  static Selection parse(std::string_view spec);
};

}  // namespace bitgrid::io
