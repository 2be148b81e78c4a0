// libFuzzer targets. BITGRID_FUZZ names one of the folders in seeds/. Any input may be refused with
// an Error; nothing else may happen.
#include <cstdlib>

#include "formats/source.hpp"
#include "select/syntax.hpp"

namespace {

using namespace bitgrid;

// Formats are told apart by content, so their seeds decide which reader is reached.
void read_grid(const std::string& bytes) {
  constexpr std::array selections{"", "dark", "1..3", "nonzero"};
  const ReadOptions options{.select = selections.at(bytes.size() % selections.size()),
                            .max_cells = 1 << 18,
                            .text_default = TextDefault::open,
                            .threads = 1};
  const io::Source source(std::make_shared<io::InputFile>("input", bytes), "/nonexistent/input",
                          options);
  const Map map = io::read_map(source, options);
  if (map.grid.count() > map.grid.rows() * map.grid.cols()) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* name = std::getenv("BITGRID_FUZZ");
  const std::string_view target = name == nullptr ? "" : name;
  const std::string bytes(data, data + size);
  try {
    if (target == "select") {
      io::Selection::parse(bytes);
    } else if (target == "scenario") {
      io::parse_scenario(io::InputFile("input", bytes), Grid(4, 4));
    } else {
      read_grid(bytes);
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
