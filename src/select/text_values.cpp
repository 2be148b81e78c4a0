#include "select/text_values.hpp"

#include <cmath>
#include <cstring>

#include "bitgrid/detail/value_types.hpp"
#include "files/unicode.hpp"
#include "select/text_cells.hpp"

namespace bitgrid::io {
namespace {

// Such as 1,200 for the sign ','.
bool may_group_thousands(std::string_view number, char sign) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t at = number.find(sign);
  return at >= 1 && at <= 3 && number.size() == at + 4 && number[0] != '0' &&
         number_in(number, true);
}

// A selection seldom cares whether 1,200 is 1200 or 1.2, but a value does. A sign is in doubt if
// three digits always follow it, and the file has another use for it or another decimal sign.
void expect_plain_numbers(const InputFile& file, const TextGrid& grid) {
  struct Use {
    char sign;
    bool is_decimal = false;
    std::optional<std::pair<std::int64_t, std::string>> in_doubt{};  // A row and its field.
  };
  std::array<Use, 2> uses{{{','}, {'.'}}};
  for_each_field(grid, [&](Cell cell, std::string_view field) {
    for (Use& use : uses) {
      if (use.is_decimal || field.find(use.sign) == std::string_view::npos) continue;
      if (!may_group_thousands(field, use.sign)) {
        use.is_decimal = number_in(field, true).has_value();
      } else if (!use.in_doubt) {
        use.in_doubt = {cell.row, std::string(field)};
      }
    }
  });
  for (const Use& use : uses) {
    if (use.is_decimal || !use.in_doubt) continue;
    if (use.sign == grid.delimiter || uses[0].is_decimal || uses[1].is_decimal) {
      file.fail_at(grid.rows[use.in_doubt->first].number,
                   "{} may be in thousands; save the numbers without a thousands separator",
                   in_quotes(use.in_doubt->second));
    }
  }
}

}  // namespace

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
  expect_plain_numbers(file, grid);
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
