#include "bitgrid/detail/columns.hpp"
#include "bitgrid/detail/csv.hpp"

namespace bitgrid::io {
namespace {

template <class T>
T entry_of(std::span<const T> values, std::size_t row) {
  return values[row];
}
std::string_view entry_of(const std::string& text, std::size_t /*row*/) { return text; }

}  // namespace

std::vector<Column> columns_of(const BlobTable& table) {
  std::vector<Column> columns;
  BlobTableAccess::for_each_column(
      table,
      [&](const char* name, const auto& values, bool is_unsigned) {
        Column& column =
            columns.emplace_back(Column{name, std::span(values.data(), values.size())});
        if (is_unsigned)
          column.values =
              std::span(reinterpret_cast<const std::uint64_t*>(values.data()), values.size());
      },
      [&](const char* name, const std::string& unit) {
        columns.push_back({name, unit});
      });
  return columns;
}

TableWriter::TableWriter(const std::filesystem::path& path, std::span<const Column> heads,
                         bool with_file)
    : csv_(path), with_file_(with_file) {
  if (heads.empty()) throw InvalidArgument("the table has no columns");
  if (with_file_) csv_.add("file");
  for (const Column& head : heads) csv_.add(names_.emplace_back(head.name));
  csv_.end_row();
}

void TableWriter::add(std::span<const Column> columns, std::string_view file) {
  const auto size_of = [](const Column& column) {
    return std::visit([](const auto& values) { return values.size(); }, column.values);
  };
  const auto is_text = [](const Column& column) {
    return std::holds_alternative<std::string>(column.values);
  };
  const auto first = std::ranges::find_if_not(columns, is_text);
  const std::size_t rows = first == columns.end() ? 0 : size_of(*first);
  std::vector<const Column*> in_order(names_.size());
  for (const Column& column : columns) {
    if (!is_text(column) && size_of(column) != rows) {
      throw InvalidArgument(fmt::format("the column '{}' has {} entries, but '{}' has {}",
                                        column.name, size_of(column), first->name, rows));
    }
    in_order.at(std::ranges::find(names_, column.name) - names_.begin()) = &column;
  }
  for (std::size_t row = 0; row < rows; ++row) {
    if (with_file_) csv_.add(file);
    for (const Column* column : in_order) {
      if (column == nullptr) {
        csv_.add("");
      } else {
        std::visit([&](const auto& values) { csv_.add(entry_of(values, row)); }, column->values);
      }
    }
    csv_.end_row();
  }
}

void write_columns(const std::filesystem::path& path, std::span<const Column> columns) {
  TableWriter table(path, columns);
  table.add(columns);
  table.commit();
}

}  // namespace bitgrid::io
