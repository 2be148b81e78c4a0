#include "draw/blob_style.hpp"

#include <cmath>
#include <numbers>
#include <set>

#include "blobs/access.hpp"
#include "blobs/label/passes.hpp"

namespace bitgrid::draw {
namespace {

constexpr std::array blob_colours{purple, blue, orange, green, sky, vermilion, yellow};

// The seven colours, and then ever more shades of them.
Colour shaded_colour(std::size_t number) {
  constexpr std::array shares{0.0, 0.5, -0.45, 0.25, -0.22};
  const Colour colour = blob_colours[number % blob_colours.size()];
  const std::size_t shade = number / blob_colours.size();
  const double share = shade < shares.size()
                           ? shares[shade]
                           : std::fmod(static_cast<double>(shade) * std::numbers::phi, 1) - 0.5;
  return share < 0 ? mixed(colour, ink, -share) : mixed(colour, paper, share);
}

// Each pair of labels whose tiles are near each other, with the higher first; ascending.
std::vector<std::pair<std::int64_t, std::int64_t>> neighbours_in(
    const Canvas& canvas, std::span<const std::int64_t> labels) {
  constexpr std::int64_t reach = 2;  // Across a gap of one tile, blobs still seem to touch.
  std::vector<std::pair<std::int64_t, std::int64_t>> pairs;
  for (std::int64_t r = 0; r < canvas.rows; ++r) {
    const std::size_t of_rows_before = pairs.size();
    for (std::int64_t c = 0; c < canvas.cols; ++c) {
      const std::int64_t own = labels[r * canvas.cols + c];
      for (std::int64_t y = std::max<std::int64_t>(r - reach, 0); own > 0 && y <= r; ++y) {
        const std::int64_t stop = y == r ? c : std::min(c + reach + 1, canvas.cols);
        for (std::int64_t x = std::max<std::int64_t>(c - reach, 0); x < stop; ++x) {
          const std::int64_t other = labels[y * canvas.cols + x];
          if (other > 0 && other != own)
            pairs.emplace_back(std::max(own, other), std::min(own, other));
        }
      }
    }
    const auto of_row = pairs.begin() + static_cast<std::ptrdiff_t>(of_rows_before);
    std::sort(of_row, pairs.end());
    pairs.erase(std::unique(of_row, pairs.end()), pairs.end());
  }
  std::ranges::sort(pairs);
  return pairs;
}

}  // namespace

BlobStyle::BlobStyle(const Blobs& blobs, const Canvas& canvas, std::span<const std::int64_t> labels)
    : by_(BlobsAccess::options(blobs).by), unsigned_(detail::has_unsigned_values(blobs)) {
  if (by_ != By::value) keep_neighbours_apart(canvas, labels);
  if (by_ == By::selection) return;
  values_ = values_by_label(BlobsAccess::labelling(blobs));
  for (const ClassTotal& total : blobs.classes()) classes_.push_back(total.value);
  std::ranges::sort(classes_);
  if (const auto& stored = blobs.grid().internal.values) storage_ = stored->storage();
}

std::size_t BlobStyle::colour_number(std::int64_t label) const {
  const auto changed = changed_colours_.find(label);
  return changed == changed_colours_.end() ? label % blob_colours.size() : changed->second;
}

// A blob whose usual colour a neighbour of a lower label has takes the first that none of them has.
void BlobStyle::keep_neighbours_apart(const Canvas& canvas, std::span<const std::int64_t> labels) {
  const auto pairs = neighbours_in(canvas, labels);
  for (auto pair = pairs.begin(); pair != pairs.end();) {
    const std::int64_t label = pair->first;
    std::set<std::size_t> taken;
    for (; pair != pairs.end() && pair->first == label; ++pair)
      taken.insert(colour_number(pair->second));
    if (!taken.contains(colour_number(label))) continue;
    std::size_t& number = changed_colours_[label];
    while (taken.contains(number)) ++number;
  }
}

Colour BlobStyle::colour_of(std::int64_t label) const {
  if (by_ == By::selection) return shaded_colour(colour_number(label));
  const std::int64_t value = values_[label];
  if (value >= 0 && value < std::ssize(storage_.palette)) {
    const auto [red, green_part, blue_part, alpha] = storage_.palette[value];
    return {red, green_part, blue_part};
  }
  if (const int bits = storage_.colour_bits; bits != 0) {
    const auto part = [&](int i) { return static_cast<std::uint8_t>(value >> (i * bits - 8)); };
    return {part(3), part(2), part(1)};
  }
  if (by_ == By::label) return shaded_colour(colour_number(label));
  return shaded_colour(std::ranges::lower_bound(classes_, value) - classes_.begin());
}

std::string BlobStyle::name_of(std::int64_t label) const {
  if (by_ != By::label) return std::to_string(label);
  if (values_[label] < 0 && !unsigned_) return "";
  return std::to_string(static_cast<std::uint64_t>(values_[label]));
}

}  // namespace bitgrid::draw
