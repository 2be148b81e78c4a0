#include <cmath>

#include "bitgrid/detail/array_axes.hpp"
#include "bitgrid/detail/text.hpp"
#include "formats/bare_array.hpp"
#include "formats/format.hpp"
#include "formats/samples.hpp"
#include "grid/arrays.hpp"

namespace bitgrid::io {
namespace {

// NumPy's name for a ValueType, such as "u2".
std::string type_code(ValueType type) { return fmt::format("{}{}", kind_of(type), size_of(type)); }

class Npy : public Raster {
 public:
  Npy(File file, const ReadOptions& options) : file_(std::move(file)) {
    ByteStream stream(*file_);
    constexpr std::int64_t longest_header = 1 << 16;
    const int version = stream.take(8)[6];
    if (version < 1 || version > 3)
      file_->fail("version {} of the .npy format is unknown", version);
    const std::int64_t length =
        version == 1 ? load<std::uint16_t>(stream.take(2)) : load<std::uint32_t>(stream.take(4));
    if (length > longest_header)
      file_->fail("its header has {} bytes; the limit is {}", length, longest_header);
    header_.assign(reinterpret_cast<const char*>(stream.take(length)), length);
    layout = {.format = ".npy", .content = Content::array};
    read_type();
    read_shape(options);
    file_->expect_bytes(
        static_cast<double>(stream.position()) +
            static_cast<double>(layout.rows * layout.cols) * static_cast<double>(size_),
        layout.rows, layout.cols);
    rows_.emplace(*file_, ArrayPlace{stream.position(), size_, layout.extent(),
                                     field("fortran_order").starts_with("True")});
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    const std::uint8_t* stored = rows_->read(row);
    if (native_ && !swapped_ && kind_ != 'b') return stored;
    samples_.resize(layout.row_bytes());
    if (kind_ == 'b') {
      std::transform(stored, stored + layout.cols, samples_.data(),
                     [](std::uint8_t byte) { return byte != 0; });
    } else if (native_) {
      std::copy_n(stored, samples_.size(), samples_.data());
      swap_each(samples_.data(), layout.cols, size_);
    } else {
      for (std::int64_t c = 0; c < layout.cols; ++c, stored += size_) {
        const double value = kind_ == 'c' ? std::hypot(real_at(stored, size_ / 2),
                                                       real_at(stored + size_ / 2, size_ / 2))
                                          : real_at(stored, size_);
        std::memcpy(&samples_[c * sizeof value], &value, sizeof value);
      }
    }
    return samples_.data();
  }

 private:
  // The rest of the header, from a key's value on.
  [[nodiscard]] std::string_view field(std::string_view key) const {
    const std::size_t colon = header_.find(':', header_.find(key));
    if (colon == std::string::npos) file_->fail("its .npy header has no '{}'", key);
    return trimmed(std::string_view(header_).substr(colon + 1));
  }

  void read_type() {
    std::string_view name = field("descr");
    if (name.starts_with('[')) file_->fail("it holds records; save one field of them");
    if (!name.empty()) name = name.substr(1, name.find(name[0], 1) - 1);
    if (name.find('O') != std::string_view::npos)
      file_->fail("it holds pickled Python objects, which are never read; save numbers");
    const std::string_view whole = name;
    swapped_ = name.starts_with('>');
    if (name.find_first_of("<>|=") == 0) name.remove_prefix(1);
    kind_ = name.empty() ? '?' : name[0];
    size_ = name.empty() ? 0 : integer_in(name.substr(1, name.find('[') - 1)).value_or(0);
    const std::string code = fmt::format(
        "{}{}", kind_ == 'b' ? 'u' : (kind_ == 'm' || kind_ == 'M' ? 'i' : kind_), size_);
    for (int type = 0; type <= static_cast<int>(ValueType::float64) && !native_; ++type) {
      layout.type = static_cast<ValueType>(type);
      native_ = type_code(layout.type) == code && (kind_ != 'b' || size_ == 1);
    }
    layout.booleans = kind_ == 'b';
    const std::int64_t longest = sizeof(long double);
    const bool real = kind_ == 'f' && (size_ == 2 || size_ == longest);
    const bool complex = kind_ == 'c' && (size_ == 8 || size_ == 16 || size_ == 2 * longest);
    if (!native_ && !real && !complex)
      file_->fail("its type, {}, is not a number; save numbers or booleans", in_quotes(whole));
  }

