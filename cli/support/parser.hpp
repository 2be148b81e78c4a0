// The command line. CLI11 is slow to compile, so only parser.cpp sees it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bitgrid/world.hpp"

namespace CLI {
class App;
}

namespace bitgrid::cli {

enum class Status { answered = 0, no = 1, error = 2 };

// Each throws InvalidArgument, and the parser puts the option's name in front.
void parse_value(const std::string& text, std::string& value);
void parse_value(const std::string& text, std::int64_t& value);  ///< From 0 up.
void parse_value(const std::string& text, double& value);        ///< From 0 up.
void parse_value(const std::string& text, Cell& value);
/// Two or three numbers.
void parse_value(const std::string& text, std::vector<std::int64_t>& cell);
void parse_value(const std::string& text, WorldPoint& value);

template <class T>
void parse_value(const std::string& text, std::optional<T>& value) {
  parse_value(text, value.emplace());
}

template <class T>
using Choices = std::vector<std::pair<std::string, T>>;

template <class T>
std::string name_of(const Choices<T>& choices, const T& value) {
  return std::ranges::find(choices, value, &std::pair<std::string, T>::second)->first;
}

inline constexpr const char* outputs_topic = "Outputs";

/// One command's options. Their targets must live until it has run. A name without dashes is an
/// argument, which is required unless the name is in brackets.
class Command {
 public:
  using Take = std::function<void(const std::string&)>;

  explicit Command(CLI::App* app) : app_(app) {}

  /// The help lists the options that follow under this heading, which may be taken up again.
  void topic(const std::string& heading);

  void flag(const std::string& name, bool& target, const std::string& help);
  void each(const std::string& name, const std::string& form, const Take& take,
            const std::string& help);
  /// It may be given several times.
  void repeated(const std::string& name, const std::string& form, const Take& take,
                const std::string& help);
  void many(const std::string& name, std::vector<std::string>& target, const std::string& help);

  template <class T>
  void option(const std::string& name, const std::string& form, T& target,
              const std::string& help) {
    each(
        name, form, [&target](const std::string& text) { parse_value(text, target); }, help);
  }

  template <class Target, class T>
  void choice(const std::string& name, const Choices<T>& choices, Target& target,
              const std::string& help) {
    std::vector<std::string> names;
    for (const auto& [word, value] : choices) names.push_back(word);
    one_of(
        name, names, [&target, choices](std::size_t index) { target = choices[index].second; },
        help);
  }

  /// Refuses `name` together with any of the others.
  void excludes(const std::string& name, const std::vector<std::string>& others);

 private:
  void one_of(const std::string& name, const std::vector<std::string>& names,
              const std::function<void(std::size_t)>& take, const std::string& help);

  CLI::App* app_;
};

class Parser {
 public:
  Parser(const std::string& summary, const std::string& footer,
         const std::function<std::string()>& version);
  ~Parser();

  /// `Job` has add_options(Command&) and run().
  template <class Job>
  void add(const std::string& name, const std::string& summary, const std::string& examples) {
    const auto job = std::make_shared<Job>();
    Command command = add_command(name, summary, examples, [job] { return job->run(); });
    job->add_options(command);
  }

  /// Runs the command that the arguments name, or prints the help or the version.
  Status run(int argc, const char* const* argv);

 private:
  Command add_command(const std::string& name, const std::string& summary,
                      const std::string& examples, const std::function<Status()>& run);

  std::unique_ptr<CLI::App> app_;
  Status status_ = Status::answered;
};

}  // namespace bitgrid::cli
