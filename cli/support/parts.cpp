#include "support/parts.hpp"

#include <fmt/format.h>

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/error.hpp"

namespace bitgrid::cli {

std::vector<Part> PartChoice::of(const std::string& input, const ReadOptions& options) const {
  if (!is_several()) return {{options.page, options.time}};
  const io::Series series = io::series_of(input, options);
  std::vector<Part> parts(all_pages ? series.pages : series.times, {options.page, options.time});
  for (std::int64_t i = 0; i < std::ssize(parts); ++i)
    (all_pages ? parts[i].page : parts[i].time) = i;
  return parts;
}

std::string PartChoice::named(std::string pattern, const Part& part) {
  for (const auto& [word, number] :
       {std::pair("{page}", part.page), std::pair("{time}", part.time)}) {
    for (std::size_t at = 0; number && (at = pattern.find(word)) != std::string::npos;)
      pattern.replace(at, std::string_view(word).size(), std::to_string(*number));
  }
  return pattern;
}

void PartChoice::expect_own_names(const std::string& pattern) const {
  const char* word = all_pages ? "page" : "time";
  if (!is_several() || pattern.empty() ||
      pattern.find(fmt::format("{{{}}}", word)) != std::string::npos)
    return;
  throw InvalidArgument(fmt::format(
      "{0}: every {1} would be written to this; put {{{1}}} into its name", pattern, word));
}

}  // namespace bitgrid::cli
