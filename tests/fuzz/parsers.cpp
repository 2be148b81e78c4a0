// libFuzzer targets. BITGRID_FUZZ names one of the folders in seeds/. Any input may be refused with
// an Error; nothing else may happen.
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <numeric>

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/units.hpp"
#include "formats/scenario.hpp"
#include "formats/source.hpp"
#include "map/read.hpp"
#include "select/syntax.hpp"

namespace {

using namespace bitgrid;

// Formats are told apart by content, so their seeds decide which reader is reached.
void read_grid(const std::string& bytes) {
  constexpr std::array selections{"", "dark", "1..3", "nonzero"};
  ReadOptions options{.select = selections.at(bytes.size() % selections.size()),
                      .max_cells = 1 << 18,
                      .text_default = TextDefault::open,
                      .threads = 1,
                      .internal = {.dimensions = detail::Dimensions::two_or_three}};
  if (bytes.size() % 3 == 0) options.page = bytes.size() % 5 == 0 ? 1 : 0;
  if (bytes.size() % 7 == 0) options.time = options.channel = 0;
  const io::Source source(std::make_shared<io::InputFile>("input", bytes), "/nonexistent/input",
                          options);
  const Map map = io::read_map(source, options);
  if (map.grid.count() > map.grid.rows() * map.grid.cols()) std::abort();
}

// The names of all differ only in their endings.
struct ScratchFile {
  ScratchFile(std::string_view ending, std::string_view bytes)
      : path(std::filesystem::temp_directory_path() /
             fmt::format("bitgrid-fuzz-{}{}", getpid(), ending)) {
    std::ofstream(path) << bytes;
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove(path); }

  std::filesystem::path path;
};

// Values are read by other code than a selection is.
void read_classes(std::string_view bytes) {
  const ScratchFile file("", bytes);
  const Map map = read(file.path, {.max_cells = 1 << 18, .threads = 1, .by = By::value});
  const BlobTable table = measure(map, {.threads = 1, .by = By::value});
  if (std::reduce(table.area.begin(), table.area.end()) != map.grid.count()) std::abort();
}

// The first byte chooses which sidecar of a small picture the rest is.
void read_sidecar(std::string_view bytes) {
  constexpr std::array endings{".wld", ".prj", ".pgm.aux.xml", ".pgm.msk"};
  if (bytes.empty()) return;
  const ScratchFile picture(".pgm", "P2 2 2 9 0 1 2 3");
  const ScratchFile world(".wld", "30 0 0 -30 500000 4000000");
  const ScratchFile sidecar(endings.at(static_cast<unsigned char>(bytes[0]) % endings.size()),
                            bytes.substr(1));
  if (read(picture.path, {.max_cells = 1 << 18, .threads = 1}).grid.count() > 4) std::abort();
}

void read_bare_numbers(const std::string& description) {
  const ReadOptions options{.threads = 1,
                            .raw = description,
                            .internal = {.dimensions = detail::Dimensions::two_or_three}};
  const io::Source source(std::make_shared<io::InputFile>("input", std::string(48, '7')),
                          "/nonexistent/input", options);
  if (io::read_map(source, options).grid.count() > 48) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* name = std::getenv("BITGRID_FUZZ");
  const std::string_view target = name == nullptr ? "" : name;
  const std::string bytes(data, data + size);
  try {
    if (target == "select") {
      bytes.ends_with('m') ? void(io::parse_cell_sizes(bytes)) : void(io::Selection::parse(bytes));
    } else if (target == "costs") {
      io::cost_table(bytes, Grid(1, 1));
    } else if (target == "raw") {
      read_bare_numbers(bytes);
    } else if (target == "sidecars") {
      read_sidecar(bytes);
    } else if (target == "scenario") {
      io::parse_scenario(io::InputFile("input", bytes), Grid(4, 4));
    } else {
      read_grid(bytes);
      read_classes(bytes);
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
