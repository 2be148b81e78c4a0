// The C++ face of volumes' files. The formats themselves are tested through the command.
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <iterator>

#include "bitgrid/volume_io.hpp"

namespace bitgrid {
namespace {

class VolumeFiles : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] std::string table() const {
    std::ifstream file(folder / "table.csv");
    return {std::istreambuf_iterator<char>(file), {}};
  }

  const std::filesystem::path folder =
      testing::TempDir() + "bitgrid-volume-files-" + std::to_string(getpid());
  // A column through both planes, and one cell apart from it.
  const std::array<std::uint8_t, 12> values{7, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 9};
  const VolumeMap map{VolumeArray::of(values.data(), 2, 2, 3), {.cell_sizes = "3,2,1um"}};
};

TEST_F(VolumeFiles, KeepTheirCellsAndTheirSize) {
  write(folder / "cells.tif", map);
  const VolumeMap again(folder / "cells.tif");
  EXPECT_EQ(Volume(again), Volume(map));
  EXPECT_EQ(measure(again).world_volume.value()[0], 12);

  write_mask(folder / "mask.npy", VolumeBlobs(map, {.largest = 1}));
  EXPECT_EQ(Volume(VolumeMap(folder / "mask.npy")).count(), 2);
  write_labels(folder / "labels.tif", VolumeBlobs(map));
  EXPECT_TRUE(Volume(VolumeMap(folder / "labels.tif", {.select = "2"})).at({1, 1, 2}));
  write_distances(folder / "distances.tif", distances(map, Side::front), map);
  EXPECT_TRUE(Volume(VolumeMap(folder / "distances.tif", {.select = "3"})).at({1, 0, 0}));
}

TEST_F(VolumeFiles, AreNotTakenForFlatOnesNorFlatOnesForThem) {
  write(folder / "cells.tif", map);
  EXPECT_THROW(std::ignore = read(folder / "cells.tif"), InvalidArgument);
  write(folder / "flat.tif", Grid(2, 2));
  EXPECT_THROW(VolumeMap(folder / "flat.tif"), InvalidArgument);
}

TEST_F(VolumeFiles, HavePlanesInTheirTablesAndMakePictures) {
  const VolumePath path = find_path(map, Side::front, Side::back);
  write_table(folder / "table.csv", path);
  EXPECT_EQ(table(), "plane,row,col\n0,0,0\n1,0,0\n");
  const VolumeRoutes routes = find_routes(map, {.direction = Direction::back});
  write_table(folder / "table.csv", routes);
  EXPECT_EQ(table(), "route,plane,row,col\n1,0,0,0\n1,1,0,0\n");
  write_cut(folder / "table.csv", routes);
  EXPECT_EQ(table(), "plane,row,col,throat\n0,0,0,1\n");
  write_table(folder / "table.csv", quadtree(map));
  EXPECT_TRUE(table().starts_with("plane,row,col,size,value\n0,0,0,1,1\n0,0,1,1,0\n"));

  const std::string plain = draw_grid(map).svg();
  for (const Picture& picture :
       {draw_blobs(VolumeBlobs(map)), draw_quadtree(map),
        draw_path(map, Side::front, Side::back, path), draw_routes(map, routes)})
    EXPECT_NE(picture.svg(), plain);
}

}  // namespace
}  // namespace bitgrid
