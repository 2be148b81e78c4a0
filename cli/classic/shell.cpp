#include "classic/shell.hpp"

#include <algorithm>
#include <array>

#include "bitgrid/detail/text.hpp"

namespace bitgrid::cli {
namespace {

// Bare, these would be the shell's own words. So would one with "=", which is not plain either.
constexpr std::array<std::string_view, 17> keywords{
    "case", "coproc",   "do", "done", "elif",   "else", "esac",  "fi",   "for",
    "if",   "function", "in", "then", "select", "time", "until", "while"};

bool needs_no_quotes(std::string_view word) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-+./:,@").find(c) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, is_plain) &&
         std::ranges::find(keywords, word) == keywords.end();
}

// A byte that a terminal or JSON would not carry is made by printf. Only a line end cannot be.
std::string in_shell_quotes(std::string_view word) {
  const bool is_text = io::valid_utf8(word) == word;
  std::string text = "'";
  for (const char c : word) {
    const auto byte = static_cast<unsigned char>(c);
    if ((std::iscntrl(byte) != 0 && c != '\n') || (byte > 127 && !is_text)) {
      text += fmt::format(R"x('"$(printf '\{:03o}')"')x", byte);
    } else {
      text += c == '\'' ? R"('\'')" : std::string(1, c);
    }
  }
  return text + "'";
}

}  // namespace

std::string for_shell(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words)
    line += (line.empty() ? "" : " ") + (needs_no_quotes(word) ? word : in_shell_quotes(word));
  return line;
}

}  // namespace bitgrid::cli
