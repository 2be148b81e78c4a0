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

std::string hint_on_failure(const Outcome& outcome, const Cases& cases) {
  const auto says = [&](std::string_view word) {
    return outcome.err.find(word) != std::string::npos;
  };
  const bool in_python = says("RecursionError");
  const bool in_java = says("StackOverflowError");
  if ((in_python || in_java || outcome.end == Outcome::End::timed_out) && is_shallow(cases))
    return "the input is small, so some recursion or loop probably never ends. Does each step get "
           "nearer to a base case: to a smaller square, or to fewer unmarked cells?";
  if (in_python)
    return "Python limits recursion, by default to 1,000 calls. Start the program with import sys; "
           "sys.setrecursionlimit(10**6), or keep a stack of your own";
  if (in_java)
    return "the recursion is too deep for Java's stack. Run it in new Thread(null, task, \"main\", "
           "1 << 28), or keep a stack of your own";
  if (outcome.signal == SIGSEGV)
    return "the usual causes are an index outside an array, and recursion that is too deep or "
           "never ends. Compile with -g -fsanitize=address to see which";
  return outcome.signal == SIGFPE ? "this is usually a whole number divided by zero, with / or %"
                                  : "";
}

// Whether the character would make a longer number of one beside it.
bool continues(char c) {
  return std::isdigit(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '.';
}

// Whether text beside an answer is no attempt at one.
bool is_wordy(std::string_view text) {
  return std::ranges::any_of(io::words_of(text), [](std::string_view word) {
    const std::string lower = io::lower_case(word);
    return lower != "yes" && lower != "no" &&
           word.find_first_not_of("0123456789-.()") != std::string::npos;
  });
}

// The first words that are printed round the lines of the right answer; empty if those are not all
// there.
std::string words_round(std::string_view answer, std::string_view got) {
  const std::string lower = io::lower_case(got);
  std::vector<std::string_view> between;  // From the last.
  for (auto parts = io::words_of(answer); !parts.empty(); parts.pop_back()) {
    const std::size_t at = std::string_view(lower).substr(0, got.size()).rfind(parts.back());
    if (at == std::string::npos) return "";
    const std::string_view after = got.substr(at + parts.back().size());
    got = got.substr(0, at);
    if (!got.empty() && continues(got.back())) return "";
    if (!after.empty() &&
        (continues(after[0]) || std::isalpha(static_cast<unsigned char>(after[0])) != 0))
      return "";
    between.push_back(io::trimmed(after));
  }
  between.push_back(io::trimmed(got));
  std::erase(between, "");
  return !between.empty() && std::ranges::all_of(between, is_wordy) ? std::string(between.back())
                                                                    : "";
}

std::vector<std::string> hints_on_output(const Outcome& outcome, const std::string& expected) {
  const std::string got = without_trailing_space(outcome.out);
  if (got == expected)
    return {"the answer is right, but a judge also wants the program to end, with exit status 0"};
  if (got.empty() && without_trailing_space(outcome.err) == expected)
    return {"the answer must be printed on standard output, not on standard error"};
  const std::string_view answer = std::string_view(expected).substr(0, expected.size() - 1);
  const std::string more = words_round(answer, got);
  std::vector<std::string> hints;
  if (!more.empty()) {
    hints.push_back(fmt::format(
        "the program also prints {}, and a judge takes that as part of the answer. Leave out "
        "labels, and prompts such as that of input(\"N? \"); print the rest on standard error",
        io::in_quotes(more)));
  }
  const std::string lower = io::lower_case(got);
  const bool is_a_word = answer == "yes" || answer == "no";
  const bool means_it =
      !more.empty() || lower == expected || lower == (answer == "yes" ? "true\n" : "false\n");
  if (is_a_word && means_it && got.find(answer) == std::string::npos)
    hints.push_back(
        fmt::format("the judge wants the word {} in lower case", io::in_quotes(answer)));
  if (io::words_of(got) == io::words_of(expected))
    hints.emplace_back("the answer is right, but its spaces or lines differ");
  return hints;
}

// For want of any better.
std::string hint_on_streams(const Outcome& outcome) {
  if (outcome.end == Outcome::End::crashed && !outcome.read_input)
    return "it failed before it read any input. Does the command work by itself? No shell is used, "
           "and the input comes on standard input, not in a file";
  if (outcome.end != Outcome::End::finished) return "";
  if (!outcome.read_input) return "it never read standard input, which is where the input comes";
  return outcome.out.empty() && outcome.err.empty()
             ? "it printed nothing; does every case print an answer?"
             : "";
}

bool is_program_in_this_folder(const std::string& name) {
  std::error_code ignored;
  return name.find('/') == std::string::npos && std::filesystem::is_regular_file(name, ignored) &&
         access(name.c_str(), X_OK) == 0;
}

std::string to_run_this_one(const std::string& name) {
  return "for the one in this folder, write " + for_shell({"./" + name});
}

}  // namespace

std::vector<std::string> hints_on(const std::string& name, const Outcome& outcome,
                                  const Cases& cases, const std::string& expected) {
  // The exit status does not decide: an error in a thread of Java or Python leaves it at 0.
  std::string hint = hint_on_failure(outcome, cases);
  std::vector<std::string> hints =
      hint.empty() ? hints_on_output(outcome, expected) : std::vector{hint};
  if (hints.empty() && !(hint = hint_on_streams(outcome)).empty()) hints.push_back(hint);
  if (is_program_in_this_folder(name))
    hints.push_back(
        fmt::format("{} was found on the PATH; {}", io::in_quotes(name), to_run_this_one(name)));
  return hints;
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
  if (extension == ".class") return "write java " + for_shell({std::filesystem::path(name).stem()});
  if (extension == ".c" || extension == ".cc" || extension == ".cpp")
    return "compile it, and give the program that this makes";
  if (is_program_in_this_folder(name)) return to_run_this_one(name);
  return "put the program that runs it before its name";
}

}  // namespace bitgrid::cli
