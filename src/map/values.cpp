#include <cmath>

#include "bitgrid/detail/maps.hpp"
#include "formats/source.hpp"
#include "grid/bits.hpp"
#include "map/selected_rows.hpp"
#include "select/text_values.hpp"

namespace bitgrid {
namespace io {
namespace {

struct Numbers {
  Numbers(const std::filesystem::path& path, const ReadOptions& given) {
    ReadOptions options = options_beside(path, given);
    Source source(path, options);
    const bool of_labels = options.by != By::selection;
    if (source.channels() == 1 || source.raster->layout.channel_is_taken ||
        (of_labels && source.raster->layout.colours != Colours::bands))
      options.channel.reset();
    raster = source.raster ? std::move(source.raster)
                           : values_in_text(*source.file, source.grid,
                                            of_labels ? Letters::as_codes : Letters::refused);
    channel = channel_of(*source.file, raster->layout, options);
    named_files = std::move(source.named_files);
  }

  [[nodiscard]] CellValues values() const { return {*raster, Quantity::value, channel}; }

  RasterPtr raster;
  int channel = 0;  // As channel_of() gives it.
  std::vector<std::string> named_files;
};

class Values : public ValueSource {
 public:
  Values(const std::filesystem::path& path, const ReadOptions& options)
      : file_(path, options),
        values_(file_.values()),
        valid_(words_for(file_.raster->layout.cols)) {}

  [[nodiscard]] std::int64_t rows() const override { return file_.raster->layout.rows; }
  [[nodiscard]] std::int64_t cols() const override { return file_.raster->layout.cols; }

  void read_row(std::int64_t row, std::span<double> values) override {
    values_.read(row);
    values_.unpack(values);
    if (!values_.declares_nodata()) return;
    values_.pack_valid(valid_.data());
    for (std::int64_t c = 0; (c = next_bit(valid_.data(), c, cols(), false)) < cols(); ++c)
      values[c] = NAN;
  }

 private:
  Numbers file_;
  CellValues values_;
  std::vector<Word> valid_;
};

struct OpenImage : Numbers {
  OpenImage(const std::filesystem::path& path, const ReadOptions& options)
      : Numbers(path, options), rows({.values = values()}, {}, path, details) {
    details.transform = raster->layout.transform;
  }

  Map details;
  SelectedRows rows;  // It selects nothing.
};

}  // namespace

Image open_image(const std::filesystem::path& path, const ReadOptions& options) {
  const auto opened = std::make_shared<OpenImage>(path, options);
  Image image{.grid = opened->rows, .companions = opened->named_files};
  image.grid.internal.volume = opened->raster->layout.volume;
  image.grid.internal.values = {opened, &opened->rows};
  for (const Message& note : opened->raster->layout.notes)
    image.notes.push_back({Note::Kind::note, note.about(path)});
  return image;
}

std::int64_t colour_channels_of(const std::filesystem::path& path, const ReadOptions& options) {
  ReadOptions first = options;
  first.channel = 0;
  const RasterPtr raster = Numbers(path, first).raster;
  if (raster->layout.channel_is_taken) return raster->layout.axes.channels;
  return raster->layout.channels - (raster->layout.alpha >= 0 ? 1 : 0);
}

}  // namespace io

std::unique_ptr<ValueSource> open_values(const std::filesystem::path& path,
                                         const ReadOptions& options) {
  ReadOptions of_numbers = options;
  of_numbers.by = By::selection;
  return std::make_unique<io::Values>(path, of_numbers);
}

}  // namespace bitgrid
