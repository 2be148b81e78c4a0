#include "blobs/measure/features.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bitgrid/error.hpp"

namespace bitgrid {

namespace {

using NamedFeature = std::pair<std::string, Feature>;

std::vector<NamedFeature> features_at(Connectivity connectivity) {
  std::vector<NamedFeature> found;
  features::for_each(detail::is_of_volumes(connectivity), [&]<class F>(F) {
    constexpr std::optional<Feature> feature = F::feature;
    const bool undefined = feature == Feature::euler && connectivity == Connectivity::eighteen;
    if (feature && !features::InWorld<F> && !undefined) found.emplace_back(F::name, *feature);
  });
  return found;
}

// Those of flat grids and of volumes.
std::vector<NamedFeature> all_features() {
  std::vector<NamedFeature> all = features_at(Connectivity::eight);
  std::ranges::copy(features_at(Connectivity::twenty_six), std::back_inserter(all));
  return all;
}

// What a table has unasked, by its column or by scikit-image's word for several.
bool is_basic_column(std::string_view name) {
  bool found = name == "centroid" || name == "bbox" || name == "world_unit";
  BlobTable table;
  for (auto* column : {&table.world_area, &table.world_volume, &table.world_x, &table.world_y})
    column->emplace();
  table.value.emplace();
  for (const bool of_volume : {false, true}) {
    table.of_volume = of_volume;
    table.for_each_column([&](const char* own, const auto&) { found = found || name == own; });
  }
  return found;
}

[[noreturn]] void refuse_feature(const std::string& cause, Connectivity connectivity) {
  throw InvalidArgument(fmt::format("{}; choose from all, {}", cause,
                                    fmt::join(detail::feature_names(connectivity), ", ")));
}

}  // namespace

std::vector<std::string> detail::feature_names(Connectivity connectivity) {
  std::vector<std::string> names;
  for (const auto& [name, feature] : features_at(connectivity)) names.push_back(name);
  return names;
}

std::vector<Feature> features_named(std::string_view name, Connectivity connectivity) {
  std::vector<Feature> named;
  for (const auto& [own, feature] : name == "all" ? features_at(connectivity) : all_features()) {
    if (name == own) return {feature};
    if (name == "all") named.push_back(feature);
  }
  if (named.empty() && !is_basic_column(name))
    refuse_feature(fmt::format("there is no feature '{}'", name), connectivity);
  return named;
}

void features::check(Feature feature, Connectivity connectivity) {
  if (std::ranges::count(features_at(connectivity), feature, &NamedFeature::second) != 0) return;
  const bool in_volume = detail::is_of_volumes(connectivity);
  if (feature == Feature::euler && in_volume)
    throw InvalidArgument("the feature euler needs connectivity 6 or 26");
  for (const auto& [name, known] : all_features()) {
    if (known != feature) continue;
    refuse_feature(
        fmt::format("the feature {} is for {}", name,
                    in_volume ? "2D grids, but this is a volume" : "volumes, but this grid is 2D"),
        connectivity);
  }
}

bool features::any_column_needs(const BlobTable& table, Needs needs) {
  bool found = false;
  for_each(table.of_volume,
           [&]<class F>(F) { found = found || (F::needs == needs && table.*F::column); });
  return found;
}

std::vector<BlobTable::FeatureColumn> BlobTable::feature_columns(bool of_volume) {
  std::vector<FeatureColumn> columns;
  features::for_each(of_volume, [&]<class F>(F) { columns.push_back({F::name, F::column}); });
  return columns;
}

void detail::scale_world(BlobTable& table, std::optional<double> scale) {
  const auto apply = [&](std::optional<BlobTable::Reals>& column, int power) {
    if (!column || power == 0) return;
    if (!scale) return column.reset();
    double factor = 1;
    for (int i = 0; i < power; ++i) factor *= *scale;
    for (double& entry : *column) entry *= factor;
  };
  apply(table.world_area, 2);
  apply(table.world_volume, 3);
  features::for_each(table.of_volume, [&]<class F>(F) {
    if constexpr (features::InWorld<F>) apply(table.*F::column, F::world_power);
  });
}

}  // namespace bitgrid
