#include "path/spread/terrain.hpp"

#include <fmt/format.h>

#include <cmath>

#include "bitgrid/error.hpp"
#include "grid/arrays.hpp"
#include "grid/cell_sides.hpp"
#include "path/cost.hpp"
#include "path/markers.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace {

// Whether the user chose the open cells. An array's default, its nonzero cells, would close those
// that cost 0.
bool has_own_selection(const GridView& grid) {
  const Map* map = grid.internal.map;
  if (map != nullptr) return !map->internal.by_default || map->internal.inverted;
  return !grid.internal.values && BandReader(grid).array().data == nullptr;
}

std::int64_t rows_at_once(const Extent& extent, std::int64_t cols) {
  return extent.is_volume ? usual_band_planes(extent) * extent.layer_rows()
                          : usual_band_height(cols);
}

// Puts the cost of each value in its place.
void look_up(const std::map<double, double>& table, ValueType type, std::span<double> costs) {
  // A float matches the key that was rounded to it.
  const double slack = type == ValueType::float32 ? 0x1p-24 : 0;
  double last = NAN;
  double cost = no_length;
  for (double& value : costs) {
    if (value != last) {
      last = value;
      const auto listed = table.lower_bound(value - std::abs(value) * slack);
      const bool matches =
          listed != table.end() && listed->first <= value + std::abs(value) * slack;
      cost = matches ? listed->second : no_length;
    }
    value = cost;
  }
}

}  // namespace

TerrainReader::TerrainReader(const GridView& grid, const std::optional<Costs>& costs,
                             const Work& work)
    : extent_(extent_of(grid)), world_(grid.transform()) {
  if (!costs || costs->values || has_own_selection(grid)) {
    selected_ = with_markers_open(grid);
    if (BandReader reader(*selected_); reader.streams()) {
      selected_ = GridView(reader.copy(work));
      selected_->internal.volume = grid.internal.volume;
    }
  }
  if (!costs) return;
  const GridView& source = costs->values ? *costs->values : grid;
  const std::shared_ptr<detail::StoredValues>& stored = source.internal.values;
  if (stored) file_ = stored->file();
  check_same_extent(Message("the cost image").about(file_), extent_of(source), extent_);
  const Map* map = source.internal.map;
  if (map != nullptr && map->internal.has_own_rule && costs->table.empty() &&
      stored == grid.internal.values) {
    throw InvalidArgument(
        Message{"a robot map's shades are not costs; give another grid of costs, or keep away from "
                "its walls with ",
                Option{"world_clearance"}}
            .about(file_));
  }
  take_table(costs->table);
  take_values(source, work);
  if (table_.empty() && stored) take_letters(stored->storage().letters);
  if (map == nullptr) return;
  markers_ = map->markers.start;
  markers_.insert(markers_.end(), map->markers.goal.begin(), map->markers.goal.end());
  std::ranges::sort(markers_);
}

void TerrainReader::take_table(const std::map<double, double>& table) {
  table_ = table;
  for (const auto& [value, cost] : table) {
    if (cost < 0) throw InvalidArgument(fmt::format("a cost in the table is {}, below 0", cost));
    marker_cost_ = std::min(marker_cost_, cost);
  }
}

// The numbers of a text are packed, and in the machine's byte order.
void TerrainReader::take_letters(std::shared_ptr<const Grid> letters) {
  letters_ = std::move(letters);
  if (!letters_) return;
  std::vector<double> costs(extent_.cols);
  for (std::int64_t r = 0; r < extent_.rows; ++r) {
    convert(part_of(*values_, {r, 0, r + 1, extent_.cols}), {r, 0}, costs);
    for (const double cost : costs)
      marker_cost_ = cost >= 0 ? std::min(marker_cost_, cost) : marker_cost_;
  }
}

