// libFuzzer targets. BITGRID_FUZZ names one of the folders in seeds/. Any input may be refused with
// an Error; nothing else may happen.
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <numeric>

#include "bitgrid/blobs.hpp"
#include "bitgrid/detail/units.hpp"
#include "formats/source.hpp"
#include "select/syntax.hpp"

namespace {

using namespace bitgrid;

// Formats are told apart by content, so their seeds decide which reader is reached.
void read_grid(const std::string& bytes) {
  constexpr std::array selections{"", "dark", "1..3", "nonzero"};
  const ReadOptions options{.select = selections.at(bytes.size() % selections.size()),
                            .page = bytes.size() % 5 == 0 ? 1 : 0,
                            .max_cells = 1 << 18,
                            .text_default = TextDefault::open,
                            .threads = 1};
  const io::Source source(std::make_shared<io::InputFile>("input", bytes), "/nonexistent/input",
                          options);
  const Map map = io::read_map(source, options);
  if (map.grid.count() > map.grid.rows() * map.grid.cols()) std::abort();
}

std::string scratch_stem() {
  return std::filesystem::temp_directory_path() / fmt::format("bitgrid-fuzz-{}", getpid());
}

// Values are read by other code than a selection is.
void read_classes(const std::string& bytes) {
  const std::string path = scratch_stem();
  std::ofstream(path) << bytes;
  const auto remove_file = [&](const void*) { std::filesystem::remove(path); };
  const std::unique_ptr<const void, decltype(remove_file)> file(&path, remove_file);
  const Map map = read(path, {.max_cells = 1 << 18, .threads = 1, .by = By::value});
  const BlobTable table = measure(map, {.threads = 1, .by = By::value});
  if (std::reduce(table.area.begin(), table.area.end()) != map.grid.count()) std::abort();
}

// The first byte chooses which sidecar of a small picture the rest is.
void read_sidecar(std::string_view bytes) {
  constexpr std::array endings{".wld", ".prj", ".pgm.aux.xml", ".pgm.msk"};
  static const std::string stem = scratch_stem();
  if (bytes.empty()) return;
  const std::string sidecar =
      stem + endings.at(static_cast<unsigned char>(bytes[0]) % endings.size());
  std::ofstream(stem + ".pgm") << "P2 2 2 9 0 1 2 3";
  std::ofstream(stem + ".wld") << "30 0 0 -30 500000 4000000";
  std::ofstream(sidecar) << bytes.substr(1);
  const auto remove_files = [&](const void*) {
    for (const std::string& path : {stem + ".pgm", stem + ".wld", sidecar})
      std::filesystem::remove(path);
  };
  const std::unique_ptr<const void, decltype(remove_files)> files(&stem, remove_files);
  if (read(stem + ".pgm", {.max_cells = 1 << 18, .threads = 1}).grid.count() > 4) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* name = std::getenv("BITGRID_FUZZ");
  const std::string_view target = name == nullptr ? "" : name;
  const std::string bytes(data, data + size);
  try {
    if (target == "select") {
      bytes.ends_with('m') ? void(io::parse_cell_sizes(bytes)) : void(io::Selection::parse(bytes));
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
