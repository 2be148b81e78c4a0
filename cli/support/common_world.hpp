// Several files in one run: which world columns their table has, and in which unit.
#pragma once

#include "bitgrid/io.hpp"

namespace bitgrid::cli {

class CommonWorld {
 public:
  CommonWorld() = default;

  /// Looks at the files until it knows: at the volumes, if those are asked for or none is flat, and
  /// else at the flat ones. The unit is that of the first that has one.
  CommonWorld(std::span<const std::pair<std::string, ReadOptions>> files, bool of_volumes);

  /// One that gives every world column that any of the files has.
  [[nodiscard]] const std::optional<Transform>& fullest() const { return fullest_; }

  [[nodiscard]] bool is_of_volumes() const { return of_volumes_; }

  /// Puts limits on areas into the grid's own unit.
  void to_own_unit(BlobOptions& filters, const GridView& grid) const;

  /// Converts the areas and lengths of the grid's table, or drops them if that cannot be done.
  /// Coordinates stay in their own system.
  void to_common_unit(BlobTable& table, const GridView& grid) const;

  /// Says what those two do, if the grid's unit or system is another.
  [[nodiscard]] std::vector<Note> notes_on(const GridView& grid, bool in_one_table) const;

 private:
  void add(const std::optional<Transform>& own, bool is_pipe);

  /// How many of the common unit there are in the grid's.
  [[nodiscard]] std::optional<double> scale_of(const GridView& grid) const;

  std::optional<Transform> fullest_;
  bool of_volumes_ = false;
  std::string unit_, system_;
};

}  // namespace bitgrid::cli
