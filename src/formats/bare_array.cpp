#include "formats/bare_array.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "formats/samples.hpp"
#include "grid/bits.hpp"

namespace bitgrid::io {
namespace {

constexpr std::int64_t band_bytes = 32 << 20;

// `from` has `lines` lines of `length` items. Item i of line l goes to item l of line i.
void transpose_items(const std::uint8_t* from, std::int64_t lines, std::int64_t length,
                     std::int64_t size, std::uint8_t* to, std::int64_t to_length) {
  constexpr std::int64_t group = 64;
  const auto move = [&](auto item_size) {
    for (std::int64_t first = 0; first < lines; first += group) {
      for (std::int64_t i = 0; i < length; ++i) {
        for (std::int64_t l = first; l < std::min(first + group, lines); ++l)
          std::memcpy(to + (i * to_length + l) * item_size, from + (l * length + i) * item_size,
                      item_size);
      }
    }
  };
  if (size == 1) return move(std::integral_constant<std::int64_t, 1>());
  if (size == 2) return move(std::integral_constant<std::int64_t, 2>());
  size == 4 ? move(std::integral_constant<std::int64_t, 4>()) : move(size);
}

struct RawForm {
  std::vector<std::int64_t> sides;
  ValueType type = ValueType::uint8;
  bool swapped = false;
};

RawForm raw_form_of(std::string_view text) {
  RawForm form;
  const std::size_t colon = std::min(text.find(':'), text.size());
  std::string sides(text.substr(0, colon));
  std::ranges::replace(sides, ',', ' ');
  for (const std::string_view side : words_of(sides))
    form.sides.push_back(integer_in(side).value_or(0));
  std::string_view type = trimmed(text.substr(std::min(colon + 1, text.size())));
  form.swapped = type.ends_with("be");
  if (form.swapped) type.remove_suffix(2);
  const auto* named = std::ranges::find(type_names, type);
  if (form.sides.size() < 2 || form.sides.size() > 3 || std::ranges::min(form.sides) < 1 ||
      named == type_names.end()) {
    throw InvalidArgument(fmt::format(
        "{} is not PLANES,ROWS,COLS:TYPE, such as 400,400,400:uint8; the type may be {}, with be "
        "after it if the highest byte comes first",
        in_quotes(text), one_of({type_names.begin(), type_names.end()})));
  }
  form.type = static_cast<ValueType>(named - type_names.begin());
  return form;
}

class Raw : public Raster {
 public:
  Raw(File file, const RawForm& form, const ReadOptions& options)
      : file_(std::move(file)), swapped_(form.swapped) {
    layout = {.format = "raw",
              .content = Content::array,
              .rows = form.sides.end()[-2],
              .cols = form.sides.back(),
              .type = form.type};
    check_cells(*file_, layout.rows, layout.cols, options);
    if (form.sides.size() == 3) make_volume(*file_, layout, form.sides[0], options);
    const std::int64_t needed = layout.rows * layout.row_bytes();
    if (file_->size() != needed) {
      file_->fail("it has {} bytes, but {} of {} take {}", file_->size(),
                  layout.extent().in_words(), layout.kind_in_words(), needed);
    }
    rows_.emplace(*file_, ArrayPlace{0, size_of(form.type), layout.extent()});
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    const std::uint8_t* stored = rows_->read(row);
    if (!swapped_) return stored;
    samples_.assign(stored, stored + layout.row_bytes());
    swap_each(samples_.data(), layout.cols, size_of(layout.type));
    return samples_.data();
  }

 private:
  File file_;
  bool swapped_;
  std::optional<ArrayRows> rows_;
  std::vector<std::uint8_t> samples_;
};

}  // namespace

const std::uint8_t* ArrayRows::read(std::int64_t row) {
  if (place_.fortran_order)
    return place_.extent.planes > 1 ? gather_from_plane(row) : gather_row(row);
  if (row == 0) stream_.seek(place_.start);
  return stream_.take(place_.extent.cols * place_.item_size);
}

// In Fortran order, a band of rows is a short piece of every column.
const std::uint8_t* ArrayRows::gather_row(std::int64_t row) {
  const auto [planes, rows, cols, is_volume] = place_.extent;
  const std::int64_t size = place_.item_size;
  const std::int64_t line = std::max<std::int64_t>(cols, 1) * size;
  const std::int64_t height = std::clamp<std::int64_t>(band_bytes / line, 1, rows);
  if (row % height == 0) {
    constexpr std::int64_t group = 64;
    const std::int64_t length = std::min(height, rows - row);
    band_.resize(height * line);
    turned_.resize(std::min(group, cols) * length * size);
    for (std::int64_t left = 0; left < cols; left += group) {
      const std::int64_t width = std::min(group, cols - left);
      for (std::int64_t c = 0; c < width; ++c)
        file_.read(place_.start + ((left + c) * rows + row) * size, &turned_[c * length * size],
                   length * size);
      transpose_items(turned_.data(), width, length, size, &band_[left * size], cols);
    }
  }
  return &band_[row % height * line];
}

std::int64_t ArrayRows::lines_in_a_block() const {
  return std::max<std::int64_t>(band_bytes / (place_.extent.planes * place_.item_size), 1);
}

// A plane is one number of every line that runs through the planes. Blocks of such lines are turned
// once, so that each holds a long piece of every plane.
void ArrayRows::spool_planes() {
  const auto [planes, rows, cols, is_volume] = place_.extent;
  const std::int64_t line = planes * place_.item_size;
  Spool spool(std::min(2 * band_bytes, rows * cols * line));
  for (std::int64_t first = 0; first < rows * cols; first += lines_in_a_block()) {
    const std::int64_t lines = std::min(lines_in_a_block(), rows * cols - first);
    band_.resize(lines * line);
    turned_.resize(lines * line);
    file_.read(place_.start + first * line, band_.data(), lines * line);
    transpose_items(band_.data(), lines, planes, place_.item_size, turned_.data(), lines);
    spool.append(std::as_bytes(std::span(turned_)));
  }
  planes_ = std::move(spool);
}

const std::uint8_t* ArrayRows::gather_from_plane(std::int64_t row) {
  const auto [planes, rows, cols, is_volume] = place_.extent;
  const std::int64_t size = place_.item_size;
  if (!planes_) spool_planes();
  if (row % rows == 0) {
    band_.resize(rows * cols * size);
    turned_.resize(band_.size());
    for (std::int64_t first = 0; first < rows * cols; first += lines_in_a_block()) {
      const std::int64_t lines = std::min(lines_in_a_block(), rows * cols - first);
      planes_->read((first * planes + row / rows * lines) * size,
                    std::as_writable_bytes(std::span(&turned_[first * size], lines * size)));
    }
    transpose_items(turned_.data(), cols, rows, size, band_.data(), cols);
  }
  return band_.data() + row % rows * cols * size;
}

void check_raw(std::string_view form) { raw_form_of(form); }

RasterPtr open_raw(const File& file, const ReadOptions& options) {
  return std::make_unique<Raw>(file, raw_form_of(options.raw), options);
}

}  // namespace bitgrid::io
