#pragma once

#include <string>

#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// The lowest and the highest label of the kept blobs, and the 0 between blobs.
class LabelRange {
 public:
  explicit LabelRange(const Labelling& labelling);

  /// By label, each blob must then be added.
  LabelRange(By by, std::int64_t count)
      : by_label_(by == By::label), high_(by_label_ ? 0 : count) {}
  void add(const Totals& blob, bool is_unsigned);

  [[nodiscard]] bool fits(ValueType type) const;
  /// Throws Overflow unless it fits.
  void check_room(ValueType type) const;

  /// Such as "there are 300 blobs".
  [[nodiscard]] std::string in_words() const;
  /// The end of a type that it passes, such as "stop at 255".
  [[nodiscard]] std::string limit_of(ValueType type) const;

 private:
  bool by_label_;
  Wide low_ = 0, high_ = 0;
};

}  // namespace bitgrid
