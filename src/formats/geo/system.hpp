// Coordinate systems, through PROJ. Its network stays off.
#pragma once

#include <proj.h>

#include <memory>

#include "bitgrid/world.hpp"

namespace bitgrid::io {

/// One thread uses it at a time. It must outlive the objects that are made with it.
class Proj {
 public:
  struct Destroy {
    void operator()(PJ* object) const;
    void operator()(PJ_CONTEXT* context) const;
  };
  using Object = std::unique_ptr<PJ, Destroy>;

  Proj();
  operator PJ_CONTEXT*() const { return context_.get(); }

  /// From well-known text, EPSG:CODE, or the keywords of an old .prj file. Null if it is none.
  [[nodiscard]] Object system_from(const std::string& text) const;

  /// Without heights, and without the way to another datum.
  [[nodiscard]] Object horizontal(Object system) const;

  /// Gives the transform the system's name, unit and ellipsoid.
  void describe(const PJ* system, Transform& transform) const;

  /// The least and the most area on the ground that a unit of area stands for, over a raster in a
  /// projected system. Nothing if the raster lies where the projection has no inverse.
  [[nodiscard]] std::optional<std::pair<double, double>> ground_factors(const PJ* system,
                                                                        const Transform& transform,
                                                                        Cell size) const;

  struct AxisUnit {
    std::string name;
    double size;  ///< In metres or radians.
  };
  [[nodiscard]] AxisUnit unit_of(const PJ* system) const;

 private:
  std::unique_ptr<PJ_CONTEXT, Destroy> context_;
};

bool is_geographic(const PJ* system);

}  // namespace bitgrid::io
