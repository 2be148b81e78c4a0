#include "bitgrid/detail/value_types.hpp"
#include "formats/samples.hpp"
#include "formats/sink.hpp"
#include "grid/band_reader.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace io {
namespace {

namespace fs = std::filesystem;

class TextSink : public Sink {
 public:
  TextSink(OutputFile& file, const Layout& layout) : file_(file), line_(2 * layout.cols, ' ') {
    if (!line_.empty()) line_.back() = '\n';
  }

  void write_row(const std::uint8_t* row) override {
    for (std::size_t c = 0; 2 * c < line_.size(); ++c) line_[2 * c] = row[c] != 0 ? '1' : '0';
    file_.write(line_);
  }

 private:
  OutputFile& file_;
  std::string line_;
};

class RasterWriter {
 public:
  RasterWriter(const fs::path& path, const Layout& layout)
      : file_(path, extension_of(path) == ".tif" ? OutputFile::Access::seekable
                                                 : OutputFile::Access::forward) {
    const std::string extension = extension_of(path);
    if (extension == ".png")
      sink_ = png_sink([this](std::string_view bytes) { file_.write(bytes); }, layout);
    if (extension == ".tif") sink_ = tiff_sink(file_, layout);
    if (extension == ".npy") sink_ = npy_sink(file_, layout);
    if (extension == ".pbm") sink_ = pbm_sink(file_, layout);
    if (extension == ".txt") sink_ = std::make_unique<TextSink>(file_, layout);
  }

  void write_row(const void* row) { sink_->write_row(static_cast<const std::uint8_t*>(row)); }

  void commit() {
    sink_->finish();
    file_.commit();
  }

 private:
  OutputFile file_;
  SinkPtr sink_;
};

Layout layout_of(const GridView& grid, ValueType type) {
  Layout layout{.rows = grid.rows(), .cols = grid.cols(), .type = type};
  if (grid.transform() != nullptr) layout.transform = *grid.transform();
  return layout;
}

// Only TIFF can say "nodata". The source's own value for it is kept if a byte can hold it.
Layout mask_layout(const fs::path& path, const GridView& grid) {
  const std::string extension = expect_extension(path, mask_extensions);
  Layout layout = layout_of(grid, ValueType::uint8);
  layout.packed = extension != ".npy" && extension != ".txt";
  if (extension != ".tif" || !BandReader(grid).has_nodata()) return layout;
  const auto own = layout.transform && layout.transform->geo_tags
                       ? layout.transform->geo_tags->nodata
                       : std::nullopt;
  layout.nodata = own && *own >= 2 && *own <= 255 && *own == static_cast<int>(*own) ? *own : 255;
  layout.packed = false;
  layout.colours = Colours::palette;
  layout.palette.assign(256, {128, 128, 128, 255});
  layout.palette[0] = {0, 0, 0, 255};
  layout.palette[1] = {255, 255, 255, 255};
  return layout;
}

class MaskWriter {
 public:
  MaskWriter(const fs::path& path, const GridView& grid)
      : layout_(mask_layout(path, grid)), writer_(path, layout_), row_(layout_.row_bytes()) {}

  void write_row(const Word* selected, const Word* valid) {
    const std::int64_t cols = layout_.cols;
    layout_.packed ? words_to_bytes(selected, cols, row_.data())
                   : simd::unpack(selected, cols, row_.data());
    for (std::int64_t c = 0;
         layout_.nodata && valid != nullptr && (c = next_bit(valid, c, cols, false)) < cols;) {
      const std::int64_t stop = next_bit(valid, c, cols, true);
      std::fill(row_.data() + c, row_.data() + stop, static_cast<std::uint8_t>(*layout_.nodata));
      c = stop;
    }
    writer_.write_row(row_.data());
  }

  void commit() { writer_.commit(); }

 private:
  Layout layout_;
  RasterWriter writer_;
  std::vector<std::uint8_t> row_;
};

}  // namespace

void check_label_room(const fs::path& path, std::int64_t count) {
  if (expect_extension(path, label_extensions) != ".png" || count <= UINT16_MAX) return;
  throw Overflow(
      Message(
          fmt::format(
              "there are {} blobs, but a PNG holds labels up to 65535; write a TIFF (.tif) or .npy",
              count))
          .about(path));
}

void write_numbers(const fs::path& path, const GridView& grid, const Buffer<double>& numbers) {
  expect_extension(path, number_extensions);
  RasterWriter writer(path, layout_of(grid, ValueType::float64));
  for (std::int64_t r = 0; r < grid.rows(); ++r) writer.write_row(numbers.data() + r * grid.cols());
  writer.commit();
}

}  // namespace io

void write(const std::filesystem::path& path, const GridView& grid, const Progress& progress) {
  io::MaskWriter writer(path, grid);
  BandReader reader(grid);
  Band band;
  const std::int64_t words = words_for(grid.cols());
  run_tasks(band_count(grid), Work(1, &progress), [&](const Task& task) {
    reader.read(task, band_height(grid), true, band);
    for (std::int64_t r = 0; r < band.rows; ++r) {
      writer.write_row(band.cells + r * words,
                       band.valid == nullptr ? nullptr : band.valid + r * words);
    }
  });
  writer.commit();
}

void write_mask(const std::filesystem::path& path, const Blobs& blobs) {
  io::MaskWriter writer(path, blobs.grid());
  std::vector<Word> kept(words_for(blobs.grid().cols()));
  blobs.for_each_row(
      [&](std::int64_t, std::span<const LabelledRun> runs, std::span<const Word> valid) {
        std::ranges::fill(kept, 0);
        for (const LabelledRun& run : runs) {
          if (run.label != 0) set_run(kept.data(), run.start, run.stop);
        }
        writer.write_row(kept.data(), valid.empty() ? nullptr : valid.data());
      });
  writer.commit();
}

void write_labels(const std::filesystem::path& path, const Blobs& blobs) {
  io::check_label_room(path, blobs.count());
  ValueType type = blobs.count() <= INT32_MAX ? ValueType::int32 : ValueType::int64;
  if (blobs.count() <= UINT16_MAX && io::extension_of(path) != ".npy") type = ValueType::uint16;
  io::Layout layout = io::layout_of(blobs.grid(), type);
  if (BandReader(blobs.grid()).has_nodata()) layout.nodata = 0;
  io::RasterWriter writer(path, layout);
  with_type(type, [&]<class T>(T) {
    std::vector<T> row(layout.cols);
    blobs.for_each_row([&](std::int64_t, std::span<const LabelledRun> runs, auto) {
      std::ranges::fill(row, 0);
      for (const LabelledRun& run : runs)
        std::fill(row.data() + run.start, row.data() + run.stop, run.label);
      writer.write_row(row.data());
    });
  });
  writer.commit();
}

}  // namespace bitgrid
