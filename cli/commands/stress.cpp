#include "bitgrid/detail/text.hpp"
#include "classic/option.hpp"
#include "classic/program.hpp"
#include "classic/trials.hpp"
#include "commands/commands.hpp"
#include "support/progress_bar.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string without_trailing_space(std::string_view text) {
  std::string kept;
  for (const io::Line& line : io::lines_of(text.substr(0, text.find_last_not_of(blanks) + 1))) {
    kept += line.text.substr(0, line.text.find_last_not_of(blanks) + 1);
    kept += '\n';
  }
  return kept;
}

// Under a heading, cut short, and with nothing that could command a terminal.
std::string shown(std::string_view heading, std::string_view text) {
  constexpr std::size_t most_lines = 40;
  constexpr std::size_t most_columns = 130;
  const std::string whole = without_trailing_space(text);
  const std::vector<io::Line> lines = io::lines_of(whole);
  std::string block = fmt::format("\n{}:{}\n", heading, whole.empty() ? " (nothing)" : "");
  for (const io::Line& line : std::span(lines).first(std::min(lines.size(), most_lines))) {
    std::string row = io::valid_utf8(line.text.substr(0, most_columns));
    std::ranges::replace_if(
        row, [](unsigned char c) { return c < ' ' && c != '\t'; }, '?');
    block += row + (line.text.size() > most_columns ? "...\n" : "\n");
  }
  return lines.size() > most_lines
             ? block + fmt::format("... and {} more lines; --json gives them\n",
                                   lines.size() - most_lines)
             : block;
}

std::string for_shell(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    const auto is_plain = [](unsigned char c) {
      return std::isalnum(c) != 0 ||
             std::string_view("_-+=./:,@").find(static_cast<char>(c)) != std::string_view::npos;
    };
    const std::string_view quote = !word.empty() && std::ranges::all_of(word, is_plain) ? "" : "'";
    line += fmt::format("{}{}", line.empty() ? "" : " ", quote);
    for (const char c : word) line += c == '\'' ? "'\\''" : std::string(1, c);
    line += quote;
  }
  return line;
}

class StressJob {
 public:
  void add_options(Command& command) {
    add_problem(command, problem_);
    command.many("COMMAND", command_, "After --, the program to test and its arguments");
    command.option("--runs", "N", runs_, "How many inputs to try (default 200)");
    command.option("--seed", "N", seed_, "Another seed gives other random inputs (default 0)");
    command.option("--timeout", "SECONDS", timeout_, "For each run (default 10)");
    command.flag("--json", json_, "Print one JSON object");
  }

  Status run() {
    if (runs_ == 0 || timeout_ == 0) throw InvalidArgument("--runs and --timeout must be above 0");
    ProgressBar bar(false);
    const Progress progress = bar.stage("Testing");
    for (std::int64_t index = 0; index < runs_; ++index) {
      const Cases cases = trial(*problem_, index, runs_, seed_);
      if (Result result = attempt(cases); result.verdict != "ok") {
        bar.clear();
        report(smallest(cases, std::move(result)), index + 1);
        return Status::no;
      }
      if (progress) progress(static_cast<double>(index + 1) / static_cast<double>(runs_));
    }
    bar.clear();
    json_ ? print_json({{"verdict", "ok"}, {"runs", runs_}})
          : print(fmt::format("ok: the answer was right on {}\n", counted(runs_, "input")));
    return Status::answered;
  }

 private:
  struct Result {
    std::string verdict, input, expected;
    Outcome outcome;
  };

  [[nodiscard]] Result attempt(const Cases& cases) const {
    Result result{"wrong", problem_->text_of(cases), problem_->answer(cases), {}};
    result.outcome = run_program(command_, result.input, timeout_);
    const Outcome::End end = result.outcome.end;
    if (end == Outcome::End::crashed) result.verdict = "crash";
    if (end == Outcome::End::timed_out) result.verdict = "timeout";
    if (end == Outcome::End::finished &&
        without_trailing_space(result.outcome.out) == result.expected)
      result.verdict = "ok";
    return result;
  }

  // Each run that times out costs the whole timeout, so shrinking has a budget.
  [[nodiscard]] Result smallest(const Cases& cases, Result failure) const {
    const double budget = failure.verdict == "timeout" ? 3 * timeout_ : 30;
    const auto began = std::chrono::steady_clock::now();
    try {
      shrunk(*problem_, cases, [&](const Cases& candidate) {
        if (std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() >
            budget)
          throw Cancelled();
        Result result = attempt(candidate);
        if (result.verdict != failure.verdict) return false;
        failure = std::move(result);
        return true;
      });
    } catch (const Cancelled&) {
      return failure;
    }
    return failure;
  }

  [[nodiscard]] std::string replay_of(const std::string& input) const {
    if (input.size() > 1000) {
      return fmt::format("bitgrid stress {} --runs {} --seed {} --timeout {} -- {}", problem_->name,
                         runs_, seed_, timeout_, for_shell(command_));
    }
    std::string escaped;
    for (const char c : input) escaped += c == '\n' ? "\\n" : std::string(1, c);
    return fmt::format("printf '{}' | {}", escaped, for_shell(command_));
  }

  void report(const Result& failure, std::int64_t runs) const {
    const Outcome& outcome = failure.outcome;
    if (json_) {
      return print_json({{"verdict", failure.verdict},
                         {"runs", runs},
                         {"input", failure.input},
                         {"expected", failure.expected},
                         {"got", outcome.out},
                         {"replay", replay_of(failure.input)}});
    }
    std::string cause = "the answer differs";
    if (outcome.end == Outcome::End::crashed) cause = outcome.cause;
    if (outcome.end == Outcome::End::timed_out) cause = fmt::format("no end within {} s", timeout_);
    if (outcome.end == Outcome::End::flooded)
      cause = fmt::format("it printed more than {} bytes", grouped(most_output));
    print(fmt::format("{}: {}, on run {}\n{}{}{}{}\nTo replay it:\n{}\n", failure.verdict, cause,
                      runs, shown("Input, made as small as we could", failure.input),
                      shown("Expected", failure.expected), shown("Got", outcome.out),
                      outcome.err.empty() ? "" : shown("Its messages", outcome.err),
                      replay_of(failure.input)));
  }

  const Problem* problem_ = nullptr;
  std::vector<std::string> command_;
  std::int64_t runs_ = 200;
  std::int64_t seed_ = 0;
  double timeout_ = 10;
  bool json_ = false;
};

}  // namespace

void add_stress(Parser& parser) {
  parser.add<StressJob>(
      "stress", "Tests your program for a classic exercise, and shrinks an input that fails",
      "  bitgrid stress boj2630 -- python3 paper.py\n"
      "  bitgrid stress boj3109 --timeout 1 -- ./pipes");
}

}  // namespace bitgrid::cli
