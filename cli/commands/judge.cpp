#include "classic/option.hpp"
#include "commands/commands.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

class JudgeJob {
 public:
  void add_options(Command& command) {
    add_problem(command, problem_);
    command.option("[FILE]", "", input_, "The exercise's input (default: standard input)");
  }

  Status run() {
    print(problem_->answer(problem_->parse(io::InputFile(input_))));
    return Status::answered;
  }

 private:
  const Problem* problem_ = nullptr;
  std::string input_ = "-";
};

}  // namespace

void add_judge(Parser& parser) {
  parser.add<JudgeJob>("judge", "Answers a classic exercise, as its online judge expects",
                       "  bitgrid judge boj3109 input.txt\n"
                       R"(  printf '2\n1 1\n1 0\n' | bitgrid judge boj2630)");
}

}  // namespace bitgrid::cli
