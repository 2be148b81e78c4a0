// Tries the largest cuts first: whole cases, then rows and columns, then single cells.
#include "classic/trials.hpp"

namespace bitgrid::cli {
namespace {

// Lines [start, start + count), of rows or of columns.
struct Gap {
  std::int64_t start = 0, count = 0;

  [[nodiscard]] std::int64_t source_of(std::int64_t index) const {
    return index < start ? index : index + count;
  }
  [[nodiscard]] std::int64_t after_closing(std::int64_t index) const {
    return index < start ? index : std::max<std::int64_t>(index - count, 0);
  }
};

Case without(const Case& whole, Gap rows, Gap cols) {
  Case part{Grid(whole.grid.rows() - rows.count, whole.grid.cols() - cols.count),
            {rows.after_closing(whole.at.row), cols.after_closing(whole.at.col)}};
  for (Cell cell; cell.row < part.grid.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < part.grid.cols(); ++cell.col)
      part.grid.set(cell, whole.grid.at({rows.source_of(cell.row), cols.source_of(cell.col)}));
  }
  return part;
}

class Shrinker {
 public:
  Shrinker(const Problem& problem, Cases cases, const std::function<bool(const Cases&)>& fails)
      : problem_(problem), cases_(std::move(cases)), fails_(fails) {}

  Cases run() {
    for (bool smaller = true; smaller;) {
      smaller = false;
      for (std::size_t i = 0; i < cases_.size() && !smaller; ++i)
        smaller = drop_case(i) || cut_lines(i) || clear_cells(i);
    }
    return std::move(cases_);
  }

 private:
  bool keep_if_failing(Cases candidate) {
    if (!fails_(candidate)) return false;
    cases_ = std::move(candidate);
    return true;
  }

  bool drop_case(std::size_t index) {
    Cases candidate = cases_;
    candidate.erase(candidate.begin() + static_cast<std::ptrdiff_t>(index));
    return !candidate.empty() && keep_if_failing(std::move(candidate));
  }

  bool cut(std::size_t index, Gap rows, Gap cols) {
    const Grid& grid = cases_[index].grid;
    if (!problem_.allows_size(grid.rows() - rows.count, grid.cols() - cols.count)) return false;
    Cases candidate = cases_;
    problem_.mend(candidate[index] = without(cases_[index], rows, cols));
    return keep_if_failing(std::move(candidate));
  }

  bool cut_lines(std::size_t index) {
    const std::int64_t rows = cases_[index].grid.rows();
    const std::int64_t cols = cases_[index].grid.cols();
    const bool square = problem_.header == Problem::Header::side;
    for (std::int64_t count = std::max(rows, cols) / 2; count > 0; count /= 2) {
      for (std::int64_t r = 0; r + count <= rows; r += count) {
        if (!square && cut(index, {r, count}, {})) return true;
        for (const std::int64_t c : {r, rows - count - r}) {
          if (square && cut(index, {r, count}, {c, count})) return true;
        }
      }
      for (std::int64_t c = 0; c + count <= cols && !square; c += count) {
        if (cut(index, {}, {c, count})) return true;
      }
    }
    return false;
  }

  bool clear_cells(std::size_t index) {
    const Grid before = cases_[index].grid;
    if (before.count() > 1000) return false;
    for (std::int64_t i = 0; i < before.rows() * before.cols(); ++i) {
      const Cell cell{i / before.cols(), i % before.cols()};
      if (!before.at(cell)) continue;
      Cases candidate = cases_;
      candidate[index].grid.set(cell, false);
      problem_.mend(candidate[index]);
      if (candidate[index].grid.count() < cases_[index].grid.count())
        keep_if_failing(std::move(candidate));
    }
    return cases_[index].grid != before;
  }

  const Problem& problem_;
  Cases cases_;
  const std::function<bool(const Cases&)>& fails_;
};

}  // namespace

Cases shrunk(const Problem& problem, Cases cases, const std::function<bool(const Cases&)>& fails) {
  return Shrinker(problem, std::move(cases), fails).run();
}

}  // namespace bitgrid::cli
