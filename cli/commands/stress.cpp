#include "bitgrid/detail/output_file.hpp"
#include "classic/excerpt.hpp"
#include "classic/hints.hpp"
#include "classic/option.hpp"
#include "classic/shell.hpp"
#include "classic/trials.hpp"
#include "commands/commands.hpp"
#include "support/outputs.hpp"
#include "support/progress_bar.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

constexpr std::size_t most_to_paste = 1000;

class StressJob {
 public:
  void add_options(Command& command) {
    add_problem(command, problem_);
    command.many("COMMAND", command_, "After --, the program to test and its arguments");
    command.topic("The trials");
    command.option("--runs", "N", runs_, "How many inputs to try (default 200)");
    command.option("--seed", "N", seed_, "Another seed gives other random inputs (default 0)");
    command.option("--timeout", "SECONDS", timeout_, "For each run (default 10)");
    command.topic(outputs_topic);
    command.option("--save-input", "FILE", saved_, "Write the input that fails");
    command.flag("--json", json_, "Print one JSON object");
  }

  Status run() {
    if (runs_ == 0 || timeout_ == 0) throw InvalidArgument("--runs and --timeout must be above 0");
    check_output();
    ProgressBar bar(false);
    const Progress progress = bar.stage("Testing");
    for (std::int64_t index = 0; index < runs_; ++index) {
      if (Result result = attempt(trial(*problem_, index, runs_, seed_));
          result.verdict != Verdict::ok) {
        const Result failure = smallest(std::move(result));
        bar.clear();
        if (!saved_.empty()) io::write_file(saved_, failure.input);
        report(failure, index + 1);
        return Status::no;
      }
      if (progress) progress(static_cast<double>(index + 1) / static_cast<double>(runs_));
    }
    bar.clear();
    json_ ? print_json({{"verdict", "ok"}, {"runs", runs_}, {"notes", io::Json::array()}})
          : print(fmt::format("ok: the answer was right on {}\n", counted(runs_, "input")));
    return Status::answered;
  }

 private:
  enum class Verdict { ok, wrong, crash, timeout };

  struct Result {
    Cases cases;
    std::string input, expected;
    Outcome outcome{};
    Verdict verdict = Verdict::wrong;
  };

  // The learner's own program must not be written over.
  void check_output() const {
    if (io::is_standard_output(saved_))
      throw InvalidArgument("--save-input needs a file; the report is on standard output");
    Outputs outputs;
    for (const std::string& word : command_) {
      if (std::error_code ignored; std::filesystem::exists(word, ignored)) outputs.add_input(word);
    }
    outputs.add(saved_);
  }

  [[nodiscard]] Result attempt(const Cases& cases) const {
    Result result{cases, problem_->text_of(cases), problem_->answer(cases)};
    try {
      result.outcome = run_program(command_, result.input, timeout_);
    } catch (const FileError& error) {
      const std::string advice = advice_on_name(command_.front());
      if (advice.empty() || error.internal().file != command_.front()) throw;
      throw InvalidArgument(error.internal() += "; " + advice);
    }
    const Outcome::End end = result.outcome.end;
    if (end == Outcome::End::crashed) result.verdict = Verdict::crash;
    if (end == Outcome::End::timed_out) result.verdict = Verdict::timeout;
    if (end == Outcome::End::finished &&
        without_trailing_space(result.outcome.out) == result.expected)
      result.verdict = Verdict::ok;
    return result;
  }

  // Each run that times out costs the whole timeout, so shrinking has a budget.
  [[nodiscard]] Result smallest(Result failure) const {
    const double budget = failure.verdict == Verdict::timeout ? 3 * timeout_ : 30;
    const auto began = std::chrono::steady_clock::now();
    try {
      shrunk(*problem_, failure.cases, [&](const Cases& candidate) {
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
    if (!saved_.empty() && !io::is_device(saved_))
      return fmt::format("{} < {}", for_shell(command_), for_shell({saved_}));
    if (input.size() > most_to_paste) {
      return fmt::format("bitgrid stress {} --runs {} --seed {} --timeout {} -- {}", problem_->name,
                         runs_, seed_, timeout_, for_shell(command_));
    }
    std::string escaped;
    for (const char c : input) escaped += c == '\n' ? "\\n" : std::string(1, c);
    return fmt::format("printf '{}' | {}", escaped, for_shell(command_));
  }

  [[nodiscard]] std::string cause_of(const Outcome& outcome) const {
    if (outcome.end == Outcome::End::crashed) return outcome.cause;
    if (outcome.end == Outcome::End::timed_out) return fmt::format("no end within {} s", timeout_);
    if (outcome.end == Outcome::End::flooded)
      return fmt::format("it printed more than {} bytes", grouped(most_output));
    return "the answer differs";
  }

  void report(const Result& failure, std::int64_t runs) const {
    constexpr std::array verdicts{"ok", "wrong", "crash", "timeout"};
    const char* verdict = verdicts.at(static_cast<std::size_t>(failure.verdict));
    const Outcome& outcome = failure.outcome;
    const std::string messages = gist_of(outcome.err);
    std::vector<std::string> hints =
        hints_on(command_.front(), outcome, failure.cases, failure.expected);
    if (saved_.empty() && failure.input.size() > most_to_paste)
      hints.emplace_back("to have this input in a file, add --save-input FILE before the --");
    if (json_) {
      return print_json({{"verdict", verdict},
                         {"runs", runs},
                         {"input", failure.input},
                         {"expected", failure.expected},
                         {"got", outcome.out},
                         {"replay", replay_of(failure.input)},
                         {"messages", messages},
                         {"notes", hints}});
    }
    std::string text = fmt::format("{}: {}, on run {}\n", verdict, cause_of(outcome), runs);
    text += shown("Input, made as small as we could", failure.input,
                  saved_.empty() ? "--save-input FILE writes them" : "the saved input has them");
    text += shown("Expected", failure.expected) + shown("Got", outcome.out);
    if (!messages.empty()) text += shown("Its messages", messages);
    for (const std::string& hint : hints) text += fmt::format("\nHint: {}\n", hint);
    print(fmt::format("{}\nTo replay it:\n{}\n", text, replay_of(failure.input)));
  }

  const Problem* problem_ = nullptr;
  std::vector<std::string> command_;
  std::string saved_;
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
      "  bitgrid stress boj3109 --timeout 1 --save-input slow.txt -- ./pipes");
}

}  // namespace bitgrid::cli
