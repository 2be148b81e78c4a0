#include "blobs/outline/trace.hpp"

#include "blobs/access.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/label/value_runs.hpp"
#include "blobs/outline/strand_joiner.hpp"

namespace bitgrid {
namespace {

// A cell adds at most two steps. Who has the grid in memory can spare more of it.
std::int64_t memory_for_rings(const GridView& grid) {
  const std::int64_t most = BandReader(grid).streams() ? 1 << 25 : 1 << 28;
  return std::min(most, 2 * std::int64_t{sizeof(Step)} * std::min(most, grid.rows() * grid.cols()));
}

}  // namespace

Rings trace_rings(const Blobs& blobs, const Work& work) {
  const Labelling& labelling = BlobsAccess::labelling(blobs);
  Foreground of_parts = labelling.foreground();
  std::optional<Labelling> parts;
  std::optional<Replay> part_replay;
  if (of_parts.by == By::label || of_parts.neighbourhood.has_corners()) {
    of_parts.neighbourhood = Connectivity::four;
    if (of_parts.by == By::label) of_parts.by = By::value;
    parts.emplace(of_parts, Keep{.later_pass = LaterPass::certain}, work.part(0, 0.3));
    parts->assign_final_labels(work.part(0.3, 0.3));
    part_replay.emplace(*parts);
  }

  struct Worker {
    LabelledBand labelled;
    std::vector<std::int64_t> blobs;
    BandTracer tracer;
  };
  std::vector<Worker> workers(work.workers(std::ssize(labelling.bands())));
  RunReader reader(labelling.foreground(), false, simd::Detail::links);
  Replay replay(labelling);
  Rings rings(memory_for_rings(of_parts.view));
  StrandJoiner joiner(rings);
  Turnstile turn;
  const auto trace_band = [&](const Task& task) {
    Worker& worker = workers[task.worker];
    LabelledBand& labelled = worker.labelled;
    reader.read(task, labelled);
    replay.label(task, labelled);
    worker.blobs = labelled.labels;
    swap_in_parts(labelled);
    if (part_replay) part_replay->label(task, labelled);
    worker.tracer.trace(labelled, worker.blobs);
    task.in_order(turn, [&] {
      rings.add(worker.tracer.rings, worker.tracer.ring_steps);
      joiner.add_band(worker.tracer, labelled.band.first_row);
    });
  };
  run_tasks(std::ssize(labelling.bands()), static_cast<int>(workers.size()), work.part(0.3, 1),
            trace_band);
  joiner.add_band({}, of_parts.view.rows());
  rings.sort(labelling.count());
  return rings;
}

}  // namespace bitgrid
