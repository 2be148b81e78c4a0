#include "formats/stack/pages.hpp"

#include <fmt/format.h>

#include "formats/stack/planes.hpp"

namespace bitgrid::io {
namespace {

std::int64_t paged_channel(const InputFile& file, const PageAxes& axes,
                           const ReadOptions& options) {
  const std::int64_t channels = axes.channels;
  if (channels == 1) return 0;
  if (options.channel && *options.channel >= 0 && *options.channel < channels)
    return *options.channel;
  const bool may_be_planes = !options.channel && axes.planes == 1 && axes.times == 1;
  refuse_channels(file, channels,
                  may_be_planes ? "; if they are planes, save it again as such, which tifffile "
                                  "does with metadata={'axes': 'ZYX'}"
                                : "");
}

std::int64_t page_at(const Pages& pages, std::int64_t plane, std::int64_t time,
                     std::int64_t channel) {
  const std::int64_t place = pages.axes.place_of(plane, time, channel);
  return pages.places.empty() ? place : pages.places[place];
}

}  // namespace

void refuse_pages(const InputFile& file, std::int64_t pages, const std::string& why) {
  file.refuse({fmt::format("it has {} pages{}; choose one with ", pages, why), Option{"page"},
               fmt::format(", from 0 to {}", pages - 1)});
}

std::int64_t time_of(const InputFile& file, std::int64_t times, const ReadOptions& options) {
  if (!options.time && times > 1) {
    file.refuse({fmt::format("it is a time series of {} times; choose one with ", times),
                 Option{"time"}, fmt::format(", from 0 to {}, or a page with ", times - 1),
                 Option{"page"}});
  }
  const std::int64_t time = options.time.value_or(0);
  if (time >= 0 && time < times) return time;
  file.refuse(fmt::format("there is no time {}; it has {}, counted from 0", time, times));
}

RasterPtr open_series(const std::shared_ptr<const Pages>& pages, const InputFile& file,
                      const ReadOptions& options) {
  if (options.page && options.time)
    file.refuse({"give ", Option{"page"}, " or ", Option{"time"}, ", not both"});
  if (options.page) return pages->open(page_of(file, pages->count, options), options);
  if (!pages->not_a_series.empty())
    refuse_pages(file, pages->count, ", but " + pages->not_a_series);
  const PageAxes& axes = pages->axes;
  if (axes.planes > 1 && options.internal.dimensions == detail::Dimensions::two)
    refuse_pages(file, pages->count);
  const std::int64_t time = time_of(file, axes.times, options);
  const std::int64_t channel = paged_channel(file, axes, options);
  ReadOptions own = options;
  own.progress = {};
  own.internal = {};
  const auto open = [=](std::int64_t plane) {
    return pages->open(page_at(*pages, plane, time, channel), own);
  };
  const auto name_of = [=](std::int64_t plane) {
    return fmt::format("page {}", page_at(*pages, plane, time, channel));
  };
  RasterPtr raster =
      axes.planes == 1
          ? open(0)
          : stacked({file.name(), axes.planes, open, name_of, {"; read one with ", Option{"page"}}},
                    options);
  Layout& layout = raster->layout;
  layout.channel_is_taken = axes.channels > 1;
  layout.notes.insert(layout.notes.end(), pages->series_notes.begin(), pages->series_notes.end());
  return raster;
}

}  // namespace bitgrid::io
