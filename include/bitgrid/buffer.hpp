#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace bitgrid {

namespace detail {

/// How memory will be used. What is written `wholly` before it is read need not start as zeros.
enum class Touch { densely, sparsely, wholly };

/// Memory that is zeroed unless it is to be written wholly. Large blocks come straight from the
/// system, so untouched pages cost nothing; those that will be touched densely ask for huge pages.
class Pages {
 public:
  Pages() = default;
  Pages(std::size_t count, std::size_t item_size, Touch touch);
  Pages(const Pages&) = delete;
  Pages(Pages&& other) noexcept { swap(other); }
  Pages& operator=(const Pages&) = delete;
  Pages& operator=(Pages&& other) noexcept {
    Pages(std::move(other)).swap(*this);
    return *this;
  }
  ~Pages();

  [[nodiscard]] void* data() const { return data_; }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  void swap(Pages& other) noexcept {
    std::swap(block_, other.block_);
    std::swap(data_, other.data_);
    std::swap(mapped_, other.mapped_);
    std::swap(count_, other.count_);
  }

  void* block_ = nullptr;
  void* data_ = nullptr;
  std::size_t mapped_ = 0;
  std::size_t count_ = 0;
};

}  // namespace detail

/// An array of fixed size that starts as zeros. Unlike std::vector, it does not write them itself.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(std::size_t size, detail::Touch touch = detail::Touch::densely)
      : pages_(size, sizeof(T), touch) {}
  Buffer(const Buffer& other) : Buffer(other.size()) { std::copy_n(other.data(), size(), data()); }
  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(const Buffer& other) {
    if (this != &other) *this = Buffer(other);
    return *this;
  }
  Buffer& operator=(Buffer&&) noexcept = default;
  ~Buffer() = default;

  [[nodiscard]] std::size_t size() const { return pages_.count(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(pages_.data()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(pages_.data()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

  friend bool operator==(const Buffer& a, const Buffer& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  detail::Pages pages_;
};

}  // namespace bitgrid
