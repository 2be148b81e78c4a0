// The usual causes of a learner's failure, where the program's own output gives them away.
#pragma once

#include "classic/problem.hpp"
#include "classic/program.hpp"

namespace bitgrid::cli {

/// On a run of the program `name` that failed on these cases, after they have been shrunk.
std::vector<std::string> hints_on(const std::string& name, const Outcome& outcome,
                                  const Cases& cases, const std::string& expected);

/// What to type instead of a program's name that cannot be run; empty if nothing is known.
std::string advice_on_name(const std::string& name);

}  // namespace bitgrid::cli
