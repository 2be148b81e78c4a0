// ESRI's ASCII grids: a header of keywords, and then the values, in lines of any length.
#include <cmath>
#include <map>

#include "formats/geo/metadata.hpp"
#include "formats/source.hpp"

namespace bitgrid::io {
namespace {

bool is_esri_keyword(std::string_view word) {
  constexpr std::array keywords{"ncols",     "nrows",        "xllcorner", "yllcorner",
                                "xllcenter", "yllcenter",    "cellsize",  "dx",
                                "dy",        "nodata_value", "byteorder"};
  return std::ranges::count(keywords, lower_case(word)) != 0;
}

// Each of the first two lines is a keyword and a value.
bool is_esri_ascii(std::string_view text) {
  const Fields words = words_of(text.substr(0, 256));
  return words.size() > 3 && is_esri_keyword(words[0]) && is_esri_keyword(words[2]) &&
         !is_esri_keyword(words[1]);
}

class EsriAscii : public Raster {
 public:
  EsriAscii(File file, std::string text, const ReadOptions& options)
      : file_(std::move(file)), text_(std::move(text)), rest_(text_) {
    for (body_ = rest_; true; body_ = rest_) {
      const std::string_view key = next_word();
      if (!is_esri_keyword(key)) break;
      header_[lower_case(key)] = next_word();
    }
    std::uint8_t reals = 0;
    for (const char c : body_) reals |= c > '9' || c == '.' || c == ',' ? 1 : 0;
    layout = {.format = "ESRI ASCII",
              .content = Content::classes,
              .rows = side("nrows"),
              .cols = side("ncols"),
              .type = reals != 0 ? ValueType::float64 : ValueType::int64};
    check_cells(*file_, layout.rows, layout.cols, options);
    file_->expect_bytes(2 * static_cast<double>(layout.rows * layout.cols), layout.rows,
                        layout.cols);
    if (!is_missing(header_["nodata_value"])) set_nodata(layout, header_["nodata_value"]);
    place();
    row_.resize(layout.cols);
  }

  const std::uint8_t* read_row(std::int64_t row) override {
    if (row == 0) rest_ = body_;
    for (std::int64_t& cell : row_) {
      const std::string_view word = next_word();
      if (word.empty())
        file_->fail("its values end in row {} of the {} that its header gives", row, layout.rows);
      cell =
          layout.type == ValueType::int64 ? whole(word) : std::bit_cast<std::int64_t>(real(word));
    }
    if (row == layout.rows - 1 && !trimmed(rest_).empty()) {
      file_->fail_at(line_of(next_word()),
                     "there are more values than the {} rows and {} columns that its header gives",
                     layout.rows, layout.cols);
    }
    return reinterpret_cast<const std::uint8_t*>(row_.data());
  }

 private:
  static bool is_missing(std::string_view word) { return std::isnan(value_of(word).value_or(0)); }

  std::string_view next_word() {
    const auto is_space = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    const char* end = rest_.data() + rest_.size();
    const char* start = std::find_if_not(rest_.data(), end, is_space);
    const char* stop = std::find_if(start, end, is_space);
    rest_ = {stop, end};
    return {start, stop};
  }

  [[nodiscard]] std::int64_t line_of(std::string_view word) const {
    return 1 + std::count(text_.data(), word.data(), '\n');
  }

  [[noreturn]] void refuse(std::string_view word, std::string_view wanted) const {
    file_->fail_at(line_of(word), "{} is not {}", in_quotes(word), wanted);
  }

  [[nodiscard]] std::int64_t whole(std::string_view word) const {
    const auto value = integer_in(word.substr(word.starts_with('+') ? 1 : 0));
    if (!value) refuse(word, "a whole number of up to 64 bits");
    return *value;
  }

  [[nodiscard]] double real(std::string_view word) const {
    const std::optional<double> value = number_in(word, true);
    if (!value && !is_missing(word)) refuse(word, "a number");
    // The header and the cells often round the largest float to different digits.
    constexpr Number huge = 3.4e38L * 0.999L;
    const Number nodata = layout.nodata.value_or(0);
    const bool rounded = std::abs(nodata) > huge && std::abs(value.value_or(0) / nodata - 1) < 1e-3;
    return rounded ? static_cast<double>(nodata) : value.value_or(NAN);
  }

  [[nodiscard]] std::string_view field(const std::string& key) const {
    if (!header_.contains(key)) file_->fail("its header has no '{}'", key);
    return header_.at(key);
  }

  [[nodiscard]] std::int64_t side(const std::string& key) const {
    const double cells = number_in(field(key)).value_or(0);
    if (!(cells >= 1 && cells <= Grid::max_side) || cells != std::floor(cells))
      refuse(field(key), "a number of cells");
    return static_cast<std::int64_t>(cells);
  }

  [[nodiscard]] double lower_edge(const std::string& axis, double size) const {
    const bool centre = header_.contains(axis + "llcenter");
    return centre ? real(field(axis + "llcenter")) - size / 2 : real(field(axis + "llcorner"));
  }

  void place() {
    const bool oblong = !header_.contains("cellsize") && header_.contains("dx");
    const double width = real(field(oblong ? "dx" : "cellsize"));
    const double height = oblong ? real(field("dy")) : width;
    const double top = lower_edge("y", height) + height * static_cast<double>(layout.rows);
    layout.transform = {.coefficients = {width, 0, lower_edge("x", width), 0, -height, top},
                        .placed = true};
  }

  File file_;
  std::string text_;
  std::string_view rest_, body_;
  std::map<std::string, std::string_view> header_;
  std::vector<std::int64_t> row_;  // Or the bits of doubles.
};

void parse_esri_ascii(Source& source, const ReadOptions& options) {
  source.raster = std::make_unique<EsriAscii>(source.file, std::move(source.text), options);
}

}  // namespace

Format esri_ascii_format() {
  return {.name = "ESRI ASCII",
          .extensions = {".asc"},
          .recognises = is_esri_ascii,
          .parse = parse_esri_ascii,
          .has_transform = true,
          .has_sidecars = true};
}

}  // namespace bitgrid::io
