// The problem boj3109 as a good student would solve it, to time beside `bitgrid judge`.
#include <iostream>
#include <string>
#include <vector>

namespace {

bool lay(std::vector<std::string>& grid, std::size_t row, std::size_t col) {
  if (row >= grid.size() || grid[row][col] != '.') return false;
  grid[row][col] = 'x';
  return col + 1 == grid[row].size() || lay(grid, row - 1, col + 1) || lay(grid, row, col + 1) ||
         lay(grid, row + 1, col + 1);
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::size_t rows = 0;
  std::size_t cols = 0;
  std::cin >> rows >> cols;
  std::vector<std::string> grid(rows);
  for (std::string& row : grid) std::cin >> row;
  int routes = 0;
  for (std::size_t row = 0; row < rows; ++row) routes += lay(grid, row, 0) ? 1 : 0;
  std::cout << routes << '\n';
}
