#include "formats/stack/planes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <tuple>

#include "bitgrid/detail/units.hpp"

namespace bitgrid::io {
namespace {

// What a plane has that the first has not; empty if they are alike.
std::string difference_of(const Raster& plane, const Layout& first, bool first_has_mask) {
  const Layout& own = plane.layout;
  const auto size = [](const Layout& of) {
    return fmt::format("{} rows and {} columns", of.rows, of.cols);
  };
  const auto samples = [](const Layout& of) {
    return of.kind_in_words() +
           (of.channels > 1 ? fmt::format(" in {} channels", of.channels) : "");
  };
  const auto meaning = [](const Layout& of) {
    const bool no_number = of.nodata && std::isnan(*of.nodata);
    return std::tuple(of.white, of.transparent, no_number ? std::nullopt : of.nodata);
  };
  if (size(own) != size(first)) return fmt::format("{}, not the {}", size(own), size(first));
  if (samples(own) != samples(first))
    return fmt::format("cells of {}, not the {}", samples(own), samples(first));
  if (own.palette != first.palette) return "another palette than that";
  if (meaning(own) != meaning(first) || (plane.mask != nullptr) != first_has_mask)
    return "another range or nodata than that";
  return "";
}

bool differ_in_cell_size(const Layout& one, const Layout& other) {
  if (!one.transform || !other.transform) return false;
  const Transform& a = *one.transform;
  const Transform& b = *other.transform;
  const auto differ = [scale = units_in(a.unit, b.unit).value_or(1)](double own, double theirs) {
    return std::abs(own * scale - theirs) > 1e-3 * theirs;
  };
  return differ(a.cell_width(), b.cell_width()) || differ(a.cell_height(), b.cell_height());
}

class StackedRaster : public Raster {
 public:
  StackedRaster(PlaneList planes, bool size_is_given)
      : planes_(std::move(planes)),
        plane_(oriented(planes_.open(0))),
        first_(plane_->layout),
        size_is_given_(size_is_given) {
    layout = first_;
    has_mask_ = plane_->mask != nullptr;
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    if (row / first_.rows != index_) {
      plane_.reset();
      index_ = -1;
      plane_ = checked(row / first_.rows);
      index_ = row / first_.rows;
    }
    return plane_->read_row(row % first_.rows);
  }

  [[nodiscard]] bool has_mask() const { return has_mask_; }

 private:
  [[nodiscard]] RasterPtr checked(std::int64_t index) const {
    RasterPtr plane = oriented(planes_.open(index));
    const std::string difference = difference_of(*plane, first_, has_mask_);
    if (!difference.empty()) {
      Message cause = fmt::format("{} has {} of {}, so they make no volume", planes_.name_of(index),
                                  difference, planes_.name_of(0));
      throw FileError((cause += planes_.advice).about(planes_.name));
    }
    if (!size_is_given_ && differ_in_cell_size(plane->layout, first_)) {
      throw FileError(
          Message{fmt::format("{} has another cell size than {}; give one for all with ",
                              planes_.name_of(index), planes_.name_of(0)),
                  Option{"cell_size"}}
              .about(planes_.name));
    }
    return plane;
  }

  PlaneList planes_;
  RasterPtr plane_;
  Layout first_;
  std::int64_t index_ = 0;
  bool size_is_given_, has_mask_;
};

}  // namespace

RasterPtr stacked(PlaneList planes, const ReadOptions& options) {
  auto raster = std::make_unique<StackedRaster>(planes, size_is_given(options));
  Layout& layout = raster->layout;
  make_volume(InputFile(planes.name, ""), layout, planes.count, options);
  if (!raster->has_mask()) return raster;
  // The planes themselves are read first, so each is known to have one.
  planes.open = [open = planes.open](std::int64_t plane) {
    return std::move(oriented(open(plane))->mask);
  };
  raster->mask = stacked(std::move(planes), options);
  return raster;
}

void settle_depth(Layout& layout, bool size_is_given) {
  std::optional<Transform>& own = layout.transform;
  if (!own) return;
  if (!layout.volume) {
    own->cell_depth = 0;
    return;
  }
  if (own->placed && !size_is_given)
    layout.notes.emplace_back(
        "a volume has no place in the world, so that of its planes is ignored");
  if (own->degrees) return own.reset();
  const bool has_depth = own->cell_depth > 0 && std::isfinite(own->cell_depth);
  Transform sizes = Transform::of_cell_size(own->cell_width());
  sizes.coefficients[4] = own->cell_height();
  sizes.unit = own->unit;
  sizes.cell_depth = has_depth ? own->cell_depth : own->cell_width();
  own = std::move(sizes);
  if (has_depth || size_is_given) return;
  layout.notes.push_back(
      {"it does not say how far apart its planes are, so cells are taken to be "
       "as deep as they are wide; give all three sizes with ",
       Option{"cell_size"}});
}

}  // namespace bitgrid::io
