#include "blobs/measure/features.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bitgrid/error.hpp"

namespace bitgrid {

std::vector<std::string> detail::feature_names() {
  std::vector<std::string> names;
  features::for_each([&]<class F>(F) {
    if (F::feature && !features::InWorld<F>) names.emplace_back(F::name);
  });
  return names;
}

std::vector<Feature> features_named(std::string_view name) {
  std::vector<Feature> named;
  features::for_each([&]<class F>(F) {
    constexpr std::optional<Feature> feature = F::feature;
    if (feature && !features::InWorld<F> && (name == "all" || name == F::name))
      named.push_back(*feature);
  });
  if (named.empty()) {
    throw InvalidArgument(fmt::format("there is no feature '{}'; choose from all, {}", name,
                                      fmt::join(detail::feature_names(), ", ")));
  }
  return named;
}

std::vector<BlobTable::FeatureColumn> BlobTable::feature_columns() {
  std::vector<FeatureColumn> columns;
  features::for_each([&]<class F>(F) { columns.push_back({F::name, F::column}); });
  return columns;
}

void detail::scale_world(BlobTable& table, std::optional<double> scale) {
  const auto apply = [&](std::optional<BlobTable::Reals>& column, int power) {
    if (!column || power == 0) return;
    if (!scale) return column.reset();
    for (double& entry : *column) entry *= power == 2 ? *scale * *scale : *scale;
  };
  apply(table.world_area, 2);
  features::for_each([&]<class F>(F) {
    if constexpr (features::InWorld<F>) apply(table.*F::column, F::world_power);
  });
}

}  // namespace bitgrid
