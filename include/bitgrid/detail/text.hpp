// Lines, words and numbers in a text, and text that is fit to show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bitgrid/detail/input_file.hpp"

namespace bitgrid::io {

/// The file as UTF-8 with "\n" for each line end, and without invisible marks.
/// Throws FileError if it is not text, with `nor_else` at the end of the message.
std::string read_text(const InputFile& file, const Message& nor_else = {});

/// With U+FFFD for what is not UTF-8.
std::string valid_utf8(std::string_view text);

/// The same, and with spaces for control characters.
std::string printable(std::string_view text);

/// In quotes for a message: short, and with no control characters.
std::string in_quotes(std::string_view text);

/// Such as "a, b or c".
std::string one_of(const std::vector<std::string>& words);

std::string_view trimmed(std::string_view text);

/// The whole text as a decimal number, with a point or, if allowed, a comma.
std::optional<double> number_in(std::string_view text, bool decimal_comma = false);
std::optional<std::int64_t> integer_in(std::string_view text);

/// Wide enough for every 64-bit integer, where the compiler has such a type.
using Number = long double;

/// Like number_in(), but a whole number keeps all its digits.
std::optional<Number> exact_number_in(std::string_view text, bool decimal_comma = false);

/// Of ASCII letters only.
std::string lower_case(std::string_view text);

std::vector<std::string_view> words_of(std::string_view text);

struct Line {
  std::string_view text;
  std::int64_t number;  ///< From 1.
};

std::vector<Line> lines_of(std::string_view text);

}  // namespace bitgrid::io
