#pragma once

#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// What outlines, files and pictures need of Blobs, beyond its public face.
struct BlobsAccess {
  static const BlobOptions& options(const Blobs& blobs);
  /// With its final labels, which count from 1 even by label.
  static const Labelling& labelling(const Blobs& blobs);
};

}  // namespace bitgrid
