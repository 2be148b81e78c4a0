#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "bitgrid/detail/formats.hpp"

namespace bitgrid::cli {

/// With `{name}` replaced by the input's name without its extension, and `{name%END}` by that
/// without END.
std::string for_input(std::string pattern, const std::string& input);

/// Such as ".tif or .npy".
std::string extensions_in_words(io::Written what);

/// Checks, before the work, that each output can be written and would replace no input and no
/// other output. Empty paths are passed over.
class Outputs {
 public:
  Outputs() = default;
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  /// If it is missing. It is removed again if nothing is written into it.
  void make_folder_of(const std::filesystem::path& path);

  /// With the files that reading it will read.
  void add_input(const std::filesystem::path& path);

  /// Any extension will do if none is listed.
  void add(const std::string& path, const std::vector<std::string>& extensions = {});

  void add_table(const std::string& path, bool may_be_line = false);

  /// For inputs that only come to light later, such as the picture of a ROS map from a pipe.
  void expect_not_written(const std::vector<std::string>& inputs) const;

  /// On the outputs so far. Each is given once.
  std::vector<Note> take_notes() { return std::exchange(notes_, {}); }

  [[nodiscard]] bool use_standard_output() const { return standard_output_; }

 private:
  std::set<std::filesystem::path> inputs_, outputs_;
  /// Inputs whose companions have not been looked for. That waits until an output exists already.
  std::set<std::filesystem::path> unexamined_;
  std::vector<std::filesystem::path> made_folders_;
  std::vector<Note> notes_;
  bool standard_output_ = false;
};

}  // namespace bitgrid::cli
