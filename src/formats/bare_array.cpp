#include "formats/bare_array.hpp"

#include <algorithm>
#include <cstring>

namespace bitgrid::io {
namespace {

constexpr std::int64_t band_bytes = 32 << 20;

// `from` has `lines` lines of `length` items. Item i of line l goes to item l of line i.
void transpose_items(const std::uint8_t* from, std::int64_t lines, std::int64_t length,
                     std::int64_t size, std::uint8_t* to, std::int64_t to_length) {
  constexpr std::int64_t group = 64;
  const auto move = [&](auto item_size) {
    for (std::int64_t first = 0; first < lines; first += group) {
      for (std::int64_t i = 0; i < length; ++i) {
        for (std::int64_t l = first; l < std::min(first + group, lines); ++l)
          std::memcpy(to + (i * to_length + l) * item_size, from + (l * length + i) * item_size,
                      item_size);
      }
    }
  };
  if (size == 1) return move(std::integral_constant<std::int64_t, 1>());
  if (size == 2) return move(std::integral_constant<std::int64_t, 2>());
  size == 4 ? move(std::integral_constant<std::int64_t, 4>()) : move(size);
}

}  // namespace

const std::uint8_t* ArrayRows::read(std::int64_t row) {
  if (place_.fortran_order)
    return place_.extent.planes > 1 ? gather_from_plane(row) : gather_row(row);
  if (row == 0) stream_.seek(place_.start);
  return stream_.take(place_.extent.cols * place_.item_size);
}

// In Fortran order, a band of rows is a short piece of every column.
const std::uint8_t* ArrayRows::gather_row(std::int64_t row) {
  const auto [planes, rows, cols, is_volume] = place_.extent;
  const std::int64_t size = place_.item_size;
  const std::int64_t line = std::max<std::int64_t>(cols, 1) * size;
  const std::int64_t height = std::clamp<std::int64_t>(band_bytes / line, 1, rows);
  if (row % height == 0) {
    constexpr std::int64_t group = 64;
    const std::int64_t length = std::min(height, rows - row);
    band_.resize(height * line);
    turned_.resize(std::min(group, cols) * length * size);
    for (std::int64_t left = 0; left < cols; left += group) {
      const std::int64_t width = std::min(group, cols - left);
      for (std::int64_t c = 0; c < width; ++c)
        file_.read(place_.start + ((left + c) * rows + row) * size, &turned_[c * length * size],
                   length * size);
      transpose_items(turned_.data(), width, length, size, &band_[left * size], cols);
    }
  }
  return &band_[row % height * line];
}

std::int64_t ArrayRows::lines_in_a_block() const {
  return std::max<std::int64_t>(band_bytes / (place_.extent.planes * place_.item_size), 1);
}

// A plane is one number of every line that runs through the planes. Blocks of such lines are turned
// once, so that each holds a long piece of every plane.
void ArrayRows::spool_planes() {
  const auto [planes, rows, cols, is_volume] = place_.extent;
  const std::int64_t line = planes * place_.item_size;
  Spool spool(std::min(2 * band_bytes, rows * cols * line));
  for (std::int64_t first = 0; first < rows * cols; first += lines_in_a_block()) {
    const std::int64_t lines = std::min(lines_in_a_block(), rows * cols - first);
    band_.resize(lines * line);
    turned_.resize(lines * line);
    file_.read(place_.start + first * line, band_.data(), lines * line);
    transpose_items(band_.data(), lines, planes, place_.item_size, turned_.data(), lines);
    spool.append(std::as_bytes(std::span(turned_)));
  }
  planes_ = std::move(spool);
}

const std::uint8_t* ArrayRows::gather_from_plane(std::int64_t row) {
  const auto [planes, rows, cols, is_volume] = place_.extent;
  const std::int64_t size = place_.item_size;
  if (!planes_) spool_planes();
  if (row % rows == 0) {
    band_.resize(rows * cols * size);
    turned_.resize(band_.size());
    for (std::int64_t first = 0; first < rows * cols; first += lines_in_a_block()) {
      const std::int64_t lines = std::min(lines_in_a_block(), rows * cols - first);
      planes_->read((first * planes + row / rows * lines) * size,
                    std::as_writable_bytes(std::span(&turned_[first * size], lines * size)));
    }
    transpose_items(turned_.data(), cols, rows, size, band_.data(), cols);
  }
  return band_.data() + row % rows * cols * size;
}

}  // namespace bitgrid::io
