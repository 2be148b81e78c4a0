// A table's columns as the front ends show them.
#pragma once

#include <algorithm>

#include "bitgrid/blobs.hpp"

namespace bitgrid {

struct BlobTableAccess {
  /// Calls visit(name, buffer, whether it holds uint64) for each column of numbers, and
  /// visit_unit(name, text) in the place of the unit, if there is one.
  template <class Table, class Visit, class VisitUnit>
  static void for_each_column(Table& table, Visit&& visit, VisitUnit&& visit_unit) {
    const auto numbers = [&](const char* name, auto& column) {
      visit(name, column, std::ranges::count(table.unsigned_columns, name) != 0);
    };
    BlobTable::each_column(table, numbers, [&] {
      if (!table.world_unit.empty()) visit_unit("world_unit", table.world_unit);
    });
  }
};

}  // namespace bitgrid
