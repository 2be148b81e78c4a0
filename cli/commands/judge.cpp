#include "classic/option.hpp"
#include "commands/commands.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

class JudgeJob {
 public:
  void add_options(Command& command) { add_problem(command, problem_); }

  Status run() {
    print(problem_->answer(problem_->parse(io::InputFile("-"))));
    return Status::answered;
  }

 private:
  const Problem* problem_ = nullptr;
};

}  // namespace

void add_judge(Parser& parser) {
  parser.add<JudgeJob>(
      "judge", "Answers a classic exercise from standard input, as its online judge expects",
      R"(  printf '2\n1 1\n1 0\n' | bitgrid judge boj2630)");
}

}  // namespace bitgrid::cli
