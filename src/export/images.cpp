#include "bitgrid/detail/exports.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "blobs/access.hpp"
#include "blobs/label/label_range.hpp"
#include "blobs/label/passes.hpp"
#include "export/raster_writer.hpp"
#include "formats/samples.hpp"
#include "grid/band_reader.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace io {
namespace {

namespace fs = std::filesystem;

bool is_for_imagej(const Writer& writer, const GridView& grid) {
  return grid.internal.volume && writer.stacks_for_imagej;
}

// The source's own value for nodata is kept if a byte can hold it.
Layout mask_layout(const Writer& writer, const GridView& grid) {
  Layout layout = layout_of(grid, ValueType::uint8);
  layout.packed = writer.packs_masks && !is_for_imagej(writer, grid);
  layout.booleans = true;
  if (!writer.marks_nodata || !BandReader(grid).has_nodata()) return layout;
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
  MaskWriter(const fs::path& path, const GridView& grid, const Writer& format)
      : layout_(mask_layout(format, grid)),
        writer_(path, format, layout_),
        row_(layout_.row_bytes()),
        as_white_(is_for_imagej(format, grid) && !layout_.nodata) {}

  void write_row(const Word* selected, const Word* valid) {
    const std::int64_t cols = layout_.cols;
    layout_.packed ? words_to_bytes(selected, cols, row_.data())
                   : simd::unpack(selected, cols, row_.data());
    if (as_white_) {
      for (std::uint8_t& cell : row_) cell *= 255;
    }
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
  bool as_white_;
};

const Writer& writer_for(const fs::path& path, Written what, const GridView& grid) {
  check_volume_format(path, what, grid);
  return format_to_write(path, what).writer;
}

// The narrowest in which the path's format holds the labels.
ValueType label_type(const fs::path& path, const Blobs& blobs) {
  const Format& format = format_to_write(path, Written::labels);
  const LabelRange range(BlobsAccess::labelling(blobs));
  for (const ValueType type : format.writer.label_types) {
    if (range.fits(type)) return type;
  }
  const ValueType widest = format.writer.label_types.back();
  const Message cause =
      fmt::format("{}, but a {}'s labels {}; write a {}", range.in_words(), format.name,
                  range.limit_of(widest), formats_with_wider_labels(widest));
  throw Overflow(cause.about(path));
}

}  // namespace

void check_label_room(const fs::path& path, const Blobs& blobs) { label_type(path, blobs); }

void write_distance_transform(const fs::path& path, std::span<const float> distances,
                              const GridView& grid) {
  RasterWriter writer(path, writer_for(path, Written::reals, grid),
                      layout_of(grid, ValueType::float32));
  for (std::int64_t r = 0; r < grid.rows(); ++r)
    writer.write_row(distances.data() + r * grid.cols());
  writer.commit();
}

}  // namespace io

void write_distances(const std::filesystem::path& path, std::span<const double> distances,
                     const GridView& grid) {
  if (std::ssize(distances) != grid.rows() * grid.cols()) {
    throw InvalidArgument(fmt::format("there are {} distances, but the grid has {}",
                                      distances.size(), extent_of(grid).in_words()));
  }
  const io::Writer& format = io::writer_for(path, io::Written::reals, grid);
  const bool narrow = io::is_for_imagej(format, grid);
  io::Layout layout = io::layout_of(grid, narrow ? ValueType::float32 : ValueType::float64);
  layout.nodata = std::numeric_limits<double>::infinity();
  io::RasterWriter writer(path, format, layout);
  std::vector<float> floats;
  for (std::int64_t r = 0; r < grid.rows(); ++r) {
    const std::span<const double> row = distances.subspan(r * grid.cols(), grid.cols());
    if (narrow) floats.assign(row.begin(), row.end());
    narrow ? writer.write_row(floats.data()) : writer.write_row(row.data());
  }
  writer.commit();
}

void write(const std::filesystem::path& path, const GridView& grid, const Progress& progress) {
  io::MaskWriter writer(path, grid, io::writer_for(path, io::Written::mask, grid));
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
  io::MaskWriter writer(path, blobs.grid(), io::writer_for(path, io::Written::mask, blobs.grid()));
  std::vector<Word> kept(words_for(blobs.grid().cols()));
  revisit_rows(BlobsAccess::labelling(blobs), Work::of(BlobsAccess::options(blobs)),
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
  const ValueType type = io::label_type(path, blobs);
  io::Layout layout = io::layout_of(blobs.grid(), type);
  if (BandReader(blobs.grid()).has_nodata()) layout.nodata = 0;
  io::RasterWriter writer(path, io::writer_for(path, io::Written::labels, blobs.grid()), layout);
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
