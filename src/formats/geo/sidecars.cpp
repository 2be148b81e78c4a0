// The files beside a raster. As in GDAL, a .aux.xml goes before what the raster says itself, and
// the others only fill in what it leaves out.
#include "formats/format.hpp"
#include "formats/geo/metadata.hpp"

namespace bitgrid::io {
namespace {

namespace fs = std::filesystem;

struct Sidecar {
  // What may follow the raster's name without its extension, in lower case.
  std::vector<std::string> (*endings)(const std::string& extension);
  void (*read)(const File& file, const ReadOptions& options, Raster& raster);
};

// For .tif: .tfw, .tifw and .wld.
std::vector<std::string> world_file_endings(const std::string& extension) {
  if (extension.size() < 3) return {".wld"};
  return {{'.', extension[1], extension.back(), 'w'}, extension + 'w', ".wld"};
}

// Six numbers, which place the centre of the first cell.
void read_world_file(const File& file, const ReadOptions& /*options*/, Raster& raster) {
  if (raster.layout.transform && raster.layout.transform->placed) return;
  const std::string text = read_text(*file);
  std::vector<double> terms;
  for (const Line& line : lines_of(text)) {
    for (const std::string_view word : words_of(line.text)) {
      if (terms.size() == 6) break;
      const std::optional<double> term = number_in(word, true);
      if (!term) file->fail_at(line.number, "{} is not a number", in_quotes(word));
      terms.push_back(*term);
    }
  }
  if (terms.size() < 6) file->fail("it has {} numbers, but a world file has 6", terms.size());
  raster.layout.transform = {
      .coefficients = {terms[0], terms[2], terms[4] - (terms[0] + terms[2]) / 2, terms[1], terms[3],
                       terms[5] - (terms[1] + terms[3]) / 2},
      .placed = true};
}

void read_prj(const File& file, const ReadOptions& /*options*/, Raster& raster) {
  if (!raster.layout.metadata.keys) raster.layout.metadata.system = trimmed(read_text(*file));
}

void read_aux_xml(const File& file, const ReadOptions& options, Raster& raster) {
  if (!read_gdal_xml(file->head(file->size()), options, raster.layout))
    file->fail("it is not valid XML");
}

// A TIFF with one channel for all of the raster's, or one for each.
void read_mask_file(const File& file, const ReadOptions& options, Raster& raster) {
  if (raster.mask) return;
  RasterPtr mask = open_picture(file, {.max_cells = options.max_cells, .threads = options.threads});
  if (mask->layout.rows != raster.layout.rows || mask->layout.cols != raster.layout.cols)
    file->fail("it has {} rows and {} columns, unlike the raster", mask->layout.rows,
               mask->layout.cols);
  raster.mask = std::move(mask);
}

using Endings = std::vector<std::string>;

constexpr std::array sidecar_kinds{
    Sidecar{world_file_endings, read_world_file},
    Sidecar{[](const std::string&) { return Endings{".prj"}; }, read_prj},
    Sidecar{[](const std::string& own) { return Endings{own + ".aux.xml"}; }, read_aux_xml},
    Sidecar{[](const std::string& own) { return Endings{own + ".msk"}; }, read_mask_file}};

std::optional<fs::path> find_sidecar(const Sidecar& kind, const fs::path& raster) {
  std::error_code ignored;
  if (raster == "-") return {};
  for (const std::string& ending : kind.endings(raster.extension())) {
    std::string upper = ending;
    std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
    for (const std::string& spelled : {ending, lower_case(ending), upper}) {
      const fs::path path = fs::path(raster).replace_extension(spelled);
      if (path != raster && fs::is_regular_file(path, ignored)) return path;
    }
  }
  return {};
}

}  // namespace

void read_sidecars(const fs::path& path, const ReadOptions& options, Raster& raster) {
  for (const Sidecar& kind : sidecar_kinds) {
    try {
      if (const auto found = find_sidecar(kind, path))
        kind.read(std::make_shared<InputFile>(*found), options, raster);
    } catch (const FileError& error) {
      raster.layout.notes.emplace_back(fmt::format("ignored {}", error.what()));
    }
  }
}

std::vector<std::string> sidecars_of(const fs::path& path) {
  std::vector<std::string> paths;
  for (const Sidecar& kind : sidecar_kinds) {
    if (const auto found = find_sidecar(kind, path)) paths.push_back(*found);
  }
  return paths;
}

}  // namespace bitgrid::io
