#include "classic/hints.hpp"

#include <unistd.h>

#include <csignal>

#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/detail/text.hpp"
#include "classic/excerpt.hpp"
#include "classic/shell.hpp"

namespace bitgrid::cli {
namespace {

// No search of so few cells goes deep enough to fill a stack, unless it never ends.
bool is_shallow(const Cases& cases) {
  return std::ranges::all_of(
      cases, [](const Case& given) { return given.grid.rows() * given.grid.cols() <= 100; });
}

std::string hint_on_crash(const Outcome& outcome, const Cases& cases) {
  const auto says = [&](std::string_view word) {
    return outcome.err.find(word) != std::string::npos;
  };
  const bool in_python = says("RecursionError");
  const bool in_java = says("StackOverflowError");
  if ((in_python || in_java) && is_shallow(cases))
    return "the input is small, so the recursion never ends. Is each cell marked before its "
           "neighbours are tried, and is there a base case?";
  if (in_python)
    return "Python limits recursion, by default to 1,000 calls. Start the program with import sys; "
           "sys.setrecursionlimit(10**6), or keep a stack of your own";
  if (in_java)
    return "the recursion is too deep for Java's stack. Run it in new Thread(null, task, \"main\", "
           "1 << 28), or keep a stack of your own";
  if (outcome.signal == SIGSEGV)
    return "the usual causes are an index outside an array, and recursion that is too deep or "
           "never ends. Compile with -g -fsanitize=address to see which";
  if (says("FileNotFound") || says("NoSuchFile"))
    return "the input comes on standard input, not in a file";
  return "";
}

// What is printed round the right answer, if that is words and no part of the answer.
std::string words_round(std::string_view answer, std::string_view got) {
  const std::size_t at = io::lower_case(got).rfind(answer);
  if (at == std::string::npos) return "";
  const std::string_view before = got.substr(0, at);
  const std::string_view after = got.substr(at + answer.size());
  const auto is_in_number = [](char c) { return c == '-' || (c >= '0' && c <= '9'); };
  if (!before.empty() && is_in_number(before.back())) return "";
  if (!after.empty() && std::isalnum(static_cast<unsigned char>(after.front())) != 0) return "";
  for (const std::string_view more : {io::trimmed(before), io::trimmed(after)}) {
    if (more.find_first_not_of("0123456789-() \n") != std::string::npos) return std::string(more);
  }
  return "";
}

std::vector<std::string> hints_on_output(const std::string& printed, const std::string& expected) {
  const std::string got = without_trailing_space(printed);
  if (got.empty()) return {"the answer must be printed on standard output"};
  const std::string_view answer = std::string_view(expected).substr(0, expected.size() - 1);
  const std::string more = words_round(answer, got);
  std::vector<std::string> hints;
  if (!more.empty()) {
    hints.push_back(fmt::format(
        "the program also prints {}, and a judge takes that as part of the answer. Leave out "
        "labels and prompts: write input(), not input(\"N? \")",
        io::in_quotes(more)));
  }
  if ((!more.empty() || io::lower_case(got) == expected) && got.find(answer) == std::string::npos)
    hints.push_back(fmt::format("the judge wants {} in lower case", io::in_quotes(answer)));
  if (io::words_of(got) == io::words_of(expected))
    hints.emplace_back("the answer is right, but its spaces or lines differ");
  return hints;
}

}  // namespace

std::vector<std::string> hints_on(const Outcome& outcome, const Cases& cases,
                                  const std::string& expected) {
  if (outcome.end == Outcome::End::finished) return hints_on_output(outcome.out, expected);
  const std::string hint =
      outcome.end == Outcome::End::crashed ? hint_on_crash(outcome, cases) : "";
  return hint.empty() ? std::vector<std::string>() : std::vector{hint};
}

std::string advice_on_name(const std::string& name) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(name, ignored)) {
    return name.find(' ') == std::string::npos
               ? ""
               : "no shell is used, so put no quotes round the whole command";
  }
  const std::string typed = for_shell({name});
  const std::string extension = io::extension_of(name);
  if (extension == ".py") return "write python3 " + typed;
  if (extension == ".java") return "write java " + typed;
  if (extension == ".c" || extension == ".cc" || extension == ".cpp")
    return "compile it, and give the program that this makes";
  if (name.find('/') == std::string::npos && access(name.c_str(), X_OK) == 0)
    return "for the one in this folder, write " + for_shell({"./" + name});
  return "put the program that runs it before its name";
}

}  // namespace bitgrid::cli
