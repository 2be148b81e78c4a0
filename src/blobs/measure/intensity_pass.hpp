#pragma once

#include "blobs/measure/band_span.hpp"
#include "blobs/measure/intensities.hpp"

namespace bitgrid {

/// Sums one image over each blob.
class IntensityPass {
 public:
  /// Adds the image's columns to the table.
  IntensityPass(BlobTable& table, const Foreground& foreground, const Intensity& image, int workers)
      : unfinished_(table, foreground),
        reader_(image.image, detail::Colour::luma),
        height_(band_height(foreground.view)),
        columns_(table, image.name),
        pieces_(workers) {}

  /// `space` is the thread's own, and may serve several images.
  void visit(const Task& task, const LabelledBand& labelled, Band& space) {
    std::vector<Brightness>& pieces = pieces_[task.worker];
    reader_.read_values(task, height_, space);
    sum_brightness(labelled.runs, space, pieces);
    unfinished_.visit(
        task, labelled,
        [&](std::int64_t index, std::uint32_t piece) { columns_.set(index, pieces[piece]); },
        [&](Brightness& blob, std::uint32_t piece) { blob.add(pieces[piece]); }, [] {},
        [&](std::int64_t index, const Brightness& blob) { columns_.set(index, blob); });
  }

 private:
  UnfinishedSums<Brightness> unfinished_;
  BandReader reader_;
  std::int64_t height_;
  IntensityColumns columns_;
  std::vector<std::vector<Brightness>> pieces_;  // For each thread.
};

}  // namespace bitgrid
