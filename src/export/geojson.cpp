// Outlines as GeoJSON (RFC 7946). One feature may be larger than memory, so each ring is written as
// it comes, and only texts go through the JSON library.
#include <cmath>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/csv.hpp"
#include "bitgrid/detail/exports.hpp"
#include "bitgrid/detail/json.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/outlines.hpp"
#include "blobs/access.hpp"
#include "blobs/outline/trace.hpp"
#include "export/geojson.hpp"
#include "formats/geo/lonlat.hpp"

namespace bitgrid {
namespace io {
namespace {

std::unique_ptr<LonLat> lonlat_of(const GridView& grid) {
  if (!detail::is_placed(grid.transform())) return nullptr;
  const auto& values = grid.internal.values;
  return std::make_unique<LonLat>(*grid.transform(), Cell{grid.rows(), grid.cols()},
                                  values ? values->file() : "");
}

bool is_anticlockwise(std::span<const WorldPoint> ring) {
  const WorldPoint first = ring.front();
  double twice_area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    twice_area += (ring[i - 1].x - first.x) * (ring[i].y - first.y) -
                  (ring[i - 1].y - first.y) * (ring[i].x - first.x);
  }
  return twice_area > 0;
}

class GeoJsonWriter {
 public:
  GeoJsonWriter(const std::filesystem::path& path, const GridView& grid, const BlobTable& table)
      : lonlat_(lonlat_of(grid)), file_(path), columns_(columns_of(table)) {
    for (const Column& column : columns_)
      keys_.push_back((keys_.empty() ? "" : ",") + Json(valid_utf8(column.name)).dump() + ':');
    put(collection_start);
  }

  void add_feature(const Rings& rings, std::size_t index, Pulse& pulse) {
    if (index > 0) put(",");
    put(feature_start);
    put("{");
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      put(keys_[i]);
      std::visit([&](const auto& values) { put_entry(values, index); }, columns_[i].values);
    }
    const Rings::Range all = rings.of(index);
    shift_.reset();
    const bool several = Rings::has_several_parts(all);
    put(several ? R"(},"geometry":{"type":"MultiPolygon","coordinates":[)"
                : R"(},"geometry":{"type":"Polygon","coordinates":)");
    Rings::for_each_part(all, [&](Rings::Range part) {
      put(part.begin() == all.begin() ? "[" : ",[");
      for (const Ring& ring : part) {
        put_ring(rings, ring, &ring == &part.front());
        pulse.step(ring.steps);
      }
      put("]");
    });
    put(several ? "]}}" : "}}");
  }

  void commit() {
    put(collection_end);
    flush();
    file_.commit();
  }

 private:
  void put(std::string_view text) { text_.append(text); }

  void flush() {
    file_.write({text_.data(), text_.size()});
    text_.clear();
  }

  void put_entry(const std::string& text, std::size_t /*index*/) {
    put(Json(valid_utf8(text)).dump());
  }

  // A whole number among reals keeps a point, so that readers give each column one type.
  template <class T>
  void put_entry(std::span<const T> values, std::size_t index) {
    const T value = values[index];
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(value)) return put("null");
      if (value == std::trunc(value) && std::abs(value) < 1e15) {
        fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}.0"), static_cast<std::int64_t>(value));
        return;
      }
    }
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), value);
  }

  template <class Number>
  void put_point(Number x, Number y) {
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("[{},{}],"), x, y);
  }

  void put_ring(const Rings& rings, const Ring& ring, bool outer) {
    put(outer ? "[" : ",[");
    if (lonlat_) {
      put_in_degrees(*lonlat_, rings, ring, outer);
    } else {
      for_each_corner(rings.steps_of(ring, steps_), true,
                      [&](std::uint32_t row, std::uint32_t col) { put_point(col, row); });
    }
    text_[text_.size() - 1] = ']';
    if (text_.size() > 1 << 16) flush();
  }

  // The middle of a feature's first ring is brought between -180 and 180, and the rest go with it.
  void put_in_degrees(const LonLat& lonlat, const Rings& rings, const Ring& ring, bool outer) {
    corners_.clear();
    for_each_corner(rings.steps_of(ring, steps_), false, [&](std::int64_t row, std::int64_t col) {
      corners_.push_back({row, col});
    });
    const double middle =
        lonlat.convert(corners_, outer ? std::nullopt : std::optional(part_middle_), points_);
    if (is_anticlockwise(points_) != outer) std::ranges::reverse(points_);
    if (outer) part_middle_ = middle;
    if (!shift_) shift_ = shift_into_range(middle);
    for (const WorldPoint point : points_) put_point(point.x + *shift_, point.y);
  }

  std::unique_ptr<LonLat> lonlat_;
  OutputFile file_;
  std::vector<Column> columns_;
  std::vector<std::string> keys_;
  fmt::memory_buffer text_;
  std::vector<Step> steps_;
  std::vector<Cell> corners_;
  std::vector<WorldPoint> points_;
  double part_middle_ = 0;
  std::optional<double> shift_;
};

}  // namespace

void check_outline_place(const GridView& grid) { lonlat_of(grid); }

}  // namespace io

void write_outlines(const std::filesystem::path& path, const Blobs& blobs, const BlobTable& table) {
  io::expect_extension(path, io::outline_extensions);
  detail::check_outlines(blobs.grid(), BlobsAccess::options(blobs));
  table.for_each_column([&](const char* /*name*/, const auto& column) {
    check_same_length("blobs", blobs.count(), "rows in the table", column.size());
  });
  io::GeoJsonWriter writer(path, blobs.grid(), table);
  const Work work = Work::of(BlobsAccess::options(blobs));
  const Rings rings = trace_rings(blobs, work.part(0, 0.5));
  Pulse pulse(work.part(0.5, 1), static_cast<double>(rings.steps()));
  for (std::size_t index = 0; index < rings.blobs(); ++index)
    writer.add_feature(rings, index, pulse);
  writer.commit();
}

}  // namespace bitgrid
