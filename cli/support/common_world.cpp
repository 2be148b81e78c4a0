#include "support/common_world.hpp"

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/units.hpp"

namespace bitgrid::cli {

CommonWorld::CommonWorld(std::span<const std::pair<std::string, ReadOptions>> files,
                         bool of_volumes)
    : of_volumes_(of_volumes) {
  std::vector<std::optional<Transform>> passed_over;
  bool has_own_kind = false;
  for (const auto& [file, options] : files) {
    std::error_code ignored;
    // A pipe can be read only once, so it is given room for everything.
    const bool is_pipe =
        !options.internal.open_files && (file == "-" || std::filesystem::is_other(file, ignored));
    io::Header header{Transform{.placed = true, .unit = "any"}, of_volumes};
    try {
      if (!is_pipe) header = io::header_of(file, options);
    } catch (const std::exception&) {
      continue;  // It is reported when its turn comes.
    }
    if (header.is_volume != of_volumes) {
      passed_over.push_back(header.transform);
      continue;
    }
    has_own_kind = has_own_kind || !is_pipe;
    add(header.transform, is_pipe);
    if (fullest_ && fullest_->placed && !fullest_->degrees && !unit_.empty()) break;
  }
  if (of_volumes || has_own_kind || passed_over.empty()) return;
  of_volumes_ = true;
  for (const std::optional<Transform>& own : passed_over) add(own, false);
}

void CommonWorld::add(const std::optional<Transform>& own, bool is_pipe) {
  if (!own) return;
  if (unit_.empty() && !is_pipe) unit_ = detail::length_unit(*own);
  if (system_.empty()) system_ = own->internal.name;
  if (!fullest_) fullest_ = {.degrees = true};
  fullest_->degrees = fullest_->degrees && own->degrees;
  fullest_->placed = fullest_->placed || own->placed;
  if (fullest_->unit.empty()) fullest_->unit = detail::length_unit(*own);
}

std::optional<double> CommonWorld::scale_of(const GridView& grid) const {
  if (unit_.empty() || grid.transform() == nullptr) return 1;
  return io::units_in(detail::length_unit(*grid.transform()), unit_);
}

void CommonWorld::to_own_unit(BlobOptions& filters, const GridView& grid) const {
  const double scale = scale_of(grid).value_or(1);
  for (std::optional<double>* limit : {&filters.world_min_area, &filters.world_max_area}) {
    if (*limit) **limit /= scale * scale * (grid.internal.volume ? scale : 1);
  }
}

void CommonWorld::to_common_unit(BlobTable& table, const GridView& grid) const {
  const std::optional<double> scale = scale_of(grid);
  if (unit_.empty() || !(table.world_area || table.world_volume)) return;
  table.world_unit = scale ? unit_ : "";
  detail::scale_world(table, scale);
}

std::vector<Note> CommonWorld::notes_on(const GridView& grid, bool in_one_table) const {
  const Transform* own = grid.transform();
  std::vector<Note> notes;
  if (own == nullptr) return notes;
  if (const std::optional<double> scale = scale_of(grid); scale != 1) {
    const std::string unit = detail::length_unit(*own).empty()
                                 ? "which is unknown"
                                 : io::printable(detail::length_unit(*own));
    std::string text = fmt::format("its unit, {}, {} converted to this run's, {}", unit,
                                   scale ? "is" : "cannot be", io::printable(unit_));
    if (!scale)
      text += fmt::format("; {}limits on areas apply in its own unit",
                          in_one_table ? "its areas and lengths in the world are blank, and " : "");
    notes.push_back({scale ? Note::Kind::note : Note::Kind::warning, text});
  }
  if (const std::string& system = own->internal.name;
      in_one_table && !system.empty() && !system_.empty() && system != system_) {
    notes.push_back(
        {Note::Kind::note,
         fmt::format("its world_x and world_y are in {}, and those of an earlier file in {}",
                     io::printable(system), io::printable(system_))});
  }
  return notes;
}

}  // namespace bitgrid::cli
