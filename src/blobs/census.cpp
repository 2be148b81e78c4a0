#include "blobs/census.hpp"

#include "blobs/pass.hpp"

namespace bitgrid {
namespace {

// Copies the entries of the pieces that are births.
template <class T>
std::span<T> keep_births(const T* pieces, const Lineage& lineage, std::size_t births,
                         Arena& arena) {
  const std::span<T> kept = arena.take<T>(births);
  const std::size_t top = lineage.top.size();
  for (std::size_t piece = 0; piece < top; ++piece) {
    if (lineage.top[piece].band == lineage.band) kept[lineage.top[piece].index] = pieces[piece];
  }
  std::copy(pieces + top, pieces + births + lineage.continued,
            kept.data() + top - lineage.continued);
  return kept;
}

}  // namespace

struct alignas(64) Census::Worker {
  LabelledBand labelled;
  Scratch<simd::PieceSums> sums;
  std::vector<double> weights;
};

Census::Census(const Subject& subject, const Keep& keep, const Work& work)
    : subject_(subject),
      height_(band_height(subject.view)),
      bands_(band_count(subject.view)),
      arenas_(work.workers(std::ssize(bands_))) {
  RunReader reader(subject_, keep.weigh != nullptr);
  Stitcher stitcher(subject_.diagonal);
  Turnstile turn;
  std::vector<Worker> workers(arenas_.size());
  run_tasks(std::ssize(bands_), static_cast<int>(workers.size()), work, [&](const Task& task) {
    Worker& worker = workers[task.worker];
    LabelledBand& labelled = worker.labelled;
    reader.read(task, labelled);
    Stitcher::Pieces pieces{.first_row = labelled.band.first_row};
    if (keep.totals) {
      simd::sum_pieces(labelled.runs, worker.sums.reserve(labelled.runs.pieces + 1));
      pieces.sums = worker.sums.data();
    }
    if (keep.weigh) {
      worker.weights.assign(labelled.runs.pieces, 0);
      keep.weigh(labelled, worker.weights.data());
      pieces.weights = worker.weights.data();
    }
    task.in_order(turn, [&] {
      stitcher.stitch(labelled.runs, pieces, labelled.lineage);
      record(stitcher, keep.totals);
    });
    store(worker, keep, reader.lends_cells(), arenas_[task.worker]);
  });
  stitcher.finish();
  record(stitcher, keep.totals);
  settle();
}

void Census::record(const Stitcher& stitcher, bool totals) {
  for (const auto& [younger, elder] : stitcher.absorbed()) {
    bands_[younger.band].absorbed.emplace_back(younger.index, elder);
  }
  if (!totals) return;
  for (const Stitcher::OpenBlob& blob : stitcher.closed()) {
    bands_[blob.birth.band].spanning.push_back(blob);
  }
}

void Census::store(Worker& worker, const Keep& keep, bool cells_last, Arena& arena) {
  const LabelledBand& labelled = worker.labelled;
  const Lineage& lineage = labelled.lineage;
  BandCensus& band = bands_[lineage.band];
  band.births = labelled.runs.pieces - lineage.continued;
  band.kept = arena.take<std::uint8_t>(band.births);
  std::ranges::fill(band.kept, 1);
  if (keep.totals) band.sums = keep_births(worker.sums.data(), lineage, band.births, arena);
  if (keep.weigh) band.weights = keep_births(worker.weights.data(), lineage, band.births, arena);
  if (keep.pieces) {
    const std::size_t words = labelled.band.rows * words_for(subject_.view.cols());
    band.cells = cells_last ? labelled.band.cells : arena.keep(labelled.band.cells, words).data();
    band.run_pieces = arena.keep(labelled.runs.piece.data(), labelled.runs.size());
    band.lineage = lineage;
  }
}

// Applies what later bands found out about each band's births.
void Census::settle() {
  for (BandCensus& band : bands_) {
    band.kept_count = band.births - std::ssize(band.absorbed);
    for (const auto& [index, elder] : band.absorbed) band.kept[index] = 0;
    for (std::size_t i = 0; i < band.spanning.size(); ++i) {
      simd::PieceSums& sums = band.sums[band.spanning[i].birth.index];
      sums.area = 0;
      sums.twice_col_sum = i;
    }
  }
  count_kept();
}

void Census::count_kept() {
  count_ = 0;
  for (BandCensus& band : bands_) {
    band.labels_before = count_;
    count_ += band.kept_count;
  }
}

void Census::assign_labels() {
  std::size_t births = 0;
  for (const BandCensus& band : bands_) births += band.births;
  std::span<std::int64_t> free = arenas_.front().take<std::int64_t>(births);
  for (BandCensus& band : bands_) {
    band.labels = free.first(band.births);
    free = free.subspan(band.births);
    std::int64_t label = band.labels_before;
    for (std::uint32_t i = 0; i < band.births; ++i) {
      label += band.kept[i];
      band.labels[i] = label & -static_cast<std::int64_t>(band.kept[i]);
    }
    // An elder may itself have been absorbed, but only later, so go from the last to the first.
    for (auto it = band.absorbed.rbegin(); it != band.absorbed.rend(); ++it) {
      band.labels[it->first] = bands_[it->second.band].labels[it->second.index];
    }
  }
}

}  // namespace bitgrid
