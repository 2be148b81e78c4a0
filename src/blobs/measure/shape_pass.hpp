// The passes that fill in the columns of features, which the table already has.
#pragma once

#include "blobs/label/labelling.hpp"

namespace bitgrid {

/// They see labelled runs and the basic table, and do not know where the labels came from.
BandVisitor flat_shape_pass(BlobTable& table, const Foreground& foreground, int workers);
BandVisitor solid_shape_pass(BlobTable& table, const Foreground& foreground, int workers);

/// Null unless the size of a cell is a length.
inline const Transform* lengths_of(const GridView& view) {
  return view.transform() == nullptr || view.transform()->degrees ? nullptr : view.transform();
}

}  // namespace bitgrid
