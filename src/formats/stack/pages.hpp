// Files of several pages, which may stand for depth, time and channels.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/raster.hpp"

namespace bitgrid::io {

/// A file whose pages have been found, so that any of them opens quickly, from any thread.
class Pages {
 public:
  virtual ~Pages() = default;
  [[nodiscard]] virtual RasterPtr open(std::int64_t page, const ReadOptions& options) const = 0;

  std::int64_t count = 1;
  PageAxes axes;
  /// The page of each plane, time and channel, in the order that `axes` names them. Empty if they
  /// follow each other from page 0.
  std::vector<std::int64_t> places;
  /// Why only single pages can be read, if that is so.
  std::string not_a_series;
  std::vector<Message> series_notes;
};

/// The page that the options name, or else the planes at their time and channel.
RasterPtr open_series(const std::shared_ptr<const Pages>& pages, const InputFile& file,
                      const ReadOptions& options);

/// Throws InvalidArgument, and says that one of them must be chosen.
[[noreturn]] void refuse_pages(const InputFile& file, std::int64_t pages,
                               const std::string& why = "");

/// Throws InvalidArgument unless the options name one of so many times, or need not.
std::int64_t time_of(const InputFile& file, std::int64_t times, const ReadOptions& options);

}  // namespace bitgrid::io
