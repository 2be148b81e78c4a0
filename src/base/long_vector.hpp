#pragma once

#include <new>
#include <vector>

#include "bitgrid/buffer.hpp"

namespace bitgrid {

/// Takes its memory as a Buffer does. Each block starts with the Pages that own it.
template <class T>
struct PagesAllocator {
  using value_type = T;
  static constexpr std::size_t header = 64;

  PagesAllocator() = default;
  template <class Other>
  PagesAllocator(const PagesAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    detail::Pages pages(header + count * sizeof(T), 1, detail::Touch::wholly);
    auto* block = static_cast<std::byte*>(pages.data());
    new (block) detail::Pages(std::move(pages));
    return reinterpret_cast<T*>(block + header);
  }

  void deallocate(T* items, std::size_t /*count*/) {
    auto* owner = reinterpret_cast<detail::Pages*>(reinterpret_cast<std::byte*>(items) - header);
    const detail::Pages freed = std::move(*std::launder(owner));
  }

  friend bool operator==(PagesAllocator, PagesAllocator) = default;
};

/// For a list that may grow to many megabytes, which the system hands out faster as huge pages.
template <class T>
using LongVector = std::vector<T, PagesAllocator<T>>;

}  // namespace bitgrid
