// Programs fill our structs by position, so a released field keeps its place for good.
#include <gtest/gtest.h>

#include <concepts>

#include "bitgrid/bitgrid.hpp"
#include "bitgrid/draw.hpp"

namespace bitgrid {
namespace {

// Converts to T, and to nothing else.
template <class T>
struct Exactly {
  template <std::same_as<T> Same>
  operator Same() const {
    return {};
  }
};

// The types find a small field that was put into padding, and the addresses find one that has the
// type of those after it.
template <class Struct, class... Fields>
bool starts_with_fields(Fields Struct::*... members) {
  if constexpr (requires { Struct{Exactly<Fields>()...}; }) {
    const Struct object{};
    auto next = reinterpret_cast<std::uintptr_t>(&object);
    const auto follows = [&]<class T>(const T& field) {
      const auto address = reinterpret_cast<std::uintptr_t>(&field);
      // NOLINTNEXTLINE(bugprone-sizeof-expression): a field may be a pointer.
      return address - std::exchange(next, address + sizeof(T)) < alignof(T);
    };
    return (follows(object.*members) && ...);
  }
  return false;
}

TEST(Surface, AnInsertedFieldIsNoticed) {
  struct Grown {
    bool first, in_padding;
    double second, of_the_same_type, third;
  };
  EXPECT_TRUE(starts_with_fields(&Grown::first, &Grown::in_padding, &Grown::second));
  EXPECT_FALSE(starts_with_fields(&Grown::first, &Grown::second));
  EXPECT_FALSE(
      starts_with_fields(&Grown::first, &Grown::in_padding, &Grown::second, &Grown::third));
}

TEST(Surface, FieldsAreOnlyAppended) {
  {
    using S = BlobOptions;
    EXPECT_TRUE(starts_with_fields(&S::connectivity, &S::fill_holes, &S::clear_border, &S::min_area,
                                   &S::max_area, &S::world_min_area, &S::world_max_area,
                                   &S::largest, &S::threads, &S::progress, &S::by, &S::touching,
                                   &S::wrap, &S::split, &S::split_depth));
  }
  {
    using S = Measurements;
    EXPECT_TRUE(starts_with_fields(&S::features, &S::intensity, &S::intensity_rows, &S::intensities,
                                   &S::within));
  }
  {
    using S = SieveOptions;
    EXPECT_TRUE(starts_with_fields(&S::min_area, &S::world_min_area, &S::connectivity, &S::threads,
                                   &S::progress));
  }
  {
    using S = ArrayOptions;
    EXPECT_TRUE(starts_with_fields(&S::select, &S::cell_sizes, &S::transform, &S::crs, &S::nodata,
                                   &S::valid, &S::progress, &S::smooth, &S::background,
                                   &S::ground));
  }
  {
    using S = PathOptions;
    EXPECT_TRUE(starts_with_fields(&S::moves, &S::cut_corners, &S::radius, &S::world_radius,
                                   &S::threads, &S::progress, &S::widest, &S::cost, &S::max_cost,
                                   &S::clearance, &S::world_clearance));
  }
  {
    using S = Costs;
    EXPECT_TRUE(starts_with_fields(&S::values, &S::table));
  }
  {
    using S = ScenarioOptions;
    EXPECT_TRUE(starts_with_fields(&S::cut_corners, &S::threads, &S::progress));
  }
  {
    using S = QuadtreeOptions;
    EXPECT_TRUE(
        starts_with_fields(&S::min_size, &S::max_size, &S::counts_only, &S::threads, &S::progress));
  }
  {
    using S = RouteOptions;
    EXPECT_TRUE(starts_with_fields(&S::moves, &S::cut_corners, &S::direction, &S::sources,
                                   &S::targets, &S::threads, &S::progress));
  }
  {
    using S = GenerateOptions;
    EXPECT_TRUE(starts_with_fields(&S::seed, &S::density, &S::progress));
  }
  {
    using S = ReadOptions;
    EXPECT_TRUE(starts_with_fields(&S::select, &S::invert, &S::page, &S::channel, &S::cell_size,
                                   &S::max_cells, &S::text_default, &S::colour_markers, &S::threads,
                                   &S::progress, &S::cell_sizes, &S::header, &S::index, &S::by,
                                   &S::time, &S::raw, &S::stack, &S::slices, &S::smooth,
                                   &S::background, &S::ground));
  }
  {
    using S = DrawOptions;
    EXPECT_TRUE(starts_with_fields(&S::title, &S::source, &S::progress, &S::image, &S::cost,
                                   &S::waypoints, &S::numbered));
  }
  {
    using S = ArrayView;
    EXPECT_TRUE(starts_with_fields(&S::data, &S::type, &S::rows, &S::cols, &S::row_stride,
                                   &S::col_stride, &S::swapped));
  }
  {
    using S = Transform;
    EXPECT_TRUE(starts_with_fields(&S::coefficients, &S::placed, &S::degrees, &S::unit,
                                   &S::geo_tags, &S::cell_depth));
  }
}

TEST(Surface, FieldsOfSmallStructsAreOnlyAppended) {
  EXPECT_TRUE(starts_with_fields(&Cell::row, &Cell::col));
  EXPECT_TRUE(starts_with_fields(&Voxel::plane, &Voxel::row, &Voxel::col));
  EXPECT_TRUE(starts_with_fields(&WorldPoint::x, &WorldPoint::y));
  EXPECT_TRUE(starts_with_fields(&ClassTotal::value, &ClassTotal::count, &ClassTotal::area));
  EXPECT_TRUE(starts_with_fields(&Waypoints::cells, &Waypoints::length, &Waypoints::world_length));
  using S = SieveResult;
  EXPECT_TRUE(starts_with_fields(&S::patches, &S::small, &S::changed, &S::notes));
}

TEST(Surface, FieldsOfVolumesAreOnlyAppended) {
  EXPECT_TRUE(starts_with_fields(&Wrap::rows, &Wrap::cols, &Wrap::planes));
  {
    using S = VolumeArray;
    EXPECT_TRUE(starts_with_fields(&S::data, &S::type, &S::planes, &S::rows, &S::cols,
                                   &S::plane_stride, &S::row_stride, &S::col_stride, &S::swapped));
  }
  {
    using S = VolumeBlobOptions;
    EXPECT_TRUE(starts_with_fields(&S::connectivity, &S::by, &S::wrap, &S::fill_holes, &S::touching,
                                   &S::clear_border, &S::min_volume, &S::max_volume,
                                   &S::world_min_volume, &S::world_max_volume, &S::largest,
                                   &S::threads, &S::progress, &S::split, &S::split_depth));
  }
  {
    using S = DistanceTransformOptions;
    EXPECT_TRUE(starts_with_fields(&S::threads, &S::progress));
  }
  {
    using S = VolumeMeasurements;
    EXPECT_TRUE(starts_with_fields(&S::features, &S::intensities, &S::within));
  }
  {
    using S = VolumePathOptions;
    EXPECT_TRUE(starts_with_fields(&S::moves, &S::cut_corners, &S::radius, &S::world_radius,
                                   &S::widest, &S::threads, &S::progress, &S::cost, &S::max_cost,
                                   &S::clearance, &S::world_clearance));
  }
  {
    using S = VolumeCosts;
    EXPECT_TRUE(starts_with_fields(&S::values, &S::table));
  }
  {
    using S = VolumeRouteOptions;
    EXPECT_TRUE(
        starts_with_fields(&S::direction, &S::sources, &S::targets, &S::threads, &S::progress));
  }
}

}  // namespace
}  // namespace bitgrid
