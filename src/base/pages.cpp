#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

#include "bitgrid/buffer.hpp"

namespace bitgrid::detail {

Pages::Pages(std::size_t count, std::size_t item_size, Touch touch) : count_(count) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (count > (SIZE_MAX / 2) / item_size) throw std::bad_alloc();
  const std::size_t bytes = count * item_size;
  // The allocator reuses what was freed, which beats new pages unless few would be touched.
  if (bytes < (touch == Touch::sparsely ? huge_page / 2 : 2 * huge_page)) {
    const std::size_t some = std::max<std::size_t>(bytes, 1);
    block_ = data_ = touch == Touch::wholly ? std::malloc(some) : std::calloc(some, 1);
    if (block_ == nullptr) throw std::bad_alloc();
    return;
  }
  const std::size_t mapped = bytes + 2 * huge_page;
  void* block = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
  block_ = block;
  mapped_ = mapped;
  // Start near a huge page's boundary, but not on it: the columns of a table are written side by
  // side, and would otherwise all fall in the same sets of the cache.
  const auto address = reinterpret_cast<std::uintptr_t>(block);
  const std::size_t to_boundary = -address % huge_page;
  constexpr std::size_t line = 64;
  constexpr std::size_t places = 61;  // A prime, so that blocks at any even spacing differ.
  const std::size_t stagger = bytes % huge_page == 0 ? 0 : address / huge_page % places * line;
  data_ = static_cast<char*>(block) + to_boundary + stagger;
#ifdef MADV_HUGEPAGE
  madvise(block, mapped, touch == Touch::sparsely ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
#endif
}

Pages::~Pages() {
  if (mapped_ != 0) {
    munmap(block_, mapped_);
  } else {
    std::free(block_);
  }
}

}  // namespace bitgrid::detail
