#include "formats/format.hpp"
#include "formats/source.hpp"

namespace bitgrid::io {
namespace {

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

void parse_text(Source& source, const ReadOptions& options) {
  source.grid = find_text_grid(*source.file, source.text, options);
}

}  // namespace

Format text_format() {
  return {.name = "text",
          .extensions = {".txt", ".csv", ".tsv"},
          .parse = parse_text,
          .writer = {.open = make_sink<TextSink>}};
}

}  // namespace bitgrid::io
