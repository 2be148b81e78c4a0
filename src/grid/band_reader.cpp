#include "grid/band_reader.hpp"

#include "bitgrid/detail/checks.hpp"
#include "grid/arrays.hpp"
#include "simd/pack.hpp"

namespace bitgrid {

char* Band::make_room_for_values(ValueType type, std::int64_t cols) {
  const std::int64_t size = size_of(type);
  Word* space = value_space.reserve(rows * cols * size / 8 + 1);
  values = {space, type, rows, cols, cols * size, size};
  return reinterpret_cast<char*>(space);
}

void* Band::own_values() {
  if (values.data == value_space.data()) return value_space.data();
  const ArrayView lent = values;
  make_room_for_values(lent.type, lent.cols);
  copy_array(lent, value_space.data());
  return value_space.data();
}

BandReader::BandReader(GridView view, std::optional<detail::Colour> values)
    : view_(std::move(view)), colour_(values) {
  const detail::Shown shown = view_.internal.shown;
  if ((shown == detail::Shown::nonzero || shown == detail::Shown::zero) && !colour_)
    colour_ = detail::Colour::code;
  if (!colour_) return;
  if (view_.internal.values) {
    values_ = view_.internal.values->form(*colour_);
    if (!streams())
      detail::check_same_extent("the map's values", {1, values_->rows, values_->cols},
                                {1, view_.rows(), view_.cols()});
  } else if (view_.grid_ == nullptr && !streams()) {
    values_ = view_.array_;
  }
}

bool BandReader::has_nodata() const {
  if (streams()) return view_.source_->has_nodata();
  return view_.grid_ != nullptr ? view_.valid_ != nullptr : is_float(view_.array_.type);
}

bool BandReader::shows_nonzero_integers() const {
  if (!values_ || is_float(values_->type) || streams()) return false;
  return view_.internal.shown == detail::Shown::nonzero ||
         (view_.internal.shown == detail::Shown::selected && view_.grid_ == nullptr);
}

void BandReader::fill(const Task& task, Band& band, Word* cells, Word* valid) {
  if (!streams()) {
    const ArrayView part =
        values_
            ? band.values
            : part_of(view_.array_, {band.first_row, 0, band.first_row + band.rows, view_.cols()});
    pack_array(part, Packing::nonzero, cells);
    if (valid != nullptr) pack_array(part, Packing::not_nan, valid);
    return;
  }
  const std::size_t words = words_for(view_.cols());
  char* values = values_ ? band.make_room_for_values(values_->type, view_.cols()) : nullptr;
  task.in_order(turn_, [&] {
    for (std::int64_t r = 0; r < band.rows; ++r) {
      view_.source_->read_row(
          band.first_row + r, {cells + r * words, words},
          valid == nullptr ? std::span<Word>() : std::span(valid + r * words, words));
      trim_row(cells + r * words, view_.cols());
      if (values != nullptr && colour_)
        copy_array(view_.internal.values->array(*colour_), values + r * band.values.row_stride);
    }
  });
}

void BandReader::show_others(Band& band) const {
  const std::int64_t words = words_for(view_.cols());
  Word* cells = band.cell_space.reserve(band.rows * words);
  if (view_.internal.shown == detail::Shown::all) {
    std::fill_n(cells, band.rows * words, 0);
  } else {
    pack_array(band.values, Packing::nonzero, cells);
  }
  for (std::int64_t r = 0; view_.internal.shown != detail::Shown::nonzero && r < band.rows; ++r)
    invert_row(cells + r * words, view_.cols());
  for (std::int64_t w = 0; band.valid != nullptr && w < band.rows * words; ++w)
    cells[w] &= band.valid[w];
  band.cells = cells;
}

std::span<const char> BandReader::plain_rows(std::int64_t first, std::int64_t count) const {
  constexpr std::int64_t most_bytes = 1 << 18;
  const ArrayView& array = view_.array_;
  const bool plain = array.data != nullptr && array.internal.rows == 0 &&
                     array.row_stride == array.cols * size_of(array.type);
  if (!plain || first + count > array.rows || count * array.row_stride > most_bytes) return {};
  return {address_of(array, first, 0), static_cast<std::size_t>(count * array.row_stride)};
}

// Says which rows the band has, and lends it their values if those are in memory.
void BandReader::place(const Task& task, std::int64_t height, Band& band) const {
  band.first_row = task.index * height;
  band.rows = std::min(height, view_.rows() - band.first_row);
  if (!values_ || streams()) return;
  band.values = part_of(*values_, {band.first_row, 0, band.first_row + band.rows, view_.cols()});
  const ArrayView& lent = band.values;
  if (lent.swapped || lent.col_stride != size_of(lent.type) || lent.internal.rows != 0)
    band.own_values();
}

void BandReader::read(const Task& task, std::int64_t height, bool with_valid, Band& band,
                      Grid* copy) {
  place(task, height, band);
  const bool as_selected = view_.internal.shown == detail::Shown::selected;
  with_valid = (with_valid || !as_selected) && has_nodata();
  const std::size_t words = words_for(view_.cols());
  Word* kept = copy == nullptr ? nullptr : copy->row(band.first_row).data();
  if (view_.grid_ != nullptr) {
    band.cells = view_.grid_->row(band.first_row).data();
    band.valid = with_valid ? view_.valid_->row(band.first_row).data() : nullptr;
  } else {
    Word* cells = kept != nullptr ? kept : band.cell_space.reserve(band.rows * words);
    Word* valid = with_valid ? band.valid_space.reserve(band.rows * words) : nullptr;
    fill(task, band, cells, valid);
    band.cells = cells;
    band.valid = valid;
  }
  if (colour_ && !values_) {
    auto* bytes =
        reinterpret_cast<std::uint8_t*>(band.make_room_for_values(ValueType::uint8, view_.cols()));
    for (std::int64_t r = 0; r < band.rows; ++r)
      simd::unpack(band.cells + r * words, view_.cols(), bytes + r * view_.cols());
  }
  if (!as_selected) show_others(band);
  if (kept != nullptr && kept != band.cells) std::copy_n(band.cells, band.rows * words, kept);
}

void BandReader::read_values(const Task& task, std::int64_t height, Band& band) {
  if (!values_ || streams()) return read(task, height, true, band);
  place(task, height, band);
  band.valid = view_.valid_ == nullptr ? nullptr : view_.valid_->row(band.first_row).data();
}

bool BandReader::packs_best_at_once() const {
  return is_by_planes(view_.array_) && !has_nodata() &&
         view_.internal.shown == detail::Shown::selected;
}

Grid BandReader::copy(const Work& work) {
  if (grid() != nullptr) return *grid();
  Grid result(view_.rows(), view_.cols());
  const std::int64_t height = packs_best_at_once()    ? 256 * extent_of(view_).rows
                              : view_.internal.volume ? band_height(view_)
                                                      : 8 * band_height(view_);
  const std::int64_t count = divide_up(view_.rows(), height);
  run_tasks(count, streams() ? 1 : work.workers(count), work, [&](const Task& task) {
    Band band;
    read(task, height, false, band, &result);
  });
  return result;
}

Grid BandReader::copy(const Box& box) const {
  if (grid() != nullptr) return cropped(*grid(), box);
  const Box inside = box.within({0, 0, view_.rows(), view_.cols()});
  if (inside.empty()) return {box.rows(), box.cols()};
  Grid part(inside.rows(), inside.cols());
  pack_array(part_of(view_.array_, inside), Packing::nonzero, part.row(0).data());
  if (inside == box) return part;
  return cropped(part, {box.top - inside.top, box.left - inside.left, box.bottom - inside.top,
                        box.right - inside.left});
}

ValueType detail::type_of_values(const GridView& grid) {
  return BandReader(grid, Colour::code).value_type();
}

WholeGrid::WholeGrid(const GridView& view, const Work& work) : owner_(view.internal.owner) {
  BandReader reader(view);
  borrowed_ = reader.grid();
  if (borrowed_ == nullptr) copy_ = reader.copy(work);
}

}  // namespace bitgrid
