#include "draw/blob_style.hpp"

#include "blobs/access.hpp"
#include "blobs/label/passes.hpp"

namespace bitgrid::draw {
namespace {

constexpr std::array blob_colours{purple, blue, orange, green, sky, vermilion, yellow};

// Blobs of values may touch, so the seven colours come in five shades.
Colour shaded_colour(std::size_t number) {
  constexpr std::array shares{0.0, 0.5, -0.45, 0.25, -0.22};
  const Colour colour = blob_colours[number % blob_colours.size()];
  const double share = shares[number / blob_colours.size() % shares.size()];
  return share < 0 ? mixed(colour, ink, -share) : mixed(colour, paper, share);
}

}  // namespace

BlobStyle::BlobStyle(const Blobs& blobs)
    : by_(BlobsAccess::options(blobs).by), unsigned_(detail::has_unsigned_values(blobs)) {
  if (by_ == By::selection) return;
  values_ = values_by_label(BlobsAccess::labelling(blobs));
  for (const ClassTotal& total : blobs.classes()) classes_.push_back(total.value);
  std::ranges::sort(classes_);
  if (const auto& stored = blobs.grid().internal.values) storage_ = stored->storage();
}

Colour BlobStyle::colour_of(std::int64_t label) const {
  if (by_ == By::selection) return blob_colours[label % blob_colours.size()];
  const std::int64_t value = values_[label];
  if (value >= 0 && value < std::ssize(storage_.palette)) {
    const auto [red, green_part, blue_part, alpha] = storage_.palette[value];
    return {red, green_part, blue_part};
  }
  if (const int bits = storage_.colour_bits; bits != 0) {
    const auto part = [&](int i) { return static_cast<std::uint8_t>(value >> (i * bits - 8)); };
    return {part(3), part(2), part(1)};
  }
  if (by_ == By::label) return shaded_colour(label);
  return shaded_colour(std::ranges::lower_bound(classes_, value) - classes_.begin());
}

std::string BlobStyle::name_of(std::int64_t label) const {
  if (by_ != By::label) return std::to_string(label);
  if (values_[label] < 0 && !unsigned_) return "";
  return std::to_string(static_cast<std::uint64_t>(values_[label]));
}

}  // namespace bitgrid::draw
