#include "support/report.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "bitgrid/detail/text.hpp"

namespace bitgrid::cli {

void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

void print(std::string_view text) {
  const bool done =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  if (!done && errno != EPIPE) io::fail_with_errno("standard output", "write it");
}

void print_json(io::Json object) { print(io::json_text(std::move(object)) + '\n'); }

void complain(std::string_view message) {
  const char* clear_bar = isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "";
  std::fputs(fmt::format("{}bitgrid: {}\n", clear_bar, message).c_str(), stderr);
}

detail::Message current_error() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "there is not enough memory";
  } catch (const std::length_error&) {
    return "there is not enough memory";
  } catch (const Error& error) {
    return error.internal();
  } catch (const std::exception& error) {
    return error.what();
  }
}

bool prints_in_colour() {
  const char* refused = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (refused == nullptr || *refused == '\0');
}

std::string grouped(std::int64_t number) {
  std::string text = std::to_string(number);
  for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, ",");
  return text;
}

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string rounded(double number) {
  return fmt::format("{:.{}g}", number,
                     !(std::abs(number) >= 1e4)
                         ? 6
                         : 3 + static_cast<int>(std::log10(std::min(std::abs(number), 1e14))));
}

std::string noun_for_cells(const detail::Origin& origin) {
  return origin.volume ? "voxel" : (origin.is_raster ? "pixel" : "cell");
}

std::string unit_of(const GridView& grid) {
  const Transform* transform = grid.transform();
  const std::string unit = transform == nullptr ? "" : detail::length_unit(*transform);
  return unit.empty() ? "" : " " + io::printable(unit);
}

std::string moves_in_words(Moves moves, bool cut_corners) {
  if (moves == Moves::forward) return "forward moves";
  const bool diagonal = moves != Moves::four && moves != Moves::six;
  return fmt::format(
      "{} moves{}", static_cast<int>(moves),
      !diagonal ? "" : (cut_corners ? ", cutting corners" : ", keeping off corners"));
}

std::string to_text(Cell cell) { return fmt::format("{},{}", cell.row, cell.col); }

std::string to_text(const std::string& file, const Note& note) {
  constexpr std::array kinds{"note", "hint", "warning"};
  const std::string& own = note.internal.file;
  return fmt::format("{}: {}: {}", own.empty() ? file : own,
                     kinds.at(static_cast<std::size_t>(note.kind)), note.internal.about("").text());
}

}  // namespace bitgrid::cli
