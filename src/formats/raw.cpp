#include "formats/raw.hpp"

#include <algorithm>

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "formats/bare_array.hpp"
#include "formats/samples.hpp"

namespace bitgrid::io {
namespace {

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

void check_raw(std::string_view form) { raw_form_of(form); }

RasterPtr open_raw(const File& file, const ReadOptions& options) {
  return std::make_unique<Raw>(file, raw_form_of(options.raw), options);
}

std::int64_t bytes_of_raw(std::string_view text) {
  const RawForm form = raw_form_of(text);
  auto bytes = static_cast<double>(size_of(form.type));
  for (const std::int64_t side : form.sides) bytes *= static_cast<double>(side);
  return static_cast<std::int64_t>(std::min(bytes, 0x1p62));
}

}  // namespace bitgrid::io
