// What the commands that read a grid have in common.
#pragma once

#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/draw.hpp"
#include "support/outputs.hpp"
#include "support/parser.hpp"
#include "support/progress_bar.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {

inline const Choices<Connectivity> connectivities{{"4", Connectivity::four},
                                                  {"8", Connectivity::eight}};

struct Reading {
  void add_options(Command& command);
  /// All but those that select.
  void add_file_options(Command& command);

  /// Opens a file, and makes sure that nothing it reads is among the outputs.
  [[nodiscard]] MapFile open(const std::string& path, TextDefault text_default,
                             const Progress& progress) const;

  /// The same, into memory.
  [[nodiscard]] Map load(const std::string& path, TextDefault text_default,
                         const Progress& progress) const;

  ReadOptions options;
  bool quiet = false;
  Outputs outputs;
};

/// What is said of one input, kept until it is its turn.
struct Answer {
  void add(std::span<const Note> more) { notes.insert(notes.end(), more.begin(), more.end()); }

  std::string file;
  io::Json json = io::Json::object();
  std::string summary{};
  std::vector<Note> notes{};
  std::string unit{};
};

struct Job : Reading {
  void add_options(Command& command);

  /// Checks the pictures and pages of one input.
  void add_views(const std::string& input);

  /// For a job of one input: puts its name into the outputs, and checks them all.
  void add_outputs(const std::string& input);

  /// With what every job says of its input. On a large file, call it after a pass.
  [[nodiscard]] static Answer describe(const std::string& path, const MapFile& file) {
    return describe(path, file, file.selected());
  }
  [[nodiscard]] static Answer describe(const std::string& path, const GridView& grid,
                                       std::int64_t selected);

  void report(Answer answer);

  bool json = false;
  std::string table, draw, explain;
};

/// Throws InvalidArgument, for --explain, if an option that the textbook lacks has been given.
void expect_textbook(bool holds, std::string_view what_it_has);

/// Such as " m"; empty if the unit is not known.
std::string unit_of(const GridView& grid);

std::string moves_in_words(Moves moves, bool cut_corners);

}  // namespace bitgrid::cli
