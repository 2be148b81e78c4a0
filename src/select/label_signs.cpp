#include "select/label_signs.hpp"

#include <cmath>

#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

constexpr std::size_t few_values = 8;
constexpr std::size_t few_classes = 32;

}  // namespace

template <class T>
void LabelSigns::count_runs(const ArrayView& values) {
  const char* numbers = address_of(values, 0, 0);
  std::array<double, 2> before{NAN, NAN};
  for (std::size_t run = 0; run < row_.size(); ++run) {
    const auto value = static_cast<double>(load<T>(numbers + row_.start(run) * sizeof(T)));
    if (value != before[1] && some_values_.size() <= few_classes) some_values_.insert(value);
    if constexpr (std::is_floating_point_v<T>) fractions_ |= value != std::trunc(value);
    single_cells_ += row_.stop(run) - row_.start(run) == 1 ? 1 : 0;
    if (run > 0)
      ++(value == 0 || before[0] == 0 || std::abs(value - before[0]) > 2 ? jumps_ : steps_);
    before = {value, before[0]};
  }
}

void LabelSigns::see(std::int64_t row, const ArrayView& values, std::span<const Word> valid) {
  constexpr std::int64_t runs_to_skip_a_row = 128;
  simd::label_values(values, valid.empty() ? nullptr : valid.data(), {}, row_);
  with_type(values.type, [&]<class T>(T) { count_runs<T>(values); });
  next_row_ = row + 1 + (jumps_ + steps_) / runs_to_skip_a_row;
}

bool LabelSigns::look_like_labels() const {
  const std::size_t values = some_values_.size();
  const std::int64_t changes = jumps_ + steps_;
  const double most_single = values <= few_classes ? 0.45 : 0.25;
  const bool flat = static_cast<double>(single_cells_) < most_single * static_cast<double>(changes);
  const bool sharp = values <= few_values || 2 * jumps_ > steps_;
  return values > 2 && !fractions_ && flat && sharp;
}

bool LabelSigns::look_like_a_photograph() const {
  // Labels of one cell each have a jump to 0 on both sides, and so half as many.
  return some_values_.size() > few_classes && 5 * single_cells_ > 3 * (jumps_ + steps_);
}

}  // namespace bitgrid::io
