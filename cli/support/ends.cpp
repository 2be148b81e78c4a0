#include "support/ends.hpp"

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/error.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

const Choices<Side> sides{{"left", Side::left},     {"right", Side::right}, {"top", Side::top},
                          {"bottom", Side::bottom}, {"front", Side::front}, {"back", Side::back}};

void parse_end(const std::string& text, GivenEnd& end) {
  for (const auto& [word, side] : sides) {
    if (text == word) end.side = side;
  }
  end.is_centre = end.takes_centre && text == "centre";
  if (end.side || end.is_centre) return;
  if (text.find(',') == std::string::npos ||
      text.find_first_of("0123456789") == std::string::npos) {
    throw InvalidArgument(
        fmt::format("{} is not ROW,COL or one of left, right, top, bottom{}; in a volume, "
                    "PLANE,ROW,COL, front or back",
                    io::in_quotes(text), end.takes_centre ? ", centre" : ""));
  }
  parse_value(text, end.cell);
}

std::string corners_of(const GridView& grid) {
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
      "--" + name, "[PLANE,]ROW,COL|SIDE",
      [this](const std::string& text) { parse_end(text, *this); }, help);
  command.option("--world-" + name, "X,Y", world, "The same as a point in the world");
  command.excludes("--" + name, {"--world-" + name});
}

void GivenEnd::add_repeated(Command& command, const std::string& word, const std::string& help,
                            std::vector<GivenEnd>& all) {
  command.repeated(
      "--" + word, "[PLANE,]ROW,COL|SIDE",
      [word, &all](const std::string& text) { parse_end(text, all.emplace_back(GivenEnd{word})); },
      help);
  command.repeated(
      "--world-" + word, "X,Y",
      [word, &all](const std::string& text) {
        parse_value(text, all.emplace_back(GivenEnd{word}).world);
      },
      "The same for a point in the world");
}

std::optional<End> GivenEnd::on(const GridView& grid) const {
  if (side) return *side;
  if (!cell.empty()) return detail::extent_of(grid).cell_inside(cell, "--" + name);
  if (!world) return {};
  detail::extent_of(grid).expect_flat("--world-" + name);
  if (!detail::is_placed(grid.transform())) {
    throw InvalidArgument(
        fmt::format("--world-{0} needs a file with a place in the world, such as a ROS map or a "
                    "GeoTIFF; give --{0} ROW,COL",
                    name));
  }
  const Cell at = grid.transform()->to_cell(*world);
  if (detail::extent_of(grid).contains({0, at.row, at.col})) return at;
  throw InvalidArgument(fmt::format("--world-{} {},{} is off the map, whose corners have {}", name,
                                    world->x, world->y, corners_of(grid)));
}

std::string to_text(const End& end, const GridView& grid) {
  if (end.side) return fmt::format("the {} side", name_of(sides, *end.side));
  return detail::extent_of(grid).text_of(end.cells[end.cells.size() / 2]) +
         (end.cells.size() > 1 ? " (or another of its cells)" : "");
}

}  // namespace bitgrid::cli
