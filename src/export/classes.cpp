// Writes a sieved raster, as like its source as the format allows.
#include <cmath>

#include "bitgrid/detail/value_types.hpp"
#include "blobs/sieve/sieve.hpp"
#include "export/raster_writer.hpp"
#include "formats/samples.hpp"
#include "grid/arrays.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace io {
namespace {

class ClassWriter {
 public:
  ClassWriter(const std::filesystem::path& path, const GridView& grid)
      : path_(path),
        format_(format_to_write(path, Written::classes)),
        storage_(grid.internal.values ? grid.internal.values->storage() : detail::Storage()),
        has_nodata_(BandReader(grid).has_nodata()),
        layout_(layout_of(grid, detail::type_of_values(grid))) {
    const Writer& writer = format_.writer;
    keep_look();
    if (!writer.takes_reals && !is_uint8_or_uint16(layout_.type)) {
      const Message cause = fmt::format("a {} holds only uint8 and uint16; write a {}",
                                        format_.name, formats_with_wider_labels(ValueType::uint16));
      throw InvalidArgument(cause.about(path));
    }
    if (!format_.has_transform && layout_.transform)
      note(fmt::format("a {} keeps no cell size or place; a TIFF does", format_.name));
  }

  void open(const Sieve& sieve) {
    if (has_nodata_ && layout_.alpha < 0) choose_nodata(sieve);
    row_.resize(layout_.row_bytes());
    bits_.resize(words_for(layout_.cols));
    file_.emplace(path_, format_.writer, layout_);
  }

  void write_band(Band& band) {
    const std::int64_t cols = layout_.cols;
    with_type(band.values.type, [&]<class T>(T) {
      for (std::int64_t r = 0; r < band.rows; ++r) {
        T* values = static_cast<T*>(band.own_values()) + r * cols;
        const Word* valid = band.valid == nullptr ? nullptr : band.valid + r * words_for(cols);
        if (valid != nullptr && layout_.nodata && marks_cells_) {
          for (std::int64_t c = 0; (c = next_bit(valid, c, cols, false)) < cols; ++c)
            values[c] = static_cast<T>(*layout_.nodata);
        }
        file_->write_row(samples_of(values, valid));
      }
    });
  }

  std::vector<Note> commit() {
    file_->commit();
    return notes_;
  }

 private:
  void note(const Message& text) { notes_.push_back({Note::Kind::note, text.about(path_)}); }

  void keep_look() {
    const Writer& writer = format_.writer;
    layout_.booleans = storage_.one_bit && !has_nodata_;
    layout_.packed = layout_.booleans && writer.packs_masks;
    if (storage_.has_alpha && !has_nodata_) note("the input's transparency is not kept");
    if (storage_.is_scaled) note("the input's scale and offset are not kept");
    const bool takes_palette =
        writer.takes_colours && (layout_.type == ValueType::uint8 || writer.takes_reals);
    if (takes_palette) layout_.palette = storage_.palette;
    if (storage_.min_is_white && layout_.palette.empty()) keep_white_zero(takes_palette);
    if (!takes_palette &&
        (!storage_.palette.empty() || (storage_.min_is_white && writer.takes_colours)))
      note(fmt::format("this {} keeps the values, but not their colours; a TIFF does",
                       format_.name));
    if (storage_.colour_bits == 0 || !writer.takes_colours) return;
    layout_.type = storage_.colour_bits == 8 ? ValueType::uint8 : ValueType::uint16;
    layout_.colours = Colours::rgb;
    layout_.channels = has_nodata_ ? 4 : 3;
    layout_.alpha = has_nodata_ ? 3 : -1;
  }

  // A TIFF can say so itself, and any other picture needs a palette for it.
  void keep_white_zero(bool takes_palette) {
    layout_.colours = Colours::min_is_white;
    if (format_.writer.marks_white_zero || !takes_palette) return;
    for (int grey = UINT8_MAX; grey >= 0; grey -= storage_.one_bit ? UINT8_MAX : 1) {
      const auto shade = static_cast<std::uint8_t>(grey);
      layout_.palette.push_back({shade, shade, shade, UINT8_MAX});
    }
  }

  // Where a mask or transparency said which cells are nodata, a value has to say it now.
  void choose_nodata(const Sieve& sieve) {
    if (!format_.writer.marks_nodata) {
      if (storage_.nodata || !is_float(layout_.type))
        note(fmt::format("a {} does not mark nodata; a TIFF does", format_.name));
      return;
    }
    layout_.nodata = storage_.nodata;
    if (!sieve.found_nodata()) return;
    marks_cells_ = true;
    with_type(layout_.type, [&]<class T>(T) {
      const auto is_free = [&](Number value) {
        if constexpr (std::is_integral_v<T>) {
          using Limits = std::numeric_limits<T>;
          if (!(value >= Limits::min() && value <= Limits::max())) return false;
          return !sieve.has_class(static_cast<std::int64_t>(static_cast<T>(value)));
        }
        return !(std::abs(value) < 0x1p63L) || value != std::trunc(value) ||
               !sieve.has_class(static_cast<std::int64_t>(value));
      };
      if (storage_.nodata && is_free(*storage_.nodata)) return;
      Number value = std::is_integral_v<T> ? std::numeric_limits<T>::max() : Number{NAN};
      while (value >= 0 && !is_free(value)) --value;
      if (value < 0) throw Overflow(Message("no value is left to mark nodata with").about(path_));
      layout_.nodata = value;
      if (!std::isnan(value)) note(fmt::format("its nodata has the value {:.0f}", value));
    });
  }

  template <class T>
  const void* samples_of(const T* values, const Word* valid) {
    if (layout_.packed) {
      simd::pack_nonzero(value_type_of<T>(), values, layout_.cols, bits_.data());
      words_to_bytes(bits_.data(), layout_.cols, row_.data());
      return row_.data();
    }
    if constexpr (std::is_integral_v<T> && sizeof(T) >= 4) {
      if (layout_.colours == Colours::rgb) return colours_of(values, valid);
    }
    return values;
  }

  template <class T>
  const void* colours_of(const T* codes, const Word* valid) {
    const int bits = storage_.colour_bits;
    std::uint8_t* out = row_.data();
    for (std::int64_t c = 0; c < layout_.cols; ++c) {
      const std::uint64_t code = codes[c];
      const std::uint64_t alpha = valid == nullptr || test_bit(valid, c) ? all_ones : 0;
      const std::array samples{code >> 2 * bits, code >> bits, code, alpha};
      for (int i = 0; i < layout_.channels; ++i, out += bits / 8)
        std::memcpy(out, &samples[i], bits / 8);
    }
    return row_.data();
  }

  std::filesystem::path path_;
  const Format& format_;
  detail::Storage storage_;
  bool has_nodata_, marks_cells_ = false;
  Layout layout_;
  std::optional<RasterWriter> file_;
  std::vector<std::uint8_t> row_;
  std::vector<Word> bits_;
  std::vector<Note> notes_;
};

}  // namespace
}  // namespace io

SieveResult write_sieved(const std::filesystem::path& path, const GridView& classes,
                         const SieveOptions& options) {
  io::ClassWriter writer(path, classes);
  const Sieve sieve(classes, options);
  writer.open(sieve);
  Turnstile turn;
  sieve.for_each_band(
      [&](const Task& task, Band& band) { task.in_order(turn, [&] { writer.write_band(band); }); });
  SieveResult result = sieve.counts();
  std::ranges::copy(writer.commit(), std::back_inserter(result.notes));
  return result;
}

}  // namespace bitgrid
