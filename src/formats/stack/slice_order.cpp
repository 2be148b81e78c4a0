#include "formats/stack/slice_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "bitgrid/detail/text.hpp"

namespace bitgrid::io {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

struct Slice {
  std::string file, key;
  std::optional<double> number{};
};

// With zeros in front of each number, so that texts compare as people order them.
std::string sort_key(std::string_view name) {
  constexpr std::size_t width = 20;
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of(decimal_digits), name.size());
    if (digits > 0) key.append(width - std::min(digits, width), '0');
    key += name.substr(0, std::max<std::size_t>(digits, 1));
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return lower_case(key);
}

// The names without what all begin and end with, but with any of `kept` that is beside the rest.
std::vector<std::string> differences_among(const std::vector<Slice>& slices,
                                           std::string_view kept) {
  std::vector<std::string> names;
  names.reserve(slices.size());
  for (const Slice& slice : slices)
    names.push_back(lower_case(std::filesystem::path(slice.file).stem().string()));
  for (int end = 0; end < 2; ++end) {
    std::string shared = names.front();
    for (const std::string& name : names)
      shared.erase(std::ranges::mismatch(shared, name).in1, shared.end());
    const std::size_t length = shared.find_last_not_of(kept) + 1;
    for (std::string& name : names) std::ranges::reverse(name.erase(0, length));
  }
  return names;
}

std::optional<double> last_number_in(std::string_view name) {
  const std::size_t last = name.find_last_of(decimal_digits);
  if (last == std::string::npos) return {};
  const std::size_t first = name.find_last_not_of(decimal_digits, last) + 1;
  return number_in(name.substr(first, last + 1 - first));
}

// The first slice that follows the rarest step; 0 if all steps are alike.
std::size_t odd_one_among(const std::vector<Slice>& slices) {
  std::map<std::string, std::vector<std::size_t>> steps;
  for (std::size_t i = 1; i < slices.size(); ++i) {
    const double step = slices[i].number.value_or(NAN) - slices[i - 1].number.value_or(NAN);
    steps[fmt::format("{:.6g}", step)].push_back(i);
  }
  if (steps.size() < 2) return 0;
  return std::ranges::min_element(steps, {}, [](const auto& step) { return step.second.size(); })
      ->second.front();
}

// Where the names differ by one number each, which may have a sign or a point, and no two alike.
void sort_by_positions(std::vector<Slice>& slices) {
  const std::vector<std::string> texts = differences_among(slices, "0123456789.");
  std::map<double, Slice> sorted;
  for (std::size_t i = 0; i < slices.size(); ++i) {
    const std::optional<double> number = number_in(texts[i]);
    if (!number || !std::isfinite(*number)) return;
    if (!sorted.emplace(*number, Slice{slices[i].file, slices[i].key, number}).second) return;
  }
  std::ranges::transform(sorted, slices.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace

std::optional<detail::Message> sort_slices(std::vector<std::string>& files) {
  std::vector<Slice> slices;
  slices.reserve(files.size());
  for (const std::string& file : files) slices.push_back({file, sort_key(file)});
  std::ranges::stable_sort(slices, {}, &Slice::key);
  const std::vector<std::string> counters = differences_among(slices, decimal_digits);
  for (std::size_t i = 0; i < slices.size(); ++i) slices[i].number = last_number_in(counters[i]);
  // In 1.9, 1.10 and 1.11 the point is no decimal one.
  if (odd_one_among(slices) != 0) sort_by_positions(slices);
  std::ranges::transform(slices, files.begin(), &Slice::file);
  const std::size_t odd = odd_one_among(slices);
  if (odd == 0) return {};
  const auto name = [&](std::size_t i) {
    return in_quotes(std::filesystem::path(files[i]).filename().string());
  };
  return fmt::format(
      "its slices are not evenly numbered: {} follows {}; one may be missing, or not belong",
      name(odd), name(odd - 1));
}

}  // namespace bitgrid::io
