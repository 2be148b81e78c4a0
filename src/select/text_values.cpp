#include "select/text_values.hpp"

#include <cmath>
#include <cstring>

#include "bitgrid/detail/value_types.hpp"
#include "files/unicode.hpp"
#include "select/text_cells.hpp"

namespace bitgrid::io {

std::optional<Number> value_in(std::string_view field, Letters letters) {
  if (const std::optional<double> value = value_of(field))
    return std::abs(*value) >= 0x1p53 ? exact_number_in(field).value_or(*value) : *value;
  if (letters == Letters::refused) return {};
  if (field == "." || field == " ") return 0;
  const std::string_view character = take_character(field);
  return field.empty() ? std::optional<Number>(code_of(character)) : std::nullopt;
}

bool holds_only_numbers(const TextGrid& grid) {
  bool numbers = true;
  for_each_field(grid, [&](Cell, std::string_view field) { numbers = numbers && value_of(field); });
  return numbers;
}

RasterPtr values_in_text(const InputFile& file, const TextGrid& grid, Letters letters) {
  std::shared_ptr<Grid> others;
  const auto for_each_value = [&](auto&& visit) {
    for_each_field(grid, [&](Cell cell, std::string_view field) {
      std::optional<Number> value = value_in(field, Letters::refused);
      if (!value || field.empty()) {
        if (!others) others = std::make_shared<Grid>(std::ssize(grid.rows), grid.cols);
        others->set(cell);
      }
      if (!value) value = value_in(field, letters);
      if (!value) file.fail_at(grid.rows[cell.row].number, "{} is not a number", in_quotes(field));
      visit(cell, *value);
    });
  };
  bool fits_signed = true;
  bool fits_unsigned = true;
  for_each_value([&](Cell, Number value) {
    const bool whole = value == std::trunc(value);
    fits_signed = fits_signed && whole && value >= -0x1p63L && value < 0x1p63L;
    fits_unsigned = fits_unsigned && whole && value >= 0 && value < 0x1p64L;
  });
  const ValueType type =
      fits_signed ? ValueType::int64 : (fits_unsigned ? ValueType::uint64 : ValueType::float64);
  auto raster = std::make_unique<StoredRaster>(Layout{.content = Content::array,
                                                      .rows = std::ssize(grid.rows),
                                                      .cols = grid.cols,
                                                      .type = type,
                                                      .notes = grid.notes,
                                                      .letters = others});
  with_type(type, [&]<class T>(T) {
    for_each_value([&](Cell cell, Number value) {
      const auto own = static_cast<T>(value);
      std::memcpy(&raster->bytes[(cell.row * grid.cols + cell.col) * sizeof own], &own, sizeof own);
    });
  });
  return raster;
}

}  // namespace bitgrid::io