void TerrainReader::take_values(const GridView& source, const Work& work) {
  BandReader reader(source, table_.empty() ? detail::Colour::luma : detail::Colour::code);
  values_ = reader.values();
  valid_ = reader.valid();
  if (values_) return;
  const std::int64_t size = size_of(reader.value_type());
  own_values_ = Buffer<std::byte>(extent_.cells() * size);
  values_ = {own_values_.data(), reader.value_type(),  source.rows(),
             source.cols(),      source.cols() * size, size};
  if (reader.has_nodata()) valid_ = &(own_valid_ = Grid(source.rows(), source.cols()));
  Band band;
  run_tasks(extent_.cells() == 0 ? 0 : band_count(source), 1, work, [&](const Task& task) {
    reader.read(task, band_height(source), true, band);
    copy_array(band.values, &own_values_[band.first_row * source.cols() * size]);
    if (band.valid != nullptr)
      std::copy_n(band.valid, band.rows * words_for(source.cols()),
                  own_valid_.row(band.first_row).data());
  });
}

Grid TerrainReader::selected_in(const Box& box, const Work& work) const {
  Grid open(box.rows(), box.cols(), true);
  if (selected_)
    open = box == whole() ? BandReader(*selected_).copy(work) : BandReader(*selected_).copy(box);
  if (valid_ != nullptr) keep_common(open, cropped(*valid_, box));
  return open;
}

simd::CostPlane TerrainReader::borrowed(const Box& box) const {
  const ArrayView& all = *values_;
  const std::int64_t size = size_of(all.type);
  if (box != whole() || !table_.empty() || letters_ || all.swapped || all.internal.rows != 0 ||
      all.col_stride != size || all.row_stride != all.cols * size ||
      reinterpret_cast<std::uintptr_t>(all.data) % size != 0)
    return {};
  return {all.type == ValueType::float32 ? static_cast<const float*>(all.data) : nullptr,
          all.type == ValueType::float64 && borrows_doubles_ ? static_cast<const double*>(all.data)
                                                             : nullptr};
}

// The row is packed, and in the machine's byte order.
void TerrainReader::convert(const ArrayView& row, Cell first, std::span<double> costs) const {
  with_type(row.type, [&]<class T>(T) {
    const T* const numbers = static_cast<const T*>(row.data);
    std::copy_n(numbers, costs.size(), costs.begin());
  });
  if (table_.empty() && !letters_) return;
  for (std::int64_t c = 0; letters_ && c < std::ssize(costs); ++c) {
    if (letters_->at({first.row, first.col + c})) costs[c] = no_length;
  }
  if (!table_.empty()) look_up(table_, row.type, costs);
  const Cell end{first.row, first.col + std::ssize(costs)};
  for (auto at = std::ranges::lower_bound(markers_, first); at != markers_.end() && *at < end;
       ++at) {
    if (costs[at->col - first.col] == no_length) costs[at->col - first.col] = marker_cost_;
  }
}

// Only cells that cost less than any before them are looked at one by one.
template <class T>
void TerrainReader::close_costless(std::span<const T> costs, Cell first, std::span<Word> open,
                                   double& least) const {
  constexpr std::size_t words_at_once = 32;
  constexpr T lowest = -std::numeric_limits<T>::infinity();
  std::array<Word, words_at_once> found;  // NOLINT(*-member-init): written before it is read.
  for (std::size_t from = 0; from < open.size(); from += words_at_once) {
    const std::size_t count = std::min(64 * words_at_once, costs.size() - 64 * from);
    const std::span<Word> some = open.subspan(from, words_for(static_cast<std::int64_t>(count)));
    const auto find_up_to = [&](T high) {
      simd::pack_range(value_type_of<T>(), &costs[64 * from], count, &lowest, &high, found.data());
    };
    find_up_to(std::numeric_limits<T>::max());
    std::ranges::transform(some, found, some.begin(), std::bit_and());
    find_up_to(std::nextafter(static_cast<T>(least), lowest));
    for (std::size_t w = 0; w < some.size(); ++w) {
      for (Word lower = some[w] & found[w]; lower != 0; lower &= lower - 1) {
        const auto col = static_cast<std::int64_t>(64 * (from + w)) + std::countr_zero(lower);
        least = std::min<double>(least, costs[col]);
        if (least >= 0) continue;
        throw InvalidArgument(Message{
            fmt::format("the cost at {} is {}, below 0; to close such cells, make them nodata, or "
                        "select the others, as with ",
                        extent_.text_of({first.row, first.col + col}), costs[col]),
            Option{"select",
                   ">=0"}}.about(file_));
      }
    }
  }
}

