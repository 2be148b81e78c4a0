#include "blobs/outline/trace.hpp"

#include "blobs/access.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/label/value_runs.hpp"
#include "blobs/outline/strand_joiner.hpp"

namespace bitgrid {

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
    LabelledBand blobs, parts;
    BandTracer tracer;
  };
  std::vector<Worker> workers(work.workers(std::ssize(labelling.bands())));
  RunReader reader(labelling.foreground(), false);
  Replay replay(labelling);
  Rings rings;
  StrandJoiner joiner(rings);
  Turnstile turn;
  const auto trace_band = [&](const Task& task) {
    Worker& worker = workers[task.worker];
    Band& band = worker.blobs.band;
    reader.read(task, worker.blobs);
    replay.label(task, worker.blobs);
    if (part_replay) {
      find_pieces(of_parts.view, band, of_parts.by, of_parts.neighbourhood, worker.parts);
      expect_unchanged(worker.parts.runs.size() == worker.blobs.runs.size());
      part_replay->label(task, worker.parts);
    }
    worker.tracer.trace(worker.blobs, part_replay ? worker.parts : worker.blobs);
    task.in_order(turn, [&] {
      rings.add(worker.tracer.rings, worker.tracer.ring_steps);
      joiner.add_band(worker.tracer, band.first_row);
    });
  };
  run_tasks(std::ssize(labelling.bands()), static_cast<int>(workers.size()), work.part(0.3, 1),
            trace_band);
  joiner.add_band({}, of_parts.view.rows());
  rings.sort();
  expect_unchanged(static_cast<std::int64_t>(rings.blobs()) == labelling.count());
  return rings;
}

}  // namespace bitgrid
