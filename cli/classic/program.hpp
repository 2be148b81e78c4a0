// Runs someone else's program, without a shell, and leaves nothing of it running.
#pragma once

#include <string>
#include <vector>

namespace bitgrid::cli {

struct Outcome {
  enum class End { finished, crashed, timed_out, flooded };

  End end = End::finished;
  std::string cause{};  ///< Of a crash, such as "exit status 1".
  int signal = 0;       ///< The one that ended it, if any.
  bool read_input = false;
  std::string out{}, err{};  ///< The start of the output, and the end of the messages.
};

inline constexpr std::size_t most_output = 1 << 20;

/// Throws FileError if the program cannot be started.
Outcome run_program(const std::vector<std::string>& command, std::string_view input,
                    double seconds);

}  // namespace bitgrid::cli
