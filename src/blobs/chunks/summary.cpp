// A summary travels as plain bytes, which Dask can weigh and send as they are.
#include "blobs/chunks/summary.hpp"

#include <cstring>

#include "bitgrid/error.hpp"

namespace bitgrid {
namespace {

// Calls transfer(address, bytes) for each part in turn. A list's length comes before its items,
// and fit(list, length) between the two.
template <class Summary, class Transfer, class Fit>
void for_each_part(Summary& summary, Transfer&& transfer, Fit&& fit) {
  const auto list = [&](auto& items) {
    std::size_t length = items.size();
    transfer(&length, sizeof length);
    fit(items, length);
    if (length > 0) transfer(items.data(), length * sizeof items[0]);
  };
  transfer(&summary.origin, sizeof summary.origin);
  transfer(&summary.rows, sizeof summary.rows);
  transfer(&summary.cols, sizeof summary.cols);
  transfer(&summary.unsigned_values, sizeof summary.unsigned_values);
  list(summary.first_cells);
  list(summary.totals);
  list(summary.brightness);
  for (auto& side : summary.sides) list(side);
}

}  // namespace

std::string ChunkSummary::to_bytes() const {
  std::string bytes;
  const auto append = [&](const void* from, std::size_t size) {
    bytes.append(static_cast<const char*>(from), size);
  };
  for_each_part(*this, append, [](const auto&, std::size_t) {});
  return bytes;
}

ChunkSummary ChunkSummary::from_bytes(std::string_view bytes) {
  const auto take = [&](void* to, std::size_t size) {
    if (size > bytes.size()) throw InvalidArgument("a chunk's summary is cut off");
    std::memcpy(to, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  ChunkSummary summary;
  for_each_part(summary, take, [](auto& items, std::size_t length) { items.resize(length); });
  return summary;
}

}  // namespace bitgrid
