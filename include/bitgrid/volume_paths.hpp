// Paths and routes through a volume. Each call is like that of the same name in path.hpp or
// routes.hpp.
#pragma once

#include <optional>
#include <vector>

#include "bitgrid/path.hpp"
#include "bitgrid/routes.hpp"
#include "bitgrid/volume.hpp"

namespace bitgrid {

/// Like Costs.
struct VolumeCosts {
  std::optional<VolumeView> values{};
  std::map<double, double> table{};
};

/// Like PathOptions, with a ball for the disc.
struct VolumePathOptions {
  Moves moves = Moves::six;
  /// Without it, a diagonal step needs every cell of its box open.
  bool cut_corners = false;
  double radius = 0;
  double world_radius = 0;
  bool widest = false;
  int threads = 0;  ///< 0 means all.
  Progress progress{};
  std::optional<VolumeCosts> cost{};
  double max_cost = std::numeric_limits<double>::infinity();
  double clearance = 0;
  double world_clearance = 0;
};

/// Like Path.
struct VolumePath {
  bool found = false;
  Reason reason = Reason::none;
  double length = 0;  ///< In cells, as if they were cubes.
  std::optional<double> world_length{};
  std::vector<Voxel> cells{};
  std::optional<Voxel> nearest_open{};
  std::optional<double> max_radius{};
  std::optional<double> world_max_radius{};
  std::optional<Voxel> gap{};
  std::optional<double> geodesic_tortuosity{};
  std::optional<double> cost{};

  explicit operator bool() const { return found; }
};

/// The shortest in the world, if the volume has a Transform. It takes up to 8 bytes a cell, and as
/// many again with a radius.
[[nodiscard]] VolumePath find_path(const VolumeView& volume, const VolumeEnd& start,
                                   const VolumeEnd& goal, const VolumePathOptions& options = {});

[[nodiscard]] Voxel centre_of(const VolumeView& volume, const VolumePathOptions& options = {});

/// Plane after plane; in world units if the volume has a Transform.
[[nodiscard]] Buffer<double> distances(const VolumeView& volume, const VolumeEnd& sources,
                                       const VolumePathOptions& options = {});

/// Like RouteOptions. Routes take 6 moves.
struct VolumeRouteOptions {
  Direction direction = Direction::right;
  std::optional<VolumeView> sources{};
  std::optional<VolumeView> targets{};
  int threads = 0;  ///< 0 means all.
  Progress progress{};
};

/// Like Routes. A throat is a 26-connected group.
struct VolumeRoutes {
  std::int64_t count = 0;
  std::vector<std::vector<Voxel>> routes{};
  std::vector<Voxel> cut{};
  std::vector<std::int64_t> throat{};
  std::int64_t throats = 0;
  /// The count times the face of a cell across the direction, where that is known.
  std::optional<double> world_area{};
};

/// Both take a maximum flow, in about 6 bytes a cell.
[[nodiscard]] std::int64_t count_routes(const VolumeView& volume,
                                        const VolumeRouteOptions& options = {});
[[nodiscard]] VolumeRoutes find_routes(const VolumeView& volume,
                                       const VolumeRouteOptions& options = {});

}  // namespace bitgrid
