#include "support/outputs.hpp"

#include <csignal>

#include "bitgrid/detail/csv.hpp"
#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/detail/tables.hpp"
#include "bitgrid/detail/text.hpp"

namespace bitgrid::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view name_field = "{name}";

fs::path resolved(const fs::path& path) {
  std::error_code failed;
  const fs::path real =
      fs::weakly_canonical(fs::absolute(path == "-" ? "/dev/stdin" : path), failed);
  return failed ? path : real;
}

[[noreturn]] void refuse_to_replace(const fs::path& input) {
  throw InvalidArgument(fmt::format(
      "{}: this is an input, so it cannot be an output too; choose another name", input.string()));
}

}  // namespace

std::string for_input(std::string pattern, const std::string& input) {
  const std::string name = input == "-" ? "stdin" : fs::path(input).stem();
  const std::string_view opening = name_field.substr(0, name_field.size() - 1);
  for (std::size_t at = 0; (at = pattern.find(opening, at)) != std::string::npos;) {
    const std::size_t rest = at + opening.size();
    const std::size_t end = pattern.find('}', rest);
    if (end == std::string::npos || (end != rest && pattern[rest] != '%')) {
      at = rest;
      continue;
    }
    const std::string suffix = end == rest ? "" : pattern.substr(rest + 1, end - rest - 1);
    const std::size_t length = name.size() - (name.ends_with(suffix) ? suffix.size() : 0);
    pattern.replace(at, end + 1 - at, name, 0, length);
    at += length;
  }
  return pattern;
}

std::string extensions_in_words(io::Written what) {
  return io::one_of(io::extensions_to_write(what));
}

Outputs::~Outputs() {
  std::error_code ignored;
  for (; !made_folders_.empty(); made_folders_.pop_back())
    fs::remove(made_folders_.back(), ignored);
}

// A folder that cannot be made is reported when the output is checked.
void Outputs::make_folder_of(const fs::path& path) {
  fs::path folder;
  for (const fs::path& name : path.parent_path()) {
    std::error_code failed;
    if (fs::create_directory(folder /= name, failed)) made_folders_.push_back(folder);
  }
}

void Outputs::add_input(const fs::path& path) {
  if (path.empty()) return;
  inputs_.insert(resolved(path));
  unexamined_.insert(path);
}

void Outputs::add(const std::string& path, const std::vector<std::string>& extensions) {
  if (path.empty()) return;
  if (!extensions.empty()) io::expect_extension(path, extensions);
  standard_output_ = standard_output_ || io::is_standard_output(path);
  if (io::is_device(path)) return;
  const fs::path real = resolved(path);
  if (std::error_code ignored; fs::exists(real, ignored)) {
    for (const fs::path& input : std::exchange(unexamined_, {})) {
      for (const std::string& companion : io::companions_of(input))
        inputs_.insert(resolved(companion));
    }
  }
  if (inputs_.contains(real)) refuse_to_replace(path);
  if (!outputs_.insert(real).second) {
    throw InvalidArgument(
        fmt::format("{}: two outputs have this name; with several inputs, put {} in it, and give "
                    "them different names",
                    path, name_field));
  }
  io::OutputFile::check(path);
  if (const auto note = io::note_on_old_sidecars(path)) notes_.push_back(*note);
  // The file is due even if a reader of standard output stops early, as `head` does.
  std::signal(SIGPIPE, SIG_IGN);
}

void Outputs::add_table(const std::string& path, bool may_be_line) {
  add(path);
  if (!may_be_line || !io::names_a_line(path)) io::expect_table_name(path);
}

void Outputs::expect_not_written(const std::vector<std::string>& inputs) const {
  for (const std::string& input : inputs) {
    if (outputs_.contains(resolved(input))) refuse_to_replace(input);
  }
}

}  // namespace bitgrid::cli
