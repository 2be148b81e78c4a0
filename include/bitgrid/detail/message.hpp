// What an error or a note says. Its file and its advice are data, so that each front end can put
// them in its own words, and nothing has to search a text for them.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace bitgrid::detail {

/// An option that a message recommends, by its name in the library, and perhaps with a value.
struct Option {
  struct On {};

  std::string name;
  std::variant<std::monostate, On, bool, std::int64_t, std::string> value{};
};

/// As the command spells it, such as `--page 0`.
std::string as_flag(const Option& option);

struct Message {
  using Part = std::variant<std::string, Option>;
  using Wording = std::string (*)(const Option&);

  Message() = default;
  Message(std::string text) : parts{std::move(text)} {}
  Message(const char* text) : Message(std::string(text)) {}
  Message(std::initializer_list<Part> all) : parts(all) {}

  /// With the file and the line in front, where they are known.
  [[nodiscard]] std::string text(Wording wording = as_flag) const;

  /// The same message about a file, or about one of its lines, from 1.
  [[nodiscard]] Message about(std::string name, std::int64_t number = 0) const;

  /// Appends what `more` says, but not its file.
  Message& operator+=(const Message& more);

  std::vector<Part> parts;
  std::string file;
  std::int64_t line = 0;
};

}  // namespace bitgrid::detail
