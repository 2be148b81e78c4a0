// What the command prints: answers on standard output, and all else on standard error.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <span>
#include <string>

#include "bitgrid/grid.hpp"

namespace bitgrid::cli {

/// Throws FileError if standard output takes no more.
void print(std::string_view text);

/// One line on standard error, after the program's name.
void complain(std::string_view message);

/// What to say of the exception that is being handled.
std::string current_error();

bool prints_in_colour();

/// Such as "1,024".
std::string grouped(std::int64_t number);

/// Such as "1 blob" or "2,676 blobs".
std::string counted(std::int64_t number, std::string_view noun);

/// To six digits or so, with no exponent for ordinary sizes.
std::string rounded(double number);

std::string to_text(Cell cell);

class Json {
 public:
  template <class T>
  Json& add(std::string_view key, const T& value) {
    append(key);
    text_ += ':';
    append(value);
    text_ += ',';
    return *this;
  }

  /// An absent value adds no key.
  template <class T>
  Json& add(std::string_view key, const std::optional<T>& value) {
    return value ? add(key, *value) : *this;
  }

  /// The object on one line, with its end.
  [[nodiscard]] std::string line() const { return object() + '\n'; }

 private:
  [[nodiscard]] std::string object() const { return '{' + text_.substr(0, text_.size() - 1) + '}'; }

  void append(std::string_view text);
  void append(Cell cell);
  void append(double number);
  void append(const Json& other) { text_ += other.object(); }

  template <std::integral T>
  void append(T number) {
    text_ += fmt::to_string(number);
  }

  template <class T>
  void append(const std::vector<T>& list) {
    text_ += '[';
    for (const T& item : list) {
      if (&item != list.data()) text_ += ',';
      append(item);
    }
    text_ += ']';
  }

  std::string text_;
};

}  // namespace bitgrid::cli
