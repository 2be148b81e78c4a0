#include "support/blob_report.hpp"

#include <cmath>

#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/csv.hpp"

namespace bitgrid::cli {
namespace {

std::string size_key(const Blobs& blobs) {
  return blobs.grid().internal.volume ? "volume" : "area";
}

std::string cells_in_words(const Blobs& blobs, std::int64_t cells) {
  return counted(cells, noun_for_cells(blobs.grid().internal.map->internal));
}

std::string rule_in_words(const BlobOptions& options) {
  if (options.by == By::label) return "by label";
  const auto [rows, cols, planes] = options.wrap;
  return fmt::format(
      "{}connectivity {}{}", options.by == By::value ? "by value, " : "",
      static_cast<int>(options.connectivity),
      rows || cols || planes ? ", wrapped" : (detail::splits(options) ? ", split" : ""));
}

void report_classes(Answer& answer, const Blobs& blobs, bool briefly) {
  constexpr std::size_t most_to_print = 40;
  const std::vector<ClassTotal> classes = blobs.classes();
  const bool is_unsigned = detail::has_unsigned_values(blobs);
  io::Json& list = answer.json["classes"] = io::Json::array();
  for (const auto [value, count, area] : classes) {
    const io::Json number =
        is_unsigned ? io::Json(static_cast<std::uint64_t>(value)) : io::Json(value);
    list.push_back({{"value", number}, {"count", count}, {size_key(blobs), area}});
    if (briefly || classes.size() > most_to_print) continue;
    answer.summary += fmt::format("  value {}: {}, {}\n", number.dump(), counted(count, "blob"),
                                  cells_in_words(blobs, area));
  }
}

}  // namespace

void report_blobs(Answer& answer, const Blobs& blobs, const BlobOptions& options, bool briefly) {
  answer.json.update({{"count", blobs.count()},
                      {size_key(blobs), blobs.area()},
                      {"largest_" + size_key(blobs), blobs.largest_area()}});
  BlobOptions unsplit = options;
  unsplit.split = false;
  unsplit.split_depth.reset();
  answer.summary.back() = briefly ? ';' : '\n';
  answer.summary +=
      fmt::format("{}{}{} ({})", briefly ? " " : "", counted(blobs.count(), "blob"),
                  detail::has_filters(unsplit) ? " after the filters" : "", rule_in_words(options));
  if (blobs.count() > 0) {
    answer.summary +=
        fmt::format(": {} in all, {} in the largest", cells_in_words(blobs, blobs.area()),
                    grouped(blobs.largest_area()));
  }
  if (!options.touching.empty() && !std::isnan(blobs.fraction()))
    answer.summary += fmt::format("; {:.4g}% of the {}", 100 * blobs.fraction(),
                                  blobs.grid().internal.volume ? "volume" : "grid");
  answer.summary += '\n';
  answer.json["fraction"] = blobs.fraction();
  if (options.by == By::value) report_classes(answer, blobs, briefly);
}

void report_features(Answer& answer, const Blobs& blobs, const std::vector<Feature>& features) {
  constexpr std::int64_t most_to_print = 5;
  if (features.empty() || blobs.count() > most_to_print) return;
  const BlobTable basic = blobs.table();
  const BlobTable table = blobs.table({.features = features});
  const std::vector<io::Column> usual = io::columns_of(basic);
  std::vector<io::Column> added = io::columns_of(table);
  std::erase_if(added, [&](const io::Column& column) {
    return std::ranges::count(usual, column.name, &io::Column::name) != 0;
  });
  for (std::int64_t i = 0; i < blobs.count(); ++i) {
    std::vector<std::string> words;
    for (const auto& [name, values] : added) {
      if (const auto* reals = std::get_if<std::span<const double>>(&values))
        words.push_back(name + ' ' + rounded((*reals)[i]));
      if (const auto* integers = std::get_if<std::span<const std::int64_t>>(&values))
        words.push_back(name + ' ' + grouped((*integers)[i]));
    }
    answer.summary += fmt::format("  {}\n", fmt::join(words, ", "));
  }
}

void report_area_at(Answer& answer, const Blobs& blobs, std::span<const std::int64_t> cell) {
  const detail::Extent extent = detail::extent_of(blobs.grid());
  const std::int64_t area = blobs.area_at(extent.cell_of(cell, "--at"));
  answer.json[size_key(blobs) + "_at"] = area;
  answer.summary +=
      fmt::format("The blob at {} has {}\n", fmt::join(cell, ","), cells_in_words(blobs, area));
  try {
    std::ignore = extent.cell_inside(cell, "--at");
  } catch (const InvalidArgument& outside) {
    answer.notes.push_back({Note::Kind::warning, outside.what()});
  }
}

}  // namespace bitgrid::cli
