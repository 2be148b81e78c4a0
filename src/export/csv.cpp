#include "bitgrid/detail/csv.hpp"

#include "bitgrid/detail/text.hpp"

namespace bitgrid::io {

void CsvWriter::add(std::string_view text) {
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  if (quoted) row_.push_back('"');
  if (text.size() > 1 && text.find_first_of("=+-@\t\r") == 0) row_.push_back('\'');
  for (const char c : valid_utf8(text)) {
    if (c == '"') row_.push_back('"');
    row_.push_back(c);
  }
  if (quoted) row_.push_back('"');
  row_.push_back(',');
}

void CsvWriter::end_row() {
  row_[row_.size() - 1] = '\n';
  file_.write({row_.data(), row_.size()});
  row_.clear();
}

}  // namespace bitgrid::io
