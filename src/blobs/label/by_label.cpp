// By label, a hash table of the values takes the place of seams and equivalences.
#include "blobs/label/labelling.hpp"

namespace bitgrid {

void Labelling::record_labels(const simd::BandRuns& runs, const BandSums& sums) {
  std::vector<Totals>& labels = bands_.front().crossing_totals;
  for (std::uint32_t piece = 0; piece < runs.pieces; ++piece) {
    // Reading the band has pushed the index out of the cache.
    label_index_.expect(runs.value[std::min(piece + 16, runs.pieces - 1)]);
    const std::int64_t number = label_index_.add(runs.value[piece]);
    if (number == std::ssize(labels)) labels.push_back({.value = runs.value[piece]});
    labels[number].add(sums.totals(runs, piece));
  }
}

void Labelling::sort_labels() {
  if (bands_.empty()) return;
  const std::span<const std::int64_t> values = label_index_.values();
  const bool is_unsigned = has_unsigned_values(foreground_.view);
  BandRecord& band = bands_.front();
  band.crossing.resize(band.kept_count = std::ssize(values));
  for (std::uint32_t i = 0; i < values.size(); ++i)
    band.crossing[i] = {order_key(values[i], is_unsigned), 0, i};
  std::ranges::sort(band.crossing, {}, &BandRecord::Crossing::label);
}

void Labelling::number_labels() {
  label_finals_.assign(label_index_.values().size(), 0);
  std::int64_t label = 0;
  for_each([&](const Totals& blob) { label_finals_[label_index_.find(blob.value)] = ++label; });
}

}  // namespace bitgrid
