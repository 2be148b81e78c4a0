#pragma once

#include <fmt/compile.h>

#include <span>
#include <variant>

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/output_file.hpp"

namespace bitgrid::io {

/// Throws InvalidArgument if the name promises another format, as .xlsx does.
void expect_table_name(const std::filesystem::path& path);

class CsvWriter {
 public:
  /// A .tsv file gets tabs in place of commas.
  explicit CsvWriter(const std::filesystem::path& path);

  /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
  void add(std::string_view text);

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  void add(Number number) {
    fmt::format_to(fmt::appender(row_), FMT_COMPILE("{}"), +number);
    row_.push_back(delimiter_);
  }

  void end_row();

  template <class... Fields>
  void row(const Fields&... fields) {
    (add(fields), ...);
    end_row();
  }

  void commit() { file_.commit(); }

 private:
  char delimiter_;
  OutputFile file_;
  fmt::memory_buffer row_;
};

struct Column {
  std::string name;
  /// A text is the same in every row.
  std::variant<std::span<const std::int64_t>, std::span<const double>, std::span<const bool>,
               std::span<const std::uint64_t>, std::string>
      values;
};

std::vector<Column> columns_of(const BlobTable& table);

/// One CSV table from the columns of one or more results.
class TableWriter {
 public:
  /// The header has the names of `heads`, after "file" if `with_file` is true.
  TableWriter(const std::filesystem::path& path, std::span<const Column> heads,
              bool with_file = false);

  /// The columns are among the heads, and equally long. One that is missing stays blank.
  void add(std::span<const Column> columns, std::string_view file = "");
  void commit() { csv_.commit(); }

 private:
  CsvWriter csv_;
  bool with_file_;
  std::vector<std::string> names_;
};

void write_columns(const std::filesystem::path& path, std::span<const Column> columns);

}  // namespace bitgrid::io
