// The parts of a program's input and output that are worth a reader's time.
#pragma once

#include <string>

namespace bitgrid::cli {

/// As a judge compares it: with no white space at the end of a line, or of the text.
std::string without_trailing_space(std::string_view text);

/// A dozen lines at most. Python names a crash's cause last, and Java first, before a thousand
/// calls that are all alike. So a long text loses its repeated lines, and then its middle.
std::string gist_of(std::string_view messages);

/// Under a heading, cut short, and with nothing that could command a terminal. `where_rest` says
/// how to get the lines that are cut off.
std::string shown(std::string_view heading, std::string_view text,
                  std::string_view where_rest = "--json gives them");

}  // namespace bitgrid::cli
