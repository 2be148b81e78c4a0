#include "support/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "bitgrid/detail/text.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

// Longer lists of choices are left to the option's help.
constexpr std::size_t longest_form = 36;

[[noreturn]] void refuse(const std::string& text, std::string_view wanted) {
  throw InvalidArgument(fmt::format("{} is not {}", io::in_quotes(text), wanted));
}

std::pair<std::string_view, std::string_view> halves_of(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return {};
  return {io::trimmed(text.substr(0, comma)), io::trimmed(text.substr(comma + 1))};
}

// Parted by commas. Empty if there is anything else.
std::vector<std::int64_t> integers_in(std::string_view text) {
  std::vector<std::int64_t> numbers;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find(',', start);
    const auto number = io::integer_in(io::trimmed(text.substr(start, end - start)));
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

Command::Take naming_errors(const std::string& name, const Command::Take& take) {
  return [name, take](const std::string& text) {
    try {
      take(text);
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(fmt::format("{}: {}", name, error.what()));
    }
  };
}

// Newer CLI11 would break an example over two lines, and then it could not be pasted.
template <class Formatter>
void keep_lines_whole(Formatter& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); }) {
    formatter.enable_footer_formatting(false);
    formatter.right_column_width(90);
  }
}

// Older CLI11 leaves two blank lines between topics.
std::string help_of(const CLI::App& app) {
  std::string help = app.help();
  for (std::size_t at = 0; (at = help.find("\n\n\n", at)) != std::string::npos;) help.erase(at, 1);
  return help;
}

}  // namespace

void parse_value(const std::string& text, std::string& value) {
  if (text.empty()) throw InvalidArgument("the value is empty");
  value = text;
}

void parse_value(const std::string& text, std::int64_t& value) {
  value = io::integer_in(text).value_or(-1);
  if (value < 0) refuse(text, "a whole number from 0 up");
}

void parse_value(const std::string& text, double& value) {
  value = io::number_in(text).value_or(-1);
  if (value < 0 || !std::isfinite(value)) refuse(text, "a number from 0 up");
}

void parse_value(const std::string& text, std::vector<std::int64_t>& cell) {
  cell = integers_in(text);
  if (cell.size() != 2 && cell.size() != 3)
    refuse(text, "two whole numbers, the row first, such as 3,14; or in a volume three");
}

void parse_value(const std::string& text, Cell& value) {
  const std::vector<std::int64_t> numbers = integers_in(text);
  if (numbers.size() != 2) refuse(text, "two whole numbers, the rows first, such as 3,14");
  value = {numbers[0], numbers[1]};
}

void parse_value(const std::string& text, WorldPoint& value) {
  const auto [first, second] = halves_of(text);
  value = {io::number_in(first).value_or(NAN), io::number_in(second).value_or(NAN)};
  if (!std::isfinite(value.x) || !std::isfinite(value.y))
    refuse(text, "a point X,Y such as -2.5,10");
}

void Command::topic(const std::string& heading) { app_->option_defaults()->group(heading); }

void Command::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void Command::each(const std::string& name, const std::string& form, const Take& take,
                   const std::string& help) {
  const bool in_brackets = name.starts_with('[');
  const std::string bare = in_brackets ? name.substr(1, name.size() - 2) : name;
  app_->add_option_function<std::string>(bare, naming_errors(bare, take), help)
      ->type_name(form)
      ->required(!in_brackets && !name.starts_with('-'));
}

void Command::repeated(const std::string& name, const std::string& form, const Take& take,
                       const std::string& help) {
  const auto take_all = [named = naming_errors(name, take)](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, named);
  };
  app_->add_option_function<std::vector<std::string>>(name, take_all, help)
      ->type_name(form)
      ->allow_extra_args(false);
}

void Command::many(const std::string& name, std::vector<std::string>& target,
                   const std::string& help) {
  app_->add_option(name, target, help)->type_name("")->required();
}

void Command::excludes(const std::string& name, const std::vector<std::string>& others) {
  for (const std::string& other : others) app_->get_option(name)->excludes(other);
}

void Command::one_of(const std::string& name, const std::vector<std::string>& names,
                     const std::function<void(std::size_t)>& take, const std::string& help) {
  const auto find = [names, take](const std::string& text) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) refuse(text, fmt::format("one of {}", fmt::join(names, ", ")));
    take(found - names.begin());
  };
  const std::string form = fmt::to_string(fmt::join(names, "|"));
  each(name, form.size() > longest_form ? "" : form, find, help);
}

Parser::Parser(const std::string& summary, const std::string& footer,
               const std::function<std::string()>& version)
    : app_(std::make_unique<CLI::App>(summary, "bitgrid")) {
  struct Formatter : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
      return " " + option->get_type_name();
    }
  };
  const auto formatter = std::make_shared<Formatter>();
  keep_lines_whole(*formatter);
  app_->formatter(formatter);
  app_->footer(footer);
  app_->set_version_flag("--version", version, "Print the version and the vector target in use");
  app_->require_subcommand(0, 1);
}

Parser::~Parser() = default;

Command Parser::add_command(const std::string& name, const std::string& summary,
                            const std::string& examples, const std::function<Status()>& run) {
  return Command(
      app_->add_subcommand(name, summary)->footer("Examples:\n" + examples)->callback([this, run] {
        status_ = run();
      }));
}

Status Parser::run(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print(help_of(*app_));
    return Status::answered;
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return Status::answered;
  } catch (const CLI::ParseError& error) {
    const auto commands = app_->get_subcommands();
    throw InvalidArgument(fmt::format("{}; see bitgrid {}--help", error.what(),
                                      commands.empty() ? "" : commands[0]->get_name() + " "));
  }
  if (!app_->get_subcommands().empty()) return status_;
  std::fputs(help_of(*app_).c_str(), stderr);
  return Status::error;
}

}  // namespace bitgrid::cli
