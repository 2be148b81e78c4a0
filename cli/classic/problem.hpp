// The classic exercises: their input, its limits, and the answer as an online judge expects it.
#pragma once

#include <string>
#include <vector>

#include "bitgrid/detail/input_file.hpp"
#include "bitgrid/grid.hpp"

namespace bitgrid::cli {

/// The selected cells are those written as 1, or as x.
struct Case {
  Grid grid;
  Cell at{};

  friend bool operator==(const Case&, const Case&) = default;
};

using Cases = std::vector<Case>;

struct Problem {
  enum class Header { side, rows_and_cols, cases };

  std::string name;
  std::string (*solve)(const Case&);
  Cell least, most;  ///< Rows and columns.
  Header header = Header::side;
  bool spaced = false;
  std::string_view symbols = "01";
  bool power_of_two = false;
  bool has_cell = false;
  /// Changes a case as little as it can, so that it keeps the statement's other promises.
  void (*mend)(Case&) = [](Case&) {};

  /// Of any size. Throws FileError.
  [[nodiscard]] Cases parse(const io::InputFile& file) const;
  [[nodiscard]] std::string text_of(const Cases& cases) const;
  [[nodiscard]] std::string answer(const Cases& cases) const;

  [[nodiscard]] bool allows_size(std::int64_t rows, std::int64_t cols) const;
};

const std::vector<Problem>& problems();

}  // namespace bitgrid::cli
