// What the command prints: answers on standard output, and all else on standard error.
#pragma once

#include <fmt/format.h>

#include <string>

#include "bitgrid/detail/json.hpp"
#include "bitgrid/map.hpp"
#include "bitgrid/moves.hpp"

namespace bitgrid::cli {

/// Puts /dev/null in place of each standard stream that is closed. Otherwise the next file to be
/// opened would get its number, and with it the messages.
void fill_closed_streams();

/// Throws FileError if standard output takes no more, unless its reader has left.
void print(std::string_view text);

/// On one line.
void print_json(io::Json object);

/// One line on standard error, after the program's name.
void complain(std::string_view message);

/// What to say of the exception that is being handled.
detail::Message current_error();

bool prints_in_colour();

/// Such as "1,024".
std::string grouped(std::int64_t number);

/// Such as "1 blob" or "2,676 blobs".
std::string counted(std::int64_t number, std::string_view noun);

/// To six digits or so, with no exponent for ordinary sizes.
std::string rounded(double number);

/// For where a biologist would take a number of "cells" for the count of objects.
std::string noun_for_cells(const detail::Origin& origin);

/// Of lengths, such as " m"; empty if the unit is not known.
std::string unit_of(const GridView& grid);

std::string moves_in_words(Moves moves, bool cut_corners);

std::string to_text(Cell cell);

/// Such as "map.csv: note: skipped the title in line 1". A note may name another file.
std::string to_text(const std::string& file, const Note& note);

}  // namespace bitgrid::cli
