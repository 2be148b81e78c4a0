#include "bitgrid/detail/message.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bitgrid::detail {

std::string as_flag(const Option& option) {
  std::string flag = "--" + option.name;
  std::ranges::replace(flag, '_', '-');
  if (option.name == "start") flag = "--from";
  if (option.name == "goal") flag = "--to";
  if (const auto* yes = std::get_if<bool>(&option.value)) return flag + (*yes ? " yes" : " no");
  if (const auto* number = std::get_if<std::int64_t>(&option.value))
    return fmt::format("{} {}", flag, *number);
  const auto* text = std::get_if<std::string>(&option.value);
  if (text == nullptr) return flag;
  const bool safe_in_shell = text->find_first_of(" <>#*?&|;()$") == std::string::npos;
  return fmt::format("{0} {1}{2}{1}", flag, safe_in_shell ? "" : "'", *text);
}

std::string Message::text(Wording wording) const {
  std::string words = line > 0 ? fmt::format("{}:{}", file, line) : file;
  if (!words.empty()) words += ": ";
  for (const Part& part : parts) {
    const auto* option = std::get_if<Option>(&part);
    words += option != nullptr ? wording(*option) : std::get<std::string>(part);
  }
  return words;
}

Message Message::about(std::string name, std::int64_t number) const {
  Message placed = *this;
  placed.file = std::move(name);
  placed.line = number;
  return placed;
}

Message& Message::operator+=(const Message& more) {
  parts.insert(parts.end(), more.parts.begin(), more.parts.end());
  return *this;
}

}  // namespace bitgrid::detail
