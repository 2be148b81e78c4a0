#include "support/blob_table.hpp"

#include <variant>

#include "bitgrid/detail/formats.hpp"

namespace bitgrid::cli {

BlobCsv::BlobCsv(const std::string& path, bool with_file, const std::optional<Transform>& transform,
                 const std::vector<Feature>& features, bool with_intensity)
    : csv_(path), with_file_(with_file) {
  const Grid nothing;
  Measurements measurements{features};
  if (with_intensity) measurements.intensity = ArrayView{};
  if (with_file_) csv_.add("file");
  measure({nothing, nullptr, transform ? &*transform : nullptr}, {}, measurements)
      .for_each_column([&](const char* name, auto&) { csv_.add(names_.emplace_back(name)); });
  csv_.end_row();
}

void BlobCsv::add(const std::string& file, BlobTable& table) {
  std::vector<std::variant<std::monostate, const std::int64_t*, const double*, const bool*>>
      columns(names_.size());
  table.for_each_column([&](const char* name, const auto& column) {
    columns.at(std::ranges::find(names_, name) - names_.begin()) = column.data();
  });
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (with_file_) csv_.add(file);
    for (const auto& column : columns) {
      std::visit(
          [&]<class Column>(Column values) {
            if constexpr (std::is_pointer_v<Column>) {
              csv_.add(values[i]);
            } else {
              csv_.add("");
            }
          },
          column);
    }
    csv_.end_row();
  }
}

std::optional<Transform> fullest_transform(const std::vector<std::string>& files,
                                           const ReadOptions& options) {
  std::optional<Transform> fullest;
  for (const std::string& file : files) {
    std::error_code ignored;
    // A pipe can be read only once, so it is given room for everything.
    if (file == "-" || std::filesystem::is_other(file, ignored)) return Transform{.placed = true};
    try {
      if (auto transform = io::transform_of(file, options)) fullest = std::move(transform);
    } catch (const std::exception&) {
      continue;  // It is reported when its turn comes.
    }
    if (fullest && fullest->placed) break;
  }
  return fullest;
}

}  // namespace bitgrid::cli
