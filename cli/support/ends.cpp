#include "support/ends.hpp"

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/error.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

const Choices<Side> sides{
    {"left", Side::left}, {"right", Side::right}, {"top", Side::top}, {"bottom", Side::bottom}};

End parse_end(const std::string& text) {
  for (const auto& [word, side] : sides) {
    if (text == word) return side;
  }
  if (text.find(',') == std::string::npos) {
    throw InvalidArgument(io::in_quotes(text) +
                          " is not ROW,COL or one of left, right, top, bottom");
  }
  Cell cell;
  parse_value(text, cell);
  return cell;
}

std::string extent_of(const GridView& grid) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const std::int64_t row : {std::int64_t{0}, grid.rows()}) {
    for (const std::int64_t col : {std::int64_t{0}, grid.cols()}) {
      const WorldPoint corner = grid.transform()->to_world(static_cast<double>(row) - 0.5,
                                                           static_cast<double>(col) - 0.5);
      xs.push_back(corner.x);
      ys.push_back(corner.y);
    }
  }
  return fmt::format("x from {} to {} and y from {} to {}", rounded(std::ranges::min(xs)),
                     rounded(std::ranges::max(xs)), rounded(std::ranges::min(ys)),
                     rounded(std::ranges::max(ys)));
}

}  // namespace

void GivenEnd::add_options(Command& command, const std::string& word, const std::string& help) {
  name = word;
  command.each(
      "--" + name, "ROW,COL|SIDE", [this](const std::string& text) { end = parse_end(text); },
      help);
  command.option("--world-" + name, "X,Y", world, "The same as a point in the world");
  command.excludes("--" + name, {"--world-" + name});
}

void GivenEnd::add_repeated(Command& command, const std::string& word, const std::string& help,
                            std::vector<GivenEnd>& all) {
  command.repeated(
      "--" + word, "ROW,COL|SIDE",
      [word, &all](const std::string& text) {
        all.push_back({word, parse_end(text)});
      },
      help);
  command.repeated(
      "--world-" + word, "X,Y",
      [word, &all](const std::string& text) {
        parse_value(text, all.emplace_back(GivenEnd{word}).world);
      },
      "The same for a point in the world");
}

std::optional<End> GivenEnd::on(const GridView& grid) const {
  if (end && !end->side) check_inside(end->cells.front(), grid.rows(), grid.cols(), "--" + name);
  if (!world) return end;
  if (grid.transform() == nullptr || !grid.transform()->placed) {
    throw InvalidArgument(
        fmt::format("--world-{0} needs a file with a place in the world, such as a ROS map or a "
                    "GeoTIFF; give --{0} ROW,COL",
                    name));
  }
  const Cell cell = grid.transform()->to_cell(*world);
  if (cell.row >= 0 && cell.row < grid.rows() && cell.col >= 0 && cell.col < grid.cols())
    return cell;
  throw InvalidArgument(fmt::format("--world-{} {},{} is off the map, whose corners have {}", name,
                                    world->x, world->y, extent_of(grid)));
}

std::string to_text(const End& end) {
  if (end.side) return fmt::format("the {} side", name_of(sides, *end.side));
  return to_text(end.cells[end.cells.size() / 2]) +
         (end.cells.size() > 1 ? " (or another of its cells)" : "");
}

}  // namespace bitgrid::cli
