#include <cmath>
#include <cstring>

#include "formats/source.hpp"
#include "grid/bits.hpp"
#include "select/raster_selection.hpp"
#include "select/text_cells.hpp"

namespace bitgrid {
namespace io {
namespace {

RasterPtr numbers_in(const InputFile& file, const TextGrid& grid) {
  auto raster = std::make_unique<StoredRaster>(Layout{.rows = std::ssize(grid.rows),
                                                      .cols = grid.cols,
                                                      .type = ValueType::float64,
                                                      .notes = grid.notes});
  for_each_field(grid, [&](Cell cell, std::string_view field) {
    const std::optional<double> value = value_of(field);
    if (!value) file.fail_at(grid.rows[cell.row].number, "{} is not a number", in_quotes(field));
    std::memcpy(&raster->bytes[(cell.row * grid.cols + cell.col) * sizeof(double)], &*value,
                sizeof(double));
  });
  return raster;
}

RasterPtr open_numbers(const std::filesystem::path& path, ReadOptions& options) {
  const std::optional<std::int64_t> page = std::exchange(options.page, {});
  auto source = std::make_unique<Source>(path, options);
  options.page = page;
  if (source->pages() > 1 && page) source = std::make_unique<Source>(source->file, path, options);
  source->expect_one_page(options);
  if (source->channels() == 1) options.channel.reset();
  RasterPtr raster =
      source->raster ? std::move(source->raster) : numbers_in(*source->file, source->grid);
  channel_of(*source->file, raster->layout, options);
  return raster;
}

class Values : public ValueSource {
 public:
  Values(const std::filesystem::path& path, ReadOptions options)
      : raster_(open_numbers(path, options)),
        values_(*raster_, Quantity::value, static_cast<int>(options.channel.value_or(-1))),
        valid_(words_for(raster_->layout.cols)) {}

  [[nodiscard]] std::int64_t rows() const override { return raster_->layout.rows; }
  [[nodiscard]] std::int64_t cols() const override { return raster_->layout.cols; }

  [[nodiscard]] const std::vector<Message>& notes() const { return raster_->layout.notes; }

  void read_row(std::int64_t row, std::span<double> values) override {
    values_.read(row);
    values_.unpack(values);
    if (!values_.declares_nodata()) return;
    values_.pack_valid(valid_.data());
    for (std::int64_t c = 0; (c = next_bit(valid_.data(), c, cols(), false)) < cols(); ++c)
      values[c] = NAN;
  }

 private:
  RasterPtr raster_;
  CellValues values_;
  std::vector<Word> valid_;
};

}  // namespace

NotedValues open_noted_values(const std::filesystem::path& path, const ReadOptions& options) {
  auto values = std::make_unique<Values>(path, options);
  std::vector<Note> notes;
  for (const Message& note : values->notes()) notes.push_back({Note::Kind::note, note.about(path)});
  return {std::move(values), notes};
}

}  // namespace io

std::unique_ptr<ValueSource> open_values(const std::filesystem::path& path,
                                         const ReadOptions& options) {
  return std::make_unique<io::Values>(path, options);
}

}  // namespace bitgrid