  void read_shape(const ReadOptions& options) {
    const std::string_view text = field("shape");
    const std::string_view shape = text.substr(0, text.find(')') + 1);
    std::string list(shape);
    std::ranges::replace_if(
        list, [](char c) { return c == '(' || c == ')' || c == ',' || c == 'L'; }, ' ');
    std::vector<std::int64_t>& sides = layout.array_shape;
    for (const std::string_view side : words_of(list))
      sides.push_back(integer_in(side).value_or(-1));
    const bool as_volume = options.internal.dimensions == detail::Dimensions::three;
    std::vector<int> axes;
    try {
      axes = detail::grid_axes(sides, kind_ == 'u' && size_ == 1, as_volume, "it");
    } catch (const InvalidArgument& error) {
      throw FileError(error.internal().about(file_->name()));
    }
    layout.rows = sides[axes.end()[-2]];
    layout.cols = sides[axes.back()];
    check_cells(*file_, layout.rows, layout.cols, options);
    if (axes.size() == 2) return;
    make_volume(*file_, layout, sides[axes.front()], options);
    if (const auto doubt = detail::doubt_on_colours(layout.extent()); doubt && !as_volume)
      layout.notes.push_back(*doubt);
  }

  [[nodiscard]] double real_at(const std::uint8_t* bytes, std::int64_t size) const {
    if (size == 2) return from_half(load<std::uint16_t>(bytes, swapped_));
    if (size == 4) return load<float>(bytes, swapped_);
    if (size == 8) return load<double>(bytes, swapped_);
    std::array<std::uint8_t, sizeof(long double)> own{};
    std::copy_n(bytes, own.size(), own.begin());
    if (swapped_) std::ranges::reverse(own);
    return static_cast<double>(load<long double>(own.data()));
  }

  File file_;
  std::optional<ArrayRows> rows_;
  std::string header_;
  char kind_ = 0;
  std::int64_t size_ = 0;
  bool native_ = false, swapped_ = false;
  std::vector<std::uint8_t> samples_;
};

class NpySink : public Sink {
 public:
  NpySink(OutputFile& file, const Layout& layout) : file_(file), row_bytes_(layout.row_bytes()) {
    const std::string type = layout.booleans ? "|b1" : "<" + type_code(layout.type);
    std::vector<std::int64_t> shape = layout.array_shape;
    if (shape.empty()) shape = {layout.extent().rows, layout.cols};
    if (shape.size() == 2 && layout.volume) shape.insert(shape.begin(), layout.volume->planes);
    const std::string fields = fmt::format(
        "{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, fmt::join(shape, ", "));
    const std::size_t length = (fields.size() + 10) / 64 * 64 + 54;  // Ten bytes come before it.
    file_.write(fmt::format("\x93NUMPY\1{:c}{}{}{:<{}}\n", 0, static_cast<char>(length % 256),
                            static_cast<char>(length / 256), fields, length - 1));
  }

  void write_row(const std::uint8_t* row) override {
    file_.write({reinterpret_cast<const char*>(row), row_bytes_});
  }

 private:
  OutputFile& file_;
  std::size_t row_bytes_;
};

RasterPtr open_npy(const File& file, const ReadOptions& options) {
  return std::make_unique<Npy>(file, options);
}

}  // namespace

Format npy_format() {
  return {.name = ".npy",
          .extensions = {".npy"},
          .recognises = [](std::string_view head) { return head.starts_with("\x93NUMPY"); },
          .open = open_npy,
          .has_volumes = true,
          .writer = {.open = make_sink<NpySink>,
                     .label_types = {ValueType::int32, ValueType::int64, ValueType::uint64},
                     .takes_reals = true,
                     .takes_classes = true,
                     .takes_volumes = true}};
}

}  // namespace bitgrid::io
