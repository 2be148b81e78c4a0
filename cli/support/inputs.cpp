#include "support/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/detail/text.hpp"

namespace bitgrid::cli {
namespace {

namespace fs = std::filesystem;

Note note_on_skipped(const std::string& folder, const std::set<std::string>& skipped) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> names;
  for (const std::string& path : skipped) {
    std::error_code ignored;
    if (names.size() < most_named)
      names.push_back(io::in_quotes(fs::path(path).filename().string() +
                                    (fs::is_directory(path, ignored) ? "/" : "")));
  }
  const std::size_t more = skipped.size() - names.size();
  const io::Message text =
      fmt::format("skipped what is not a file of a known extension: {}{}", fmt::join(names, ", "),
                  more > 0 ? fmt::format(" and {} more", more) : "");
  return {Note::Kind::note, text.about(folder)};
}

void add_folder(const std::string& folder, Inputs& inputs) {
  auto [files, skipped] = io::list_folder(folder);
  for (auto file = files.begin(); file != files.end() && !skipped.empty(); ++file) {
    for (const std::string& companion : io::companions_of(*file)) skipped.erase(companion);
  }
  inputs.files.insert(inputs.files.end(), files.begin(), files.end());
  if (!skipped.empty()) inputs.notes.push_back(note_on_skipped(folder, skipped));
}

}  // namespace

Inputs inputs_among(const std::vector<std::string>& paths) {
  Inputs inputs;
  for (const std::string& path : paths) {
    std::error_code ignored;
    fs::is_directory(path, ignored) ? add_folder(path, inputs) : inputs.files.push_back(path);
  }
  return inputs;
}

}  // namespace bitgrid::cli
