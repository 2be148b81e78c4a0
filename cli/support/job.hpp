// What the commands that read a grid have in common.
#pragma once

#include "bitgrid/detail/output_file.hpp"
#include "bitgrid/draw.hpp"
#include "support/progress_bar.hpp"
#include "support/reading.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {

inline const Choices<Connectivity> connectivities{{"4", Connectivity::four},
                                                  {"8", Connectivity::eight},
                                                  {"6", Connectivity::six},
                                                  {"18", Connectivity::eighteen},
                                                  {"26", Connectivity::twenty_six}};

/// What is said of one input, kept until it is its turn.
struct Answer {
  void add(std::span<const Note> more) { notes.insert(notes.end(), more.begin(), more.end()); }

  std::string file;
  io::Json json = io::Json::object();
  std::string summary{};
  std::vector<Note> notes{};
  std::string unit{};
  Part part{};
};

struct Job : Reading {
  void add_options(Command& command);

  /// Throws InvalidArgument for --explain on a volume.
  void check_views(const GridView& grid) const;

  /// Checks the pictures and pages of one input.
  void add_views(const std::string& input);

  /// For a job of one input: puts its name into the outputs, and checks them all.
  void add_outputs(const std::string& input);

  /// With what every job says of its input. On a large file, call it after a pass.
  [[nodiscard]] Answer describe(const std::string& path, const MapFile& file) const {
    return describe(path, file, file.selected());
  }
  [[nodiscard]] Answer describe(const std::string& path, const GridView& grid,
                                std::int64_t selected) const;

  void report(Answer answer);

  bool json = false;
  bool counts_objects = false;  ///< Which may be living cells.
  bool table_may_be_line = false;
  std::string table, draw, explain;
};

/// A job whose input is one file, or the slices of one stack.
class OneInputJob : public Job {
 protected:
  void add_input(Command& command) {
    command.many("FILE", paths_, "One grid, or - for standard input; several with --stack");
  }

  /// Once the options are known. Returns its name.
  const std::string& settle_input() { return input_ = take_input(paths_); }

  std::string input_;

 private:
  std::vector<std::string> paths_;
};

/// Runs a job of one input on a copy for each of its parts: check() for all of them, and then
/// answer(). The worst status counts.
template <class OneInput>
Status run_parts(OneInput& job, const std::string& input) {
  if (job.parts.is_several()) job.options.internal.open_files = io::keep_files_open();
  const std::vector<Part> parts = job.parts.of(input, job.options);
  std::vector<OneInput> runs(parts.size(), job);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    runs[i].choose(parts[i]);
    runs[i].check();
  }
  Status worst = Status::answered;
  for (OneInput& run : runs) worst = std::max(worst, OneInput(std::move(run)).answer());
  return worst;
}

/// Throws InvalidArgument, for --explain, if an option that the textbook lacks has been given.
void expect_textbook(bool holds, std::string_view what_it_has);

}  // namespace bitgrid::cli
