// The options that say how an input is read, and the outputs that must not replace it.
#pragma once

#include "bitgrid/detail/formats.hpp"
#include "support/outputs.hpp"
#include "support/parser.hpp"
#include "support/parts.hpp"

namespace bitgrid::cli {

struct Reading {
  void add_options(Command& command);
  /// All but those that select, and those for volumes.
  void add_file_options(Command& command);
  void add_volume_options(Command& command);

  /// The arguments that name the input: one file, or the slices of a stack. Returns its name.
  std::string take_input(const std::vector<std::string>& paths);

  /// An array keeps three axes for these, if they are for volumes.
  template <class Count>
  void expect_neighbours(const std::optional<Count>& count) {
    if (count && detail::is_of_volumes(*count))
      options.internal.dimensions = detail::Dimensions::three;
  }

  /// Makes the options those of one part.
  void choose(const Part& part);

  /// With the names of the input and of its part in their places.
  [[nodiscard]] std::string path_for(const std::string& pattern, const std::string& input) const;
  /// The same, for an output that each part must have to itself. It calls make_folder_for().
  [[nodiscard]] std::string own_path_for(const std::string& pattern,
                                         const std::string& input) const;
  /// If a name goes into the pattern.
  void make_folder_for(const std::string& pattern, const std::string& input) const;

  /// Opens a file, and makes sure that nothing it reads is among the outputs.
  [[nodiscard]] MapFile open(const std::string& path, TextDefault text_default,
                             const Progress& progress) const;

  /// The same, into memory.
  [[nodiscard]] Map load(const std::string& path, TextDefault text_default,
                         const Progress& progress) const;

  /// For a file that goes with the input, such as a mask or costs: `own`, and the input's options
  /// that apply to it.
  [[nodiscard]] ReadOptions options_beside(const std::string& path, ReadOptions own) const;

  ReadOptions options;
  bool quiet = false;
  PartChoice parts;
  /// The copies of a job for its parts share this.
  std::shared_ptr<Outputs> outputs = std::make_shared<Outputs>();
};

/// Its notes and warnings, under its own name. Hints are on a selection that it was not read for.
std::vector<Note> notes_on_other_file(const std::string& path, const Map& map);

}  // namespace bitgrid::cli
