#pragma once

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "draw/canvas.hpp"

namespace bitgrid::draw {

/// The colour and the number that each kept blob is drawn with. Patches of one class look alike.
class BlobStyle {
 public:
  explicit BlobStyle(const Blobs& blobs);

  /// Both take a final label.
  [[nodiscard]] Colour colour_of(std::int64_t label) const;
  /// Empty if digits cannot show it.
  [[nodiscard]] std::string name_of(std::int64_t label) const;

 private:
  By by_;
  bool unsigned_;
  std::vector<std::int64_t> values_;  // By final label.
  std::vector<std::int64_t> classes_;
  detail::Storage storage_;
};

}  // namespace bitgrid::draw
