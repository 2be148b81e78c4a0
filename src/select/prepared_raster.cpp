#include "select/prepared_raster.hpp"

#include <cmath>
#include <set>

#include "bitgrid/detail/value_types.hpp"
#include "grid/bits.hpp"
#include "morphology/background.hpp"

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

class Preparer {
 public:
  Preparer(const InputFile& file, Raster& raster, const Transform* world,
           const ReadOptions& options)
      : file_(file),
        layout_(raster.layout),
        options_(options),
        selection_(Selection::parse(options.select)),
        values_(raster, selects_values() ? Quantity::value : Quantity::shade,
                channel_of(file, layout_, options)),
        greys_(
            std::make_shared<Greys>(Greys{layout_.extent(), CellSides::of(world).in_cells(), {}})) {
  }

  RasterSelection select(const Work& work) {
    if (layout_.colours == Colours::palette && layout_.content == Content::classes)
      refuse_to_prepare(file_, options_, "its values are classes");
    const std::size_t shades = read_greys(work.part(0, 0.1));
    if (shades == 2) refuse_to_prepare(file_, options_, "it has only two values");
    std::string words;
    if (options_.smooth > 0 && shades > 2) {
      smooth(*greys_, options_.smooth, work.part(0.1, 0.2));
      words = fmt::format(", smoothed by {:g}", options_.smooth);
    }
    if (options_.background > 0 && shades > 2)
      words +=
          fmt::format(", {} ground evened out", even_out(work.part(0.2, 0.9)) ? "dark" : "light");
    const std::shared_ptr<Raster> prepared = finish();
    RasterSelection selected =
        select_in_raster(file_, *prepared, {.select = options_.select, .invert = options_.invert},
                         true, work.part(0.9, 1));
    selected.words += words;
    selected.blind_to_labels = false;
    selected.own_raster = prepared;
    return selected;
  }

 private:
  [[nodiscard]] bool selects_values() const {
    return selection_.kind == Selection::Kind::values ||
           selection_.kind == Selection::Kind::nonzero;
  }

  // Returns how many different numbers there are, up to 3.
  std::size_t read_greys(const Work& work) {
    constexpr double most_to_sum = 1e28;
    greys_->values = Buffer<float>(layout_.rows * layout_.cols, detail::Touch::wholly);
    std::vector<double> row(layout_.cols);
    std::vector<Word> valid(words_for(layout_.cols), all_ones);
    const bool is_its_shade = layout_.colours != Colours::min_is_white &&
                              (selects_values() || !values_.has_shade_table());
    std::set<float> seen;
    Pulse pulse(work, static_cast<double>(layout_.rows * std::ssize(valid)));
    for (std::int64_t r = 0; r < layout_.rows; ++r, pulse.step(std::ssize(valid))) {
      values_.read(r);
      values_.unpack(row);
      if (values_.has_nodata()) values_.pack_valid(valid.data());
      for (std::int64_t c = 0; c < layout_.cols; ++c) {
        float& grey = greys_->values[r * layout_.cols + c] = NAN;
        if (!test_bit(valid.data(), c)) continue;
        if (std::abs(row[c]) > most_to_sum) {
          extremes_.emplace_back(&grey, std::copysign(INFINITY, row[c]));
          continue;
        }
        grey = static_cast<float>(is_its_shade ? row[c] : values_.shade_of(row[c]));
        if (seen.size() < 3) seen.insert(grey);
      }
    }
    return seen.size();
  }

  // Returns whether the ground is dark.
  bool even_out(const Work& work) {
    const double radius = std::max(options_.background, 1.0);
    const Backdrop ground = take_off_ground(*greys_, radius, work.part(0, 0.7));
    if (!selects_values() && !selection_.threshold) {
      GreyRaster contrasts(greys_, ValueType::float32);
      CellValues values(contrasts, Quantity::value, -1);
      const Number threshold =
          otsu_threshold(histogram_of(values, nullptr, work.part(0.7, 0.8)).counts);
      even_out_objects(*greys_, static_cast<double>(threshold), radius, work.part(0.8, 1));
    }
    if (ground.is_dark) return true;
    for (float& grey : greys_->values) grey = static_cast<float>(ground.level - grey);
    return false;
  }

  // Small whole numbers stay so, which gives exact counts and a threshold in the file's own terms.
  std::shared_ptr<Raster> finish() {
    if (layout_.colours == Colours::min_is_white) {
      for (float& grey : greys_->values) grey = static_cast<float>(layout_.white - grey);
    }
    for (const auto& [grey, extreme] : extremes_) *grey = extreme;
    const ValueType type = size_of(layout_.type) <= 2 ? layout_.type : ValueType::float32;
    const auto raster = std::make_shared<GreyRaster>(greys_, type);
    raster->layout.format = layout_.format;
    if (layout_.colours != Colours::palette) raster->layout.white = layout_.white;
    if (layout_.colours == Colours::min_is_white) raster->layout.colours = Colours::min_is_white;
    if (values_.declares_nodata())
      raster->mask = std::make_unique<GreyRaster>(greys_, std::nullopt);
    return raster;
  }

  const InputFile& file_;
  const Layout& layout_;
  const ReadOptions& options_;
  Selection selection_;
  CellValues values_;
  std::shared_ptr<Greys> greys_;
  std::vector<std::pair<float*, float>> extremes_;  // The filters take them for nodata.
};

Option first_option(const ReadOptions& options) {
  return {options.smooth != 0 ? "smooth" : "background"};
}

}  // namespace

void check_preparation(const ReadOptions& options) {
  for (const auto& [name, size] :
       {std::pair("smooth", options.smooth), std::pair("background", options.background)}) {
    if (size >= 0 && std::isfinite(size)) continue;
    throw InvalidArgument(
        {Option{name}, fmt::format(" cannot be {}; give a size in cells, or 0 for none", size)});
  }
  if (!prepares(options)) return;
  if (options.by != By::selection) {
    throw InvalidArgument({first_option(options),
                           " would mix labels or classes, so it cannot go with ", Option{"by"}});
  }
  const Selection::Kind kind = Selection::parse(options.select).kind;
  if (kind == Selection::Kind::colour || kind == Selection::Kind::characters) {
    throw InvalidArgument({first_option(options), " prepares a picture for a threshold, so give ",
                           Option{"select"}, " as light, dark or values"});
  }
}

void refuse_to_prepare(const InputFile& file, const ReadOptions& options, std::string_view cause) {
  file.refuse(
      {first_option(options),
       fmt::format(" prepares a grey picture for its threshold, but {}; leave the option out",
                   cause)});
}

RasterSelection select_in_prepared(const InputFile& file, Raster& raster, const Transform* world,
                                   const ReadOptions& options, const Work& work) {
  return Preparer(file, raster, world, options).select(work);
}

}  // namespace bitgrid::io
