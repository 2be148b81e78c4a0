#include "bitgrid/outlines.hpp"

#include <cstring>

#include "bitgrid/error.hpp"
#include "blobs/outline/trace.hpp"
#include "grid/band_reader.hpp"

namespace bitgrid {
namespace {

// Little-endian, as the machine is.
struct WkbWriter {
  enum Kind : std::uint32_t { polygon = 3, multipolygon = 6 };
  static constexpr std::size_t head_size = 9;

  template <class T>
  void put(T number) {
    std::memcpy(next, &number, sizeof number);
    next += sizeof number;
  }

  void put_count(std::int64_t count) {
    if (count > UINT32_MAX) throw Overflow("an outline has more corners than WKB can count");
    put(static_cast<std::uint32_t>(count));
  }

  void put_head(Kind kind, std::int64_t count) {
    put<std::uint8_t>(1);
    put(kind);
    put_count(count);
  }

  // It works on copies, which the bytes that it writes cannot be taken to change.
  void put_corners(std::span<const Step> steps, bool backwards, std::array<double, 6> terms) {
    WkbWriter out = *this;
    for_each_corner(steps, backwards, [&](double row, double col) {
      out.put(terms[0] * col + terms[1] * row + terms[2]);
      out.put(terms[3] * col + terms[4] * row + terms[5]);
    });
    *this = out;
  }

  char* next;
};

}  // namespace

void detail::check_outlines(const GridView& grid, const BlobOptions& options) {
  extent_of(grid).expect_flat("an outline");
  if (!along_any_axis(options.wrap)) return;
  throw InvalidArgument(
      {"outlines are not traced across edges that wrap; leave out ", Option{"wrap"}});
}

Outlines::Outlines(const GridView& grid, const BlobOptions& options) {
  detail::check_outlines(grid, options);
  // Tracing at once saves a pass, but traces all that filters drop, and keeps something of each
  // band.
  if (detail::has_filters(options) || BandReader(grid).streams()) {
    const Blobs blobs(grid, options);
    rings_ = std::make_shared<Rings>(trace_rings(blobs, Work::of(options)));
    table_ = blobs.table();
  } else {
    auto [rings, table] = find_and_trace(grid, options);
    rings_ = std::make_shared<Rings>(std::move(rings));
    table_ = std::move(table);
  }
  const Transform* place = grid.transform();
  terms_ = (place != nullptr && place->placed ? *place : Transform()).coefficients;
}

std::string Outlines::wkb(std::size_t index) const {
  std::string bytes;
  write_wkb(index, [&](std::size_t size) { return bytes.assign(size, '\0').data(); });
  return bytes;
}

void Outlines::write_wkb(std::size_t index, const std::function<char*(std::size_t)>& room) const {
  if (index >= size()) throw InvalidArgument("there is no outline with this index");
  const Rings::Range rings = rings_->of(index);
  std::int64_t parts = 0;
  Rings::for_each_part(rings, [&](Rings::Range) { ++parts; });
  std::size_t size = WkbWriter::head_size * (parts > 1 ? parts + 1 : 1);
  for (const Ring& ring : rings) size += 4 + 16 * (2 * ring.steps + 1);

  WkbWriter out{room(size)};
  const bool backwards = terms_[0] * terms_[4] > terms_[1] * terms_[3];
  std::vector<Step> space;
  if (parts > 1) out.put_head(WkbWriter::multipolygon, parts);
  Rings::for_each_part(rings, [&](Rings::Range part) {
    out.put_head(WkbWriter::polygon, std::ssize(part));
    for (const Ring& ring : part) {
      out.put_count(2 * ring.steps + 1);
      out.put_corners(rings_->steps_of(ring, space), backwards, terms_);
    }
  });
}

}  // namespace bitgrid
