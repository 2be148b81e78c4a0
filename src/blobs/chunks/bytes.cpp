// Results travel as plain bytes, which Dask can weigh and send as they are.
#include <cstring>

#include "bitgrid/error.hpp"
#include "blobs/chunks/region.hpp"

namespace bitgrid {
namespace {

template <class Thing, class Transfer>
void for_each_field(Thing& thing, Transfer& transfer) {
  using Plain = std::remove_const_t<Thing>;
  if constexpr (std::is_same_v<Plain, Plan>) {
    transfer(thing.ends);
    transfer(thing.links);
  } else {
    transfer(thing.unsigned_values);
    transfer(thing.members.list);
    transfer(thing.members.brightness);
    transfer(thing.members.images);
  }
  if constexpr (std::is_same_v<Plain, Finished>) transfer(thing.links);
  if constexpr (std::is_same_v<Plain, Region>) {
    transfer(thing.start);
    transfer(thing.stop);
    transfer(thing.entries);
    for (auto& face : thing.faces) transfer(face);
  }
}

// A list's length comes before its items.
struct ByteWriter {
  template <class T>
  void operator()(const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class T>
  void operator()(const std::vector<T>& list) {
    (*this)(list.size());
    if (!list.empty())
      bytes.append(reinterpret_cast<const char*>(list.data()), list.size() * sizeof(T));
  }

  std::string bytes;
};

struct ByteReader {
  template <class T>
  void operator()(T& value) {
    std::memcpy(&value, take(1, sizeof value), sizeof value);
  }
  template <class T>
  void operator()(std::vector<T>& list) {
    std::size_t length = 0;
    (*this)(length);
    const char* items = take(length, sizeof(T));
    list.resize(length);
    if (length > 0) std::memcpy(list.data(), items, length * sizeof(T));
  }
  const char* take(std::size_t count, std::size_t size) {
    if (count > bytes.size() / size) throw InvalidArgument("a chunk's summary is cut off");
    return std::exchange(bytes, bytes.substr(count * size)).data();
  }

  std::string_view bytes;
};

template <class T>
std::string to_bytes(const T& thing) {
  ByteWriter writer;
  for_each_field(thing, writer);
  return std::move(writer.bytes);
}

}  // namespace

template <class T>
T from_bytes(std::string_view bytes) {
  T thing;
  ByteReader reader{bytes};
  for_each_field(thing, reader);
  return thing;
}

template Region from_bytes(std::string_view);
template Plan from_bytes(std::string_view);
template Finished from_bytes(std::string_view);

detail::ChunkResult result_of(const Region& region, const Plan& plan, const Finished& finished,
                              const detail::ChunkJob& job) {
  detail::ChunkResult result{to_bytes(region), to_bytes(plan),
                             job.is_for_table() ? to_bytes(finished) : ""};
  for (const Entry& entry : region.entries) result.count += entry.count;
  return result;
}

}  // namespace bitgrid
