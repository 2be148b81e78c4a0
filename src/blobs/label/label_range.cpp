#include "blobs/label/label_range.hpp"

#include <fmt/format.h>

#include <limits>

#include "bitgrid/detail/value_types.hpp"
#include "bitgrid/error.hpp"
#include "blobs/label/value_runs.hpp"

namespace bitgrid {
namespace {

std::pair<Wide, Wide> ends_of(ValueType type) {
  return with_type(type, []<class T>(T) {
    using Limits = std::numeric_limits<std::conditional_t<std::is_integral_v<T>, T, bool>>;
    return std::pair<Wide, Wide>(Limits::min(), Limits::max());
  });
}

}  // namespace

LabelRange::LabelRange(const Labelling& labelling)
    : LabelRange(labelling.foreground().by, labelling.count()) {
  if (!by_label_) return;
  const bool is_unsigned = has_unsigned_values(labelling.foreground().view);
  labelling.for_each([&](const Totals& blob) { add(blob, is_unsigned); });
}

void LabelRange::add(const Totals& blob, bool is_unsigned) {
  if (!by_label_) return;
  low_ = std::min(low_, as_number(blob.value, is_unsigned));
  high_ = std::max(high_, as_number(blob.value, is_unsigned));
}

bool LabelRange::fits(ValueType type) const {
  return ends_of(type).first <= low_ && high_ <= ends_of(type).second;
}

void LabelRange::check_room(ValueType type) const {
  if (fits(type)) return;
  const char* wider = fits(ValueType::int64) ? "int64" : "uint64";
  throw Overflow(fmt::format("{}, but {}int{} labels {}; use a wider type, such as {}", in_words(),
                             ends_of(type).first < 0 ? "" : "u", 8 * size_of(type), limit_of(type),
                             wider));
}

std::string LabelRange::in_words() const {
  if (!by_label_) return fmt::format("there are {} blobs", high_);
  return low_ < 0 ? fmt::format("the labels go from {} to {}", low_, high_)
                  : fmt::format("the labels go up to {}", high_);
}

std::string LabelRange::limit_of(ValueType type) const {
  const auto [least, most] = ends_of(type);
  return high_ > most ? fmt::format("stop at {}", most) : fmt::format("start at {}", least);
}

}  // namespace bitgrid
