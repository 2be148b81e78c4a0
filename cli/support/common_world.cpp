#include "support/common_world.hpp"

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/units.hpp"

namespace bitgrid::cli {

CommonWorld::CommonWorld(const std::vector<std::string>& files, const ReadOptions& options) {
  for (const std::string& file : files) {
    std::error_code ignored;
    // A pipe can be read only once, so it is given room for everything.
    const bool is_pipe = file == "-" || std::filesystem::is_other(file, ignored);
    std::optional<Transform> own = Transform{.placed = true, .unit = "any"};
    try {
      if (!is_pipe) own = io::transform_of(file, options);
    } catch (const std::exception&) {
      continue;  // It is reported when its turn comes.
    }
    if (!own) continue;
    if (unit_.empty() && !is_pipe) unit_ = own->length_unit();
    if (!fullest_) fullest_.emplace();
    fullest_->placed = fullest_->placed || own->placed;
    if (fullest_->unit.empty()) fullest_->unit = own->length_unit();
    if (fullest_->placed && !unit_.empty()) break;
  }
}

std::optional<double> CommonWorld::scale_of(const GridView& grid) const {
  if (unit_.empty() || grid.transform() == nullptr) return 1;
  return io::units_in(grid.transform()->length_unit(), unit_);
}

void CommonWorld::to_own_unit(BlobOptions& filters, const GridView& grid) const {
  const double scale = scale_of(grid).value_or(1);
  for (std::optional<double>* limit : {&filters.world_min_area, &filters.world_max_area}) {
    if (*limit) **limit /= scale * scale;
  }
}

void CommonWorld::to_common_unit(BlobTable& table, const GridView& grid) const {
  const std::optional<double> scale = scale_of(grid);
  if (unit_.empty() || !table.world_area) return;
  table.world_unit = scale ? unit_ : "";
  for (auto* column : {&table.world_area, &table.world_x, &table.world_y}) {
    const bool is_area = column == &table.world_area;
    if (!scale) column->reset();
    if (!scale || !*column || (!is_area && grid.transform()->degrees)) continue;
    for (double& value : **column) value *= is_area ? *scale * *scale : *scale;
  }
}

std::vector<Note> CommonWorld::notes_on(const GridView& grid, bool in_one_table) const {
  const std::optional<double> scale = scale_of(grid);
  if (scale == 1) return {};
  const std::string own = grid.transform()->length_unit();
  const std::string units = fmt::format("its unit, {}, {} converted to that of the first file, {}",
                                        own.empty() ? "which is unknown" : io::printable(own),
                                        scale ? "is" : "cannot be", io::printable(unit_));
  if (scale) return {{Note::Kind::note, units}};
  return {{Note::Kind::warning, units +
                                    (in_one_table ? "; its world columns are blank, and " : "; ") +
                                    "limits on areas apply in its own unit"}};
}

}  // namespace bitgrid::cli
