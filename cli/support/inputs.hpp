#pragma once

#include <string>
#include <vector>

#include "bitgrid/note.hpp"

namespace bitgrid::cli {

struct Inputs {
  std::vector<std::string> files;
  std::vector<Note> notes;  ///< On what each folder holds that is not read.
};

/// With each folder replaced by its regular files of known extensions, sorted.
Inputs inputs_among(const std::vector<std::string>& paths);

}  // namespace bitgrid::cli
