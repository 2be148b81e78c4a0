#pragma once

#include <fmt/compile.h>

#include <span>

#include "bitgrid/detail/output_file.hpp"

namespace bitgrid::io {

class CsvWriter {
 public:
  explicit CsvWriter(const std::filesystem::path& path) : file_(path) {}

  /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
  void add(std::string_view text);

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  void add(Number number) {
    fmt::format_to(fmt::appender(row_), FMT_COMPILE("{},"), +number);
  }

  void end_row();

  template <class... Fields>
  void row(const Fields&... fields) {
    (add(fields), ...);
    end_row();
  }

  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  fmt::memory_buffer row_;
};

}  // namespace bitgrid::io
