#pragma once

#include <functional>

#include "classic/problem.hpp"

namespace bitgrid::cli {

/// Input number `index` of `count`: first edge cases, then random ones, then slow and deep ones.
Cases trial(const Problem& problem, std::int64_t index, std::int64_t count, std::uint64_t seed);

/// A smaller valid input that still fails, from which no one step leads to a smaller one.
Cases shrunk(const Problem& problem, Cases cases, const std::function<bool(const Cases&)>& fails);

}  // namespace bitgrid::cli
