#include "blobs/label/labelling.hpp"

#include "blobs/label/passes.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace {

// Copies the entries of the inner pieces.
template <class T>
std::span<T> keep_inner(const T* entries, std::uint32_t pieces,
                        std::span<const SeamPiece> seam_pieces, Arena& arena) {
  const std::span<T> kept = arena.take<T>(pieces - seam_pieces.size());
  T* out = kept.data();
  const auto copy = [&](std::uint32_t begin, std::uint32_t end) {
    out = std::copy(entries + begin, entries + end, out);
  };
  for_each_inner_range(seam_pieces, pieces, copy, [](const SeamPiece&) {});
  return kept;
}

std::size_t bytes_of(const simd::StripLog& log) {
  return log.strips.size_bytes() + log.joined.size_bytes() + log.joined_pieces.size_bytes();
}

simd::StripLog keep_log(simd::StripLog log, Arena& arena) {
  log.strips = arena.keep(log.strips.data(), log.strips.size());
  log.joined = arena.keep(log.joined.data(), log.joined.size());
  log.joined_pieces = arena.keep(log.joined_pieces.data(), log.joined_pieces.size());
  return log;
}

simd::Detail detail_for(const Keep& keep) {
  if (keep.visit) return simd::Detail::links;
  if (keep.totals) return simd::Detail::runs;
  return keep.pieces ? simd::Detail::log : simd::Detail::seams;
}

std::int64_t count_valid(const Band& band, const GridView& view) {
  return band.valid == nullptr ? band.rows * view.cols()
                               : simd::popcount(band.valid, band.rows * words_for(view.cols()));
}

}  // namespace

struct alignas(64) Labelling::Worker {
  LabelledBand labelled;
  std::vector<SeamPiece> seam_pieces;
  Scratch<simd::PieceSums> sums;
  Scratch<simd::VolumeSums> volume_sums;
  std::vector<double> weights;

  BandSums sum(const Keep& keep, const Extent& extent) {
    const simd::BandRuns& runs = labelled.runs;
    BandSums found{.first_layer = labelled.band.first_row / extent.layer_rows()};
    if (keep.totals && extent.is_volume) {
      simd::sum_planes(runs, extent.rows, volume_sums.reserve(runs.pieces + 1));
      found.volume_sums = volume_sums.data();
    } else if (keep.totals) {
      simd::sum_pieces(runs, sums.reserve(runs.pieces + 1));
      found.sums = sums.data();
    }
    if (keep.weigh) {
      weights.assign(runs.pieces, 0);
      keep.weigh(labelled, weights.data());
      found.weights = weights.data();
    }
    return found;
  }
};

Labelling::Labelling(const Foreground& foreground, const Keep& keep, const Work& work)
    : foreground_(foreground),
      layers_(band_height(foreground.view) / extent_of(foreground.view).layer_rows()),
      bands_(band_count(foreground.view)),
      arenas_(work.workers(std::ssize(bands_))) {
  if (!foreground.neighbourhood.wraps()) {
    find_components(keep, work);
  } else if (foreground.by == By::label) {
    find_components(keep, work.part(0, 0.3));
    if (keep.totals) centre_labels_across_edges(work.part(0.3, 1));
  } else {
    Keep more = keep;
    more.totals = true;
    more.later_pass = LaterPass::certain;
    find_components(more, work.part(0, 0.5));
    join_across_edges(work.part(0.5, 1));
  }
}

void Labelling::find_components(const Keep& keep, const Work& work) {
  const Extent extent = extent_of(foreground_.view);
  has_equivalences_ = keep.later_pass != LaterPass::none;
  RunReader reader(foreground_, keep.weigh != nullptr || keep.valid_cells, detail_for(keep));
  SeamMerger merger(foreground_.neighbourhood, extent.layer_rows(), std::ssize(bands_));
  Turnstile turn;
  std::vector<Worker> workers(arenas_.size());
  run_tasks(std::ssize(bands_), static_cast<int>(workers.size()), work, [&](const Task& task) {
    Worker& worker = workers[task.worker];
    LabelledBand& labelled = worker.labelled;
    reader.read(task, labelled);
    const BandSums sums = worker.sum(keep, extent);
    const std::int64_t valid = keep.valid_cells ? count_valid(labelled.band, foreground_.view) : 0;
    task.in_order(turn, [&] {
      valid_cells_ += valid;
      if (foreground_.by == By::label) return record_labels(labelled.runs, sums);
      merger.add_band(labelled.runs, sums, worker.seam_pieces);
      bands_[task.index].inner = labelled.runs.pieces - worker.seam_pieces.size();
      record(merger, task.index, keep);
    });
    store(worker, task.index, keep, reader.lends_cells(), arenas_[task.worker]);
    if (keep.visit) keep.visit(task, labelled);
  });
  foreground_.by == By::label ? sort_labels() : sort_crossing();
  count_kept();
}

void Labelling::record(const SeamMerger& merger, std::size_t index, const Keep& keep) {
  bands_[index].provisional_end = merger.labels();
  bands_[index].kept_count = bands_[index].inner;
  count_ += bands_[index].inner + std::ssize(merger.finished());
  for (const auto& [start, totals] : merger.finished()) {
    BandRecord& band = bands_[start.band];
    ++band.kept_count;
    if (!keep.totals && keep.later_pass == LaterPass::none) continue;
    band.crossing.push_back(
        {start.label, start.inner_before, static_cast<std::uint32_t>(band.crossing.size())});
    if (keep.totals) band.crossing_totals.push_back(totals);
  }
  if (has_equivalences_) record_equivalences(merger, keep.later_pass);
}

