// Joins components across edges that wrap, once they have been found as if no edge did.
#include "blobs/label/labelling.hpp"
#include "blobs/label/layers.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/label/periodic_sets.hpp"

namespace bitgrid {
namespace {

// The members are final labels.
PeriodicSets sets_across_edges(const Labelling& labelling, const Work& work) {
  const Foreground& foreground = labelling.foreground();
  const Extent extent = extent_of(foreground.view);
  const std::vector<std::int64_t> values = values_by_label(labelling);
  PeriodicSets sets;
  sets.grow_to(labelling.count() + 1);
  const auto join = [&](const LabelledRun& a, const LabelledRun& b, Voxel turns) {
    if (values[a.label] == values[b.label]) sets.join(a.label, b.label, turns);
  };
  ContactFinder finder(extent, foreground.neighbourhood, ContactFinder::Wanted::across_edges);
  Layer layer;
  Turnstile turn;
  revisit(labelling, work.workers(std::ssize(labelling.bands())), work,
          [&](const Task& task, const LabelledBand& labelled) {
            task.in_order(turn, [&] {
              for (std::int64_t r = 0; r < labelled.band.rows; r += extent.layer_rows()) {
                layer.copy(labelled.runs, r, extent.layer_rows(),
                           [&](std::uint32_t piece) { return labelled.labels[piece]; });
                finder.add(layer, layer, join);
              }
            });
          });
  return sets;
}

}  // namespace

void Labelling::join_across_edges(const Work& work) {
  const Extent extent = extent_of(foreground_.view);
  assign_final_labels(work.part(0, 0));
  PeriodicSets sets = sets_across_edges(*this, work);
  BandRecord record;
  std::vector<Totals>& blobs = record.crossing_totals;
  blob_of_.assign(1, -1);
  for_each([&](Totals part) {
    const auto label = std::ssize(blob_of_);
    const std::int64_t root = sets.root(label);
    blob_of_.push_back(root == label ? std::ssize(blobs) : blob_of_[root]);
    if (root == label) {
      record.crossing.push_back({label, 0, static_cast<std::uint32_t>(blobs.size())});
      windings_.push_back(sets.winding(root));
      return blobs.push_back(part);
    }
    turn(part, sets.turns_of(label), extent);
    blobs[blob_of_.back()].add(part);
  });
  for (Totals& blob : blobs) turn_inside(blob, extent);
  record.kept_count = std::ssize(blobs);
  joined_.push_back(std::move(record));
  count_kept();
}

// Each connected part of a label is taken where it lies nearest to the parts before it.
void Labelling::centre_labels_across_edges(const Work& work) {
  if (bands_.empty()) return;
  const Extent extent = extent_of(foreground_.view);
  Foreground by_value = foreground_;
  by_value.by = By::value;
  const Labelling parts(by_value, {.totals = true}, work);
  std::vector<Totals> labels(count_);
  std::vector<Wrap> windings(count_);
  parts.for_each_in_record(0, [&](std::uint32_t place, Totals part) {
    const std::int64_t number = label_index_.find(part.value);
    expect_unchanged(number >= 0);
    Totals& label = labels[number];
    if (label.area > 0) turn_towards(part, label, extent, foreground_.neighbourhood.wrap());
    label.add(part);
    label.value = part.value;
    windings[number] = windings[number] | parts.winding(place);
  });
  for (Totals& label : labels) turn_inside(label, extent);
  bands_.front().crossing_totals = std::move(labels);
  for (const BandRecord::Crossing& label : bands_.front().crossing)
    windings_.push_back(windings[label.totals_index]);
}

void Labelling::number_joined() {
  const BandRecord& record = joined_.front();
  std::vector<std::int64_t> finals(record.crossing.size());
  std::int64_t label = 0;
  for_each_in_record(0, [&](std::uint32_t place, const Totals&) { finals[place] = ++label; });
  renumbered_.assign(blob_of_.size(), 0);
  for (std::size_t part = 1; part < blob_of_.size(); ++part)
    renumbered_[part] = finals[blob_of_[part]];
}

}  // namespace bitgrid
