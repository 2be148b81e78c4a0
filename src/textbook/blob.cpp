// The size of the blob at a cell is 0 if the cell is not part of the image or has been counted.
// Otherwise it is 1, plus the size at each neighbour.
#include "textbook/classic.hpp"

namespace bitgrid::textbook {

std::int64_t count_cells(Board<Pixel>& image, Cell start, Neighbourhood neighbourhood,
                         Trace& trace) {
  struct Call {
    Cell cell;
    int direction;  // Of the next neighbour, in eighths clockwise from up.
    std::int64_t count;
  };
  std::vector<Call> calls;

  const auto call = [&](Cell cell) {
    trace(Action::call, cell);
    if (!image.contains(cell)) return trace(Action::outside, cell);
    if (image[cell] == Pixel::background) return trace(Action::blocked, cell);
    if (image[cell] == Pixel::counted) return trace(Action::seen, cell);
    image[cell] = Pixel::counted;
    trace(Action::mark, cell);
    calls.push_back({cell, 0, 1});
  };

  std::int64_t size = 0;
  call(start);
  while (!calls.empty()) {
    Call& top = calls.back();
    if (top.direction < 8) {
      const Cell neighbour = top.cell + compass[top.direction];
      top.direction += neighbourhood.has_corners() ? 1 : 2;
      call(neighbour);
    } else {
      size = top.count;
      trace(Action::succeed, top.cell, size);
      calls.pop_back();
      if (!calls.empty()) calls.back().count += size;
    }
  }
  return size;
}

std::int64_t count_all_blobs(Board<Pixel>& image, Neighbourhood neighbourhood, Trace& trace) {
  std::int64_t blobs = 0;
  for (std::int64_t row = 0; row < image.rows; ++row) {
    for (std::int64_t col = 0; col < image.cols; ++col) {
      if (image[{row, col}] != Pixel::image) continue;
      trace(Action::blob, {row, col}, count_cells(image, {row, col}, neighbourhood, trace));
      ++blobs;
    }
  }
  return blobs;
}

}  // namespace bitgrid::textbook
