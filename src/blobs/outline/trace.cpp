#include "blobs/outline/trace.hpp"

#include "blobs/access.hpp"
#include "blobs/label/filtered_labelling.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/label/value_runs.hpp"
#include "blobs/measure/table.hpp"
#include "blobs/outline/strand_joiner.hpp"

namespace bitgrid {
namespace {

// It is only reserved, and so that a small grid never needs a file, a cell gets room for a ring and
// its steps. Who has the grid in memory can spare more of it.
std::int64_t memory_for_rings(const GridView& grid) {
  const std::int64_t most = BandReader(grid).streams() ? 1 << 24 : 1 << 28;
  return std::min(most, 2 * std::int64_t{sizeof(Ring)} * std::min(most, grid.rows() * grid.cols()));
}

class Tracer {
 public:
  Tracer(const GridView& grid, int workers)
      : rows_(grid.rows()),
        bands_(workers),
        rings_(memory_for_rings(grid)),
        parts_(band_count(grid)) {}

  // The band has its links. Its labels name its blobs in any way, with 0 for those to leave out.
  void add_band(const Task& task, LabelledBand& labelled) {
    BandTracer& band = bands_[task.worker];
    swap_in_parts(labelled);
    band.trace(labelled);
    task.in_order(turn_, [&] {
      const std::span<const std::int64_t> names = parts_.add_band(labelled.runs);
      for (Ring& ring : band.rings) ring.part = names[ring.part];
      for (std::vector<Strand>* strands : {&band.from_above, &band.from_below}) {
        for (Strand& strand : *strands) strand.part = names[strand.part];
      }
      for (const std::uint32_t part : band.perhaps_pinched) {
        if (names[part] >= 0) parts_.may_be_pinched(names[part]);
      }
      rings_.add(band.rings, band.ring_steps);
      joiner_.add_band(band, labelled.band.first_row);
    });
  }

  template <class FinalOf>
  Rings finish(std::int64_t blobs, FinalOf&& final_of) {
    joiner_.add_band({}, rows_);
    rings_.sort(blobs, [&](Ring& ring) {
      ring.blob = final_of(ring.blob);
      ring.part = parts_.first_name(ring.part);
    });
    return std::move(rings_);
  }

 private:
  std::int64_t rows_;
  std::vector<BandTracer> bands_;
  Rings rings_;
  PartNames parts_;
  StrandJoiner joiner_{rings_, parts_};
  Turnstile turn_;
};

}  // namespace

Rings trace_rings(const Blobs& blobs, const Work& work) {
  const Labelling& labelling = BlobsAccess::labelling(blobs);
  const int workers = work.workers(std::ssize(labelling.bands()));
  Tracer tracer(blobs.grid(), workers);
  revisit(
      labelling, workers, work,
      [&](const Task& task, LabelledBand& labelled) { tracer.add_band(task, labelled); },
      simd::Detail::links);
  return tracer.finish(labelling.count(), std::identity());
}

// Final labels are not known yet, so a blob goes by its band and its piece there.
std::pair<Rings, BlobTable> find_and_trace(const GridView& grid, const BlobOptions& options) {
  const Work work = Work::of(options);
  constexpr std::int64_t names_in_a_band = std::int64_t{1} << 32;
  const auto first_name_in = [](std::int64_t band) { return (band + 1) * names_in_a_band; };
  Tracer tracer(grid, work.workers(band_count(grid)));
  FilteredLabelling labelling(grid, options, Purpose::measure, LaterPass::certain, work,
                              [&](const Task& task, LabelledBand& labelled) {
                                labelled.labels.resize(labelled.runs.pieces);
                                std::iota(labelled.labels.begin(), labelled.labels.end(),
                                          first_name_in(task.index));
                                tracer.add_band(task, labelled);
                              });
  labelling->assign_final_labels(work.part(1, 1));
  std::vector<std::vector<std::int64_t>> labels(labelling->bands().size());
  for (std::size_t band = 0; band < labels.size(); ++band)
    labelling->stored_labels(band, labels[band]);
  const auto label_of = [&](std::int64_t name) {
    const std::int64_t band = name / names_in_a_band - 1;
    return labels[band][name - first_name_in(band)];
  };
  return {tracer.finish(labelling->count(), label_of), basic_table(*labelling, work.part(1, 1))};
}

}  // namespace bitgrid
