#include "bitgrid/detail/csv.hpp"

#include <algorithm>

#include "bitgrid/detail/text.hpp"

namespace bitgrid::io {

namespace {

char delimiter_for(const std::filesystem::path& path) {
  expect_table_name(path);
  return extension_of(path) == ".tsv" ? '\t' : ',';
}

}  // namespace

void expect_table_name(const std::filesystem::path& path) {
  constexpr std::string_view others =
      ".xlsx .xlsm .xls .ods .gpkg .shp .dbf .kml .kmz .gml .fgb .geojson .json .jsonl .xml .html "
      ".svg .pdf .parquet .feather .arrow .sqlite .db .h5 .hdf5 .nc .mat .rds .pkl .npy .npz .zip "
      ".gz .png .tif .jpg .jpeg";
  const std::string extension = extension_of(path);
  if (std::ranges::count(words_of(others), extension) == 0) return;
  throw InvalidArgument(
      Message(fmt::format("a table is written as CSV, not as {}; name it .csv", extension))
          .about(path));
}

CsvWriter::CsvWriter(const std::filesystem::path& path)
    : delimiter_(delimiter_for(path)), file_(path) {}

void CsvWriter::add(std::string_view text) {
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  if (quoted) row_.push_back('"');
  // So that a spreadsheet does not run it as a formula.
  if (text.size() > 1 && text.find_first_of("=+-@\t\r") == 0) row_.push_back('\'');
  for (const char c : valid_utf8(text)) {
    if (c == '"') row_.push_back('"');
    row_.push_back(c);
  }
  if (quoted) row_.push_back('"');
  row_.push_back(delimiter_);
}

void CsvWriter::end_row() {
  row_[row_.size() - 1] = '\n';
  file_.write({row_.data(), row_.size()});
  row_.clear();
}

}  // namespace bitgrid::io
