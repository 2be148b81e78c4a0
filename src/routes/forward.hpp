// Forward routes from the left side to the right, each as high as it can lie.
#pragma once

#include "routes/levels.hpp"

namespace bitgrid {

/// Each row of `columns` is a column of open cells. It counts the routes, and lists them unless
/// `routes` is null. Rows are held as `Row`, which must have room for twice their number.
template <class Row>
std::int64_t forward_routes_in(Grid columns, std::vector<Route>* routes, const Work& work);

inline std::int64_t forward_routes(Grid columns, std::vector<Route>* routes, const Work& work) {
  return columns.cols() < INT32_MAX / 2
             ? forward_routes_in<std::int32_t>(std::move(columns), routes, work)
             : forward_routes_in<std::int64_t>(std::move(columns), routes, work);
}

}  // namespace bitgrid