void Labelling::record_equivalences(const SeamMerger& merger, LaterPass later_pass) {
  for (const auto [higher, lower] : merger.equivalences()) equivalences_.merge(higher, lower);
  equivalences_.extend_to(merger.labels());
  // Ordinary grids stay below this, and so never pay for a search among ranges.
  const std::size_t few = (1 << 18) + 2 * count_;
  if (equivalences_.entries() <= std::max(few, 2 * compacted_entries_)) return;
  equivalences_.compact();
  compacted_entries_ = equivalences_.entries();
  if (later_pass == LaterPass::certain || compacted_entries_ <= few) return;
  equivalences_ = {};
  has_equivalences_ = false;
}

void Labelling::store(Worker& worker, std::size_t index, const Keep& keep, bool lends_cells,
                      Arena& arena) {
  const LabelledBand& labelled = worker.labelled;
  const std::vector<SeamPiece>& seam_pieces = worker.seam_pieces;
  const simd::BandRuns& runs = labelled.runs;
  const bool inner_totals = keep.totals && foreground_.by != By::label;
  const std::uint32_t pieces = runs.pieces;
  const std::size_t words = labelled.band.rows * words_for(foreground_.view.cols());
  const bool of_volume = foreground_.view.internal.volume.has_value();
  const std::size_t piece_bytes = (of_volume ? sizeof(simd::VolumeSums) : sizeof(simd::PieceSums)) +
                                  (runs.of_values ? sizeof(std::int64_t) : 0);
  std::size_t bytes = inner_totals ? (pieces - seam_pieces.size()) * piece_bytes : 0;
  if (keep.pieces) {
    const std::size_t bit_planes = (lends_cells ? 0 : 1) + (runs.of_values ? 1 : 0);
    bytes += runs.log ? bytes_of(*runs.log) : sizeof(std::uint32_t) * runs.size();
    bytes += sizeof(SeamPiece) * seam_pieces.size() + sizeof(Word) * words * bit_planes;
  }
  arena.expect((bytes + bytes / 8) * (bands_.size() - index) / arenas_.size());
  BandRecord& band = bands_[index];
  if (inner_totals && of_volume)
    band.inner_volume_sums = keep_inner(worker.volume_sums.data(), pieces, seam_pieces, arena);
  if (inner_totals && !of_volume)
    band.inner_sums = keep_inner(worker.sums.data(), pieces, seam_pieces, arena);
  if (inner_totals && runs.of_values)
    band.inner_values = keep_inner(runs.value.data(), pieces, seam_pieces, arena);
  if (inner_totals && keep.weigh)
    band.inner_weights = keep_inner(worker.weights.data(), pieces, seam_pieces, arena);
  if (keep.pieces) {
    band.cells = lends_cells ? labelled.band.cells : arena.keep(labelled.band.cells, words).data();
    if (runs.log) band.log = keep_log(*runs.log, arena);
    if (!runs.log) band.run_pieces = arena.keep(runs.piece.data(), runs.size());
    if (runs.of_values) band.starts = arena.keep(runs.starts.data(), words).data();
  }
  if (keep.pieces || keep.visit) {
    band.seam_pieces = arena.keep(seam_pieces.data(), seam_pieces.size());
    if (foreground_.by == By::label) band.piece_values = arena.keep(runs.value.data(), pieces);
  }
}

// They were recorded as they finished. A band's labels are consecutive, so each has its own slot.
void Labelling::sort_crossing() {
  std::vector<BandRecord::Crossing> slots;
  ProvisionalLabel begin = 0;
  for (BandRecord& band : bands_) {
    if (band.crossing.size() > 1) {
      slots.assign(band.provisional_end - begin, {.label = -1});
      for (const BandRecord::Crossing& component : band.crossing)
        slots[component.label - begin] = component;
      std::ranges::copy_if(slots, band.crossing.begin(),
                           [](const auto& slot) { return slot.label >= 0; });
    }
    begin = band.provisional_end;
  }
}

void Labelling::count_kept() {
  count_ = 0;
  for (BandRecord& band : own_records()) {
    band.labels_before = count_;
    count_ += band.kept_count;
  }
}

void Labelling::assign_final_labels(const Work& work) {
  if (!joined_.empty()) return number_joined();
  if (foreground_.by == By::label) return number_labels();
  if (!has_equivalences_) {
    Labelling again(foreground_, {.later_pass = LaterPass::certain}, work);
    expect_unchanged(std::ranges::equal(bands_, again.bands_, {}, &BandRecord::provisional_end,
                                        &BandRecord::provisional_end));
    equivalences_ = std::move(again.equivalences_);
    has_equivalences_ = true;
  }
  equivalences_.clear_finals();
  for (const BandRecord& band : bands_) {
    std::int64_t label = band.labels_before;
    std::size_t counted = 0;
    for (std::size_t i = 0; i < band.crossing.size(); ++i) {
      const std::size_t place = band.crossing[i].inner_before + i;
      label += band.kept.empty()
                   ? static_cast<std::int64_t>(place + 1 - counted)
                   : std::count(band.kept.data() + counted, band.kept.data() + place + 1, 1);
      counted = place + 1;
      if (band.kept.empty() || band.kept[place] != 0)
        equivalences_.set_final(band.crossing[i].label, label);
    }
  }
  equivalences_.spread_finals();
}

}  // namespace bitgrid
