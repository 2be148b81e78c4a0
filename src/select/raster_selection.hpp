// What a selection means for one raster.
#pragma once

#include "select/histogram.hpp"

namespace bitgrid::io {

struct RasterSelection {
  CellValues values;
  std::vector<Interval> intervals{};
  bool outside = false;  ///< The cells in none of the intervals.
  std::string words{};
  std::vector<Message> notes{};
  /// The whole answer, if working out the selection gave it along the way.
  std::optional<Grid> cells{};
  /// It would merge or lose the objects of a label image, and was not aimed at some of them.
  bool blind_to_labels = false;
  std::shared_ptr<Raster> own_raster{};  ///< That of `values`, if it is not the file's.
};

/// Any of a raster's values could be meant.
class NoDefaultSelection : public InvalidArgument {
 public:
  using InvalidArgument::InvalidArgument;
};

/// Whether the threshold is taken of a prepared copy, and not of the raster itself.
inline bool prepares(const ReadOptions& options) {
  return options.smooth != 0 || options.background != 0;
}

/// Whether the cells are read to be walked over, and not to be counted.
inline bool is_for_a_way(const ReadOptions& options) {
  return options.text_default == TextDefault::open || options.colour_markers;
}

/// The channel to read, or -1 for all together. Throws InvalidArgument if that is not clear.
int channel_of(const InputFile& file, const Layout& layout, const ReadOptions& options);

/// It may read the raster, to find a threshold. `in_memory` lets it keep a grid while it does.
RasterSelection select_in_raster(const InputFile& file, Raster& raster, const ReadOptions& options,
                                 bool in_memory, const Work& work);

}  // namespace bitgrid::io
