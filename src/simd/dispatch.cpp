#include "simd/dispatch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "bitgrid/error.hpp"
#include "bitgrid/version.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/dispatch.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bitgrid::simd::HWY_NAMESPACE {
std::int64_t running_target() { return HWY_TARGET; }
}  // namespace bitgrid::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitgrid {
namespace simd {
namespace {

HWY_EXPORT(running_target);

std::string name_of(std::int64_t target) {
  if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
  std::string name = hwy::TargetName(target);
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name.starts_with("avx3") ? "avx512" + name.substr(4) : name;
}

std::int64_t wanted_target() {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  const char* forced = std::getenv("BITGRID_TARGET");
  if (forced == nullptr || *forced == '\0') return targets.front();
  for (const std::int64_t target : targets) {
    if (name_of(target) == forced) return target;
  }
  throw InvalidArgument(fmt::format("BITGRID_TARGET is '{}', but this CPU offers only {}", forced,
                                    fmt::join(vector_targets(), ", ")));
}

}  // namespace

const hwy::ChosenTarget& chosen_target() {
  struct Choice : hwy::ChosenTarget {
    Choice() { Update(wanted_target()); }
  };
  static const Choice choice;
  return choice;
}

// Asks a kernel, so that the name is that of the code that really runs.
static std::string running_name() {
  chosen_target();
  return name_of(BITGRID_DISPATCH(running_target)());
}

}  // namespace simd

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    names.push_back(simd::name_of(target));
  }
  return names;
}

std::string vector_target() { return simd::running_name(); }

}  // namespace bitgrid
#endif
