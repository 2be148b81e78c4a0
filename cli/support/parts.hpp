// One input as several runs: those of `--page all` and `--time all`.
#pragma once

#include <string>
#include <vector>

#include "bitgrid/io.hpp"

namespace bitgrid::cli {

/// One page or time of an input, or all that it has.
struct Part {
  std::optional<std::int64_t> page{}, time{};
};

struct PartChoice {
  [[nodiscard]] bool is_several() const { return all_pages || all_times; }

  /// Those of one input. Throws what opening it would.
  [[nodiscard]] std::vector<Part> of(const std::string& input, const ReadOptions& options) const;

  /// With `{page}` and `{time}` replaced by the part's.
  [[nodiscard]] static std::string named(std::string pattern, const Part& part);

  /// Throws InvalidArgument if every part would write to this output.
  void expect_own_names(const std::string& pattern) const;

  bool all_pages = false, all_times = false;
};

}  // namespace bitgrid::cli
