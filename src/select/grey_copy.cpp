#include "select/grey_copy.hpp"

#include <cmath>

#include "bitgrid/detail/value_types.hpp"
#include "grid/bits.hpp"
#include "select/label_signs.hpp"

namespace bitgrid::io {
namespace {

// The greys as numbers of a type; or with none, as the mask of their nodata.
class GreyRaster : public Raster {
 public:
  GreyRaster(std::shared_ptr<const Greys> greys, std::optional<ValueType> type)
      : greys_(std::move(greys)), is_mask_(!type), row_(greys_->extent.cols) {
    layout = {.rows = greys_->extent.stacked_rows(),
              .cols = greys_->extent.cols,
              .type = type.value_or(ValueType::uint8)};
    if (greys_->extent.is_volume) layout.volume = greys_->extent;
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    const std::span greys(greys_->values.data() + row * layout.cols, layout.cols);
    if (layout.type == ValueType::float32)
      return reinterpret_cast<const std::uint8_t*>(greys.data());
    with_type(layout.type, [&]<class T>(T) {
      std::ranges::transform(greys, reinterpret_cast<T*>(row_.data()),
                             [is_mask = is_mask_](float grey) {
                               return std::isnan(grey) ? T{0} : (is_mask ? T{1} : rounded<T>(grey));
                             });
    });
    return reinterpret_cast<const std::uint8_t*>(row_.data());
  }

 private:
  std::shared_ptr<const Greys> greys_;
  bool is_mask_;
  std::vector<std::uint16_t> row_;
};

void unpack_greys(const CellValues& values, std::span<double> row) {
  const Layout& layout = values.layout();
  if (values.quantity() == Quantity::shade &&
      (layout.colours == Colours::rgb || values.has_shade_table())) {
    for (std::int64_t c = 0; c < layout.cols; ++c) row[c] = values.exact_shade(c);
    return;
  }
  values.unpack(row);
  if (layout.colours != Colours::min_is_white) return;
  for (double& grey : row) grey = layout.white - grey;
}

// NaN goes with any type.
ValueType narrowest_type_of(const Buffer<float>& greys) {
  float least = 0;
  float greatest = 0;
  for (const float grey : greys) {
    if (std::isnan(grey)) continue;
    if (std::abs(grey) > UINT16_MAX || static_cast<float>(static_cast<std::int32_t>(grey)) != grey)
      return ValueType::float32;
    least = std::min(least, grey);
    greatest = std::max(greatest, grey);
  }
  if (least == 0) return ValueType::uint16;
  return least >= INT16_MIN && greatest <= INT16_MAX ? ValueType::int16 : ValueType::float32;
}

}  // namespace

GreyCopy::GreyCopy(CellValues& values, CellSides sides, const Work& work)
    : layout_(values.layout()),
      greys_(std::make_shared<Greys>(
          Greys{layout_.extent(), sides,
                Buffer<float>(layout_.rows * layout_.cols, detail::Touch::wholly)})),
      declares_nodata_(values.declares_nodata()) {
  std::vector<double> row(layout_.cols);
  std::vector<Word> valid(words_for(layout_.cols), all_ones);
  LabelSigns signs;
  Pulse pulse(work, static_cast<double>(layout_.rows * std::ssize(valid)));
  for (std::int64_t r = 0; r < layout_.rows && layout_.cols > 0;
       ++r, pulse.step(std::ssize(valid))) {
    values.read(r);
    unpack_greys(values, row);
    if (values.has_nodata()) values.pack_valid(valid.data());
    if (signs.wants(r))
      signs.see(r, ArrayView::of(row.data(), 1, layout_.cols),
                values.has_nodata() ? valid : std::span<Word>());
    add_row(r, row, valid.data());
  }
  looks_like_labels_ = signs.look_like_labels() && !layout_.is_lossy;
  if (extremes_.empty()) type_ = narrowest_type_of(greys_->values);
  different_greys_ = count_different(greys_->values);
}

void GreyCopy::add_row(std::int64_t r, std::span<const double> row, const Word* valid) {
  constexpr double most_to_sum = 1e28;
  float* greys = &greys_->values[r * layout_.cols];
  for (std::int64_t c = 0; c < std::ssize(row); ++c) {
    if (test_bit(valid, c) && std::abs(row[c]) <= most_to_sum) [[likely]] {
      greys[c] = static_cast<float>(row[c]);
      continue;
    }
    greys[c] = NAN;
    has_nodata_ = has_nodata_ || !test_bit(valid, c);
    if (test_bit(valid, c)) extremes_.emplace_back(&greys[c], row[c] > 0 ? INFINITY : -INFINITY);
  }
}

Counts GreyCopy::sample(const Work& work) const {
  constexpr std::int64_t enough_cells = 1 << 20;
  const std::int64_t step = (greys_->extent.cells() / enough_cells) | 1;
  const std::int64_t count = divide_up(greys_->extent.cells(), step);
  const auto some = std::make_shared<Greys>(Greys{{1, 1, count}, {}, Buffer<float>(count)});
  for (std::int64_t i = 0; i < count; ++i) some->values[i] = greys_->values[i * step];
  GreyRaster raster(some, ValueType::float32);
  CellValues values(raster, Quantity::value, -1);
  return histogram_of(values, nullptr, work).counts;
}

std::shared_ptr<Raster> GreyCopy::to_raster() && {
  for (const auto& [grey, extreme] : extremes_) *grey = extreme;
  auto raster = std::make_shared<GreyRaster>(greys_, type_);
  raster->layout.format = layout_.format;
  if (layout_.colours != Colours::palette) raster->layout.white = layout_.white;
  if (layout_.colours == Colours::min_is_white) {
    raster->layout.colours = Colours::min_is_white;
    for (float& grey : greys_->values) grey = static_cast<float>(layout_.white - grey);
  }
  if (declares_nodata_ || has_nodata_)
    raster->mask = std::make_unique<GreyRaster>(greys_, std::nullopt);
  return raster;
}

}  // namespace bitgrid::io
