// The lower envelope of parabolas, as in Felzenszwalb and Huttenlocher's distance transform.
#pragma once

#include <limits>
#include <vector>

namespace bitgrid {

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// Each is its height plus the square of the distance from its place, along one axis. All are added
/// first, and then asked for; both in ascending order of place.
class Parabolas {
 public:
  explicit Parabolas(double cell_size) : cell_size_(cell_size) {}

  void clear() {
    lowest_.clear();
    current_ = 0;
  }

  void add(double place, double height) {
    if (height == endless) return;
    double from = -endless;
    for (; !lowest_.empty(); lowest_.pop_back(), from = -endless) {
      const Parabola& last = lowest_.back();
      const double slope = cell_size_ * cell_size_ * (place - last.place);
      from = ((height - last.height) / slope + place + last.place) / 2;
      if (from > last.from) break;
    }
    lowest_.push_back({place, height, from});
  }

  double lowest_at(double place) {
    if (lowest_.empty()) return endless;
    while (current_ + 1 < lowest_.size() && lowest_[current_ + 1].from < place) ++current_;
    const double apart = (place - lowest_[current_].place) * cell_size_;
    return lowest_[current_].height + apart * apart;
  }

 private:
  struct Parabola {
    double place, height, from;  // It is the lowest from there on.
  };

  double cell_size_;
  std::vector<Parabola> lowest_;
  std::size_t current_ = 0;
};

}  // namespace bitgrid
