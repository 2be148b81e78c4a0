#pragma once

#include <unordered_map>

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "draw/canvas.hpp"

namespace bitgrid::draw {

/// The colour and the number that each kept blob is drawn with. Patches of one class look alike;
/// other blobs never do if they are neighbours in the picture.
class BlobStyle {
 public:
  /// `labels` has the final label of each tile, or 0 or less for none.
  BlobStyle(const Blobs& blobs, const Canvas& canvas, std::span<const std::int64_t> labels);

  /// Both take a final label.
  [[nodiscard]] Colour colour_of(std::int64_t label) const;
  /// Empty if digits cannot show it.
  [[nodiscard]] std::string name_of(std::int64_t label) const;

 private:
  void keep_neighbours_apart(const Canvas& canvas, std::span<const std::int64_t> labels);
  [[nodiscard]] std::size_t colour_number(std::int64_t label) const;

  By by_;
  bool unsigned_;
  std::vector<std::int64_t> values_;  // By final label.
  std::vector<std::int64_t> classes_;
  detail::Storage storage_;
  std::unordered_map<std::int64_t, std::size_t> changed_colours_;
};

}  // namespace bitgrid::draw
