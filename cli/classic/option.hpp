#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "classic/problem.hpp"
#include "support/parser.hpp"

namespace bitgrid::cli {

/// The argument that names a classic problem.
inline void add_problem(Command& command, const Problem*& target) {
  Choices<const Problem*> choices;
  std::vector<std::string> names;
  for (const Problem& problem : problems())
    choices.emplace_back(names.emplace_back(problem.name), &problem);
  command.choice(
      "NAME", choices, target,
      fmt::format("{};\ndocs/learning.md gives the input of each", fmt::join(names, ", ")));
}

}  // namespace bitgrid::cli
