#include "map/kept_file.hpp"

#include "grid/arrays.hpp"
#include "select/raster_selection.hpp"
#include "select/stored_rows.hpp"
#include "select/text_values.hpp"

namespace bitgrid::io {
namespace {

// Keeping a file costs about as much as reading a plain one.
constexpr std::int64_t most_bytes_to_keep = 4 << 20;

std::string stamp_of(const std::vector<std::filesystem::path>& slices) {
  std::string stamp;
  std::error_code ignored;
  for (const std::filesystem::path& slice : slices)
    stamp += (exists(slice, ignored) ? InputFile(slice).stamp() : "") + ';';
  return stamp;
}

File opened_again(const KeptFile& kept) {
  if (File file = kept.open()) return file;
  throw FileError(
      Message("it was too large to keep in memory, and has changed or gone since it was "
              "read; read it again for its values")
          .about(kept.name));
}

}  // namespace

File KeptFile::open() const {
  if (content) return content;
  if (!slices.empty())
    return stamp_of(slices) == stamp ? std::make_shared<InputFile>(name, "") : nullptr;
  std::error_code ignored;
  File file = exists(path, ignored) ? std::make_shared<InputFile>(path) : nullptr;
  return file && file->stamp() == stamp ? file : nullptr;
}

KeptFile kept_open(const Source& source, const ReadOptions& options) {
  const File& file = source.picture ? source.picture : source.file;
  std::error_code ignored;
  KeptFile kept{
      file->name(),
      absolute(source.picture ? std::filesystem::path(file->name()) : source.path, ignored),
      file,
      file->stamp(),
      options.page,
      options.channel,
      options.header,
      options.index,
      options.time,
      options.raw,
      options.internal.dimensions};
  kept.as_stored = source.picture != nullptr;
  if (!options.stack) return kept;
  for (const std::string& slice : source.named_files)
    kept.slices.push_back(std::filesystem::absolute(slice, ignored));
  kept.content = nullptr;
  kept.stamp = stamp_of(kept.slices);
  return kept;
}

KeptFile kept_closed(const Source& source, const ReadOptions& options) {
  KeptFile kept = kept_open(source, options);
  if (kept.stamp.empty() || !kept.content) return kept;
  const std::int64_t size = kept.content->size();
  kept.content = size > most_bytes_to_keep
                     ? nullptr
                     : std::make_shared<InputFile>(kept.name, kept.content->head(size));
  return kept;
}

std::unique_ptr<Source> source_of(const KeptFile& kept) {
  const ReadOptions options{
      .page = kept.page,
      .channel = kept.channel,
      .cell_size = 1,  // So that no coordinate system is looked up.
      .max_cells = INT64_MAX,
      .header = kept.header,
      .index = kept.index,
      .time = kept.time,
      .raw = kept.raw,
      .stack = !kept.slices.empty(),
      .slices = kept.slices,
      .internal = {.dimensions = kept.dimensions, .as_stored = kept.as_stored}};
  return std::make_unique<Source>(opened_again(kept), kept.path, options);
}

ValueCollector::ValueCollector(std::int64_t rows, const ArrayView& row)
    : bytes(rows * row.row_stride), array{bytes.data(), row.type,       rows,
                                          row.cols,     row.row_stride, row.col_stride} {}

void ValueCollector::add(std::int64_t index, const ArrayView& row) {
  copy_array(row, bytes.data() + index * array.row_stride);
}

FileValues::FileValues(KeptFile kept, Buffer<std::byte> bytes, const ArrayView& codes,
                       detail::Storage storage)
    : kept_(std::move(kept)), codes_({std::move(bytes), codes}), storage_(std::move(storage)) {}

FileValues::Decoded FileValues::decode(detail::Colour colour) {
  const std::unique_ptr<Source> opened = source_of(kept_);
  Source& source = *opened;
  if (!source.raster) source.raster = values_in_text(*source.file, source.grid, Letters::as_codes);
  Raster& raster = *source.raster;
  StoredRows rows(raster, channel_of(*source.file, raster.layout, {.channel = kept_.channel}));
  storage_ = rows.storage();
  ValueCollector all(raster.layout.rows, rows.numbers(nullptr, colour));
  for (std::int64_t r = 0; r < raster.layout.rows && raster.layout.cols > 0; ++r)
    all.add(r, rows.numbers(raster.read_row(r), colour));
  return {std::move(all.bytes), all.array};
}

ArrayView FileValues::array(detail::Colour colour) {
  const std::scoped_lock lock(decoding_);
  if (colour == detail::Colour::code || (codes_ && storage_ && storage_->colour_bits == 0)) {
    if (!codes_) codes_ = decode(colour);
    return codes_->array;
  }
  if (!lumas_) lumas_ = decode(colour);
  return lumas_->array;
}

detail::Storage FileValues::storage() {
  array(detail::Colour::code);
  const std::scoped_lock lock(decoding_);
  return storage_.value_or(detail::Storage());
}

}  // namespace bitgrid::io