// Closes the cells that have no cost, and returns the least of the others. Unless the costs are
// borrowed, it calls keep(row of the box, its costs). The bands go in order, so that the first
// negative cost is the one that is reported.
template <class Keep>
double TerrainReader::scan(const Box& box, Grid& open, const Work& work, const Keep& keep) const {
  const simd::CostPlane plane = borrowed(box);
  const std::int64_t cols = box.cols();
  const std::int64_t height = rows_at_once(extent_, cols);
  double least = no_length;
  Band band;
  std::vector<double> costs(plane.is_given() ? 0 : cols);
  run_tasks(box.empty() ? 0 : divide_up(box.rows(), height), 1, work, [&](const Task& task) {
    const std::int64_t top = box.top + task.index * height;
    band.rows = std::min(height, box.bottom - top);
    band.values = part_of(*values_, {top, box.left, top + band.rows, box.right});
    if (!plane.is_given()) band.own_values();
    for (Cell first{top, box.left}; first.row < top + band.rows; ++first.row) {
      const std::int64_t r = first.row - box.top;
      if (plane.floats != nullptr) {
        close_costless(std::span(plane.floats + r * cols, cols), first, open.row(r), least);
      } else if (plane.doubles != nullptr) {
        close_costless(std::span(plane.doubles + r * cols, cols), first, open.row(r), least);
      } else {
        convert(part_of(band.values, {first.row - top, 0, first.row - top + 1, cols}), first,
                costs);
        close_costless<double>(costs, first, open.row(r), least);
        keep(r, costs);
      }
    }
  });
  return least;
}

Grid TerrainReader::read_open(const Box& box, const Work& work) const {
  Grid open = selected_in(box, work.part(0, 0.1));
  if (values_) scan(box, open, work.part(0.1, 1), [](std::int64_t, std::span<const double>) {});
  return open;
}

Terrain TerrainReader::read(const Box& box, const Work& work) const {
  if (values_ && world_ != nullptr && !gives_lengths(world_))
    throw InvalidArgument("a raster in degrees that is rotated has no lengths; resample it");
  Terrain terrain{box, extent_.is_volume ? extent_ : Extent{1, box.rows(), box.cols()},
                  gives_lengths(world_) ? world_ : nullptr,
                  selected_in(box, work.part(0, values_ ? 0.1 : 1))};
  if (!values_) return terrain;
  CellCosts& kept = terrain.costs;
  kept.plane = borrowed(box);
  const std::int64_t cells = terrain.extent.cells();
  if (!kept.plane.is_given()) kept.floats = Buffer<float>(cells, detail::Touch::wholly);
  const auto keep = [&](std::int64_t r, std::span<const double> costs) {
    const std::int64_t first = r * box.cols();
    if (kept.doubles.empty()) {
      std::ranges::copy(costs, &kept.floats[first]);
      const auto is_kept = [](double cost, float as_float) {
        return !(cost < as_float || cost > as_float);
      };
      if (std::ranges::equal(costs, std::span(&kept.floats[first], costs.size()), is_kept)) return;
      kept.doubles = Buffer<double>(cells, detail::Touch::wholly);
      std::copy_n(kept.floats.data(), first, kept.doubles.data());
      kept.floats = {};
    }
    std::ranges::copy(costs, &kept.doubles[first]);
  };
  kept.least = scan(box, terrain.open, work.part(0.1, 1), keep);
  if (!kept.doubles.empty()) kept.plane = {.doubles = kept.doubles.data()};
  if (!kept.plane.is_given()) kept.plane = {.floats = kept.floats.data()};
  return terrain;
}

}  // namespace bitgrid
