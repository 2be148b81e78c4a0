#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/stored_values.hpp"
#include "bitgrid/error.hpp"
#include "bitgrid/map.hpp"

namespace bitgrid {

GridView::GridView(const ArrayView& array) : array_(array), rows_(array.rows), cols_(array.cols) {
  check_size(rows_, cols_);
}

GridView::GridView(RowSource& source)
    : source_(&source), transform_(source.transform()), rows_(source.rows()), cols_(source.cols()) {
  check_size(rows_, cols_);
}

GridView::GridView(const Grid& grid, const Grid* valid, const Transform* transform)
    : grid_(&grid), valid_(valid), transform_(transform), rows_(grid.rows()), cols_(grid.cols()) {
  if (valid != nullptr)
    detail::check_same_extent("valid", {1, valid->rows(), valid->cols()}, {1, rows_, cols_});
}

GridView::GridView(Grid&& grid, const Grid* valid, const Transform* transform)
    : GridView(grid, valid, transform) {
  const auto kept = std::make_shared<const Grid>(std::move(grid));
  if (valid_ == grid_) valid_ = kept.get();
  grid_ = kept.get();
  internal.owner = kept;
}

Map::operator GridView() const& {
  GridView view(grid, valid ? &*valid : nullptr, transform ? &*transform : nullptr);
  view.internal.map = this;
  view.internal.values = internal.values;
  view.internal.volume = internal.volume;
  return view;
}

ArrayView Map::values() const {
  if (!internal.values) throw InvalidArgument("this map is from neither a file nor an array");
  return internal.values->array(detail::Colour::code);
}

Map::operator GridView() && {
  const auto kept = std::make_shared<const Map>(std::move(*this));
  GridView view = *kept;
  view.internal.owner = kept;
  return view;
}

Map::operator GridView() const&& { return Map(*this); }

}  // namespace bitgrid
