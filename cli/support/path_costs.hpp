// The costs of a path, as --cost gives them.
#pragma once

#include "support/reading.hpp"

namespace bitgrid::cli {

class GivenCosts {
 public:
  void add_options(Command& command);
  [[nodiscard]] bool is_given() const { return kind_ != Kind::none; }

  /// Before the input is read: settles what the option means, and what the input selects.
  void settle(Reading& reading, const std::string& input);

  /// Gives the search its costs, which look at the map. If those are its own values, it then
  /// selects the cells that have one. Throws InvalidArgument for a negative cost anywhere.
  void apply(const Reading& reading, Map& map, PathOptions& search, const Progress& progress) const;

  /// After that, leaves as much memory as it can to a whole field.
  static void compact(Map& map, PathOptions& search);

 private:
  enum class Kind { none, values, table, file };

  [[nodiscard]] Map read_file(const Reading& reading, const Map& map,
                              const Progress& progress) const;

  std::string spec_;
  Kind kind_ = Kind::none;
  std::optional<std::int64_t> channel_;
};

}  // namespace bitgrid::cli
