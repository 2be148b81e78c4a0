// Files, in bitgrid::io. docs/formats.md gives the formats and what each selects by default.
// A file that cannot be read or written throws FileError. The path "-" is standard input or output.
#pragma once

#include <filesystem>

#include "bitgrid/blobs.hpp"
#include "bitgrid/error.hpp"
#include "bitgrid/map.hpp"
#include "bitgrid/path.hpp"
#include "bitgrid/quadtree.hpp"
#include "bitgrid/routes.hpp"
#include "bitgrid/scenario.hpp"
#include "bitgrid/sieve.hpp"

namespace bitgrid {

/// What a text grid selects when nothing else is said. `ask` throws InvalidArgument.
enum class TextDefault { ask, open, filled };

/// Of the ground that ReadOptions::background evens out.
enum class GroundShade { guess, dark, light };

namespace detail {

/// What a reader may give. `three` keeps the axes of an array that would be dropped or refused.
enum class Dimensions { two, two_or_three, three };

class OpenFiles;

struct ReadExtras {
  Dimensions dimensions = Dimensions::two;
  /// If it is given, files stay open in it, so that each of their pages is found only once.
  std::shared_ptr<OpenFiles> open_files{};
  bool is_slice = false;   ///< Its cells keep the depth that it gives them.
  bool as_stored = false;  ///< With no orientation or sidecars, as a ROS map takes its picture.
};

}  // namespace detail

struct ReadOptions {
  /// Such as "dark", "41..43", ">128" or "all"; empty for the format's default.
  std::string select{};
  bool invert = false;
  std::optional<std::int64_t> page{};
  std::optional<std::int64_t> channel{};
  /// In place of the file's own.
  std::optional<double> cell_size{};
  std::int64_t max_cells = std::int64_t{1} << 36;
  /// `open` also says that any file is read for a path or routes, which changes some hints.
  TextDefault text_default = TextDefault::ask;
  /// Reads a picture as a drawn maze: its green and red spots are its markers, and are selected.
  bool colour_markers = false;
  int threads = 0;  ///< 0 means all.
  Progress progress{};
  /// In place of cell_size: a side, or the height and the width, perhaps with a unit, such as
  /// "0.5um" or "2,0.5mm". A volume takes one side, or the depth, the height and the width.
  std::string cell_sizes{};
  /// Whether a text table has a row of names on top, and a column of them on the left. If that is
  /// not given, the cells decide.
  std::optional<bool> header{}, index{};
  /// That of the blobs that will be looked for. By value or label, the default selection is
  /// "nonzero", and the values are kept from the start.
  By by = By::selection;
  /// Of an ImageJ or OME series, whose channels `channel` chooses too. Not with `page`.
  std::optional<std::int64_t> time{};
  /// The file is bare numbers, such as "400,400,400:uint8" or "512,512:int16be".
  std::string raw{};
  /// The path is a folder whose files are the planes of one volume, with 2 before 10.
  bool stack = false;
  /// With `stack`: these files, in place of the folder's. The path then only names the volume.
  std::vector<std::filesystem::path> slices{};
  /// These prepare a grey picture for its threshold, and make "light" the default selection: a
  /// Gaussian's sigma, and the radius beyond which light is evened out. Both are in cells, and 0
  /// for none. The picture is then held in memory, at up to 16 bytes a cell; its stored values
  /// stay.
  double smooth = 0, background = 0;
  GroundShade ground = GroundShade::guess;
  detail::ReadExtras internal{};  ///< Not promised.
};

[[nodiscard]] Map read(const std::filesystem::path& path, const ReadOptions& options = {});

struct ArrayOptions {
  std::string select{};      ///< As for a file; by default "nonzero".
  std::string cell_sizes{};  ///< As in ReadOptions.
  /// In place of that.
  std::optional<Transform> transform{};
  /// The transform's coordinate system, as EPSG:CODE or well-known text.
  std::string crs{};
  std::optional<long double> nodata{};
  /// Of the array's size, and zero where a cell is nodata.
  std::optional<ArrayView> valid{};
  Progress progress{};
  double smooth = 0, background = 0;  ///< These three as in ReadOptions.
  GroundShade ground = GroundShade::guess;
};

/// A map whose values are those of the array, which must outlive it.
[[nodiscard]] Map from_array(const ArrayView& array, const ArrayOptions& options = {});

/// A file as a grid for any job. A small one is read at once. A large PNG, TIFF, PNM or .npy file
/// is read again for each pass, so that it need not fit in memory; one job may use it at a time.
class MapFile {
 public:
  explicit MapFile(const std::filesystem::path& path, const ReadOptions& options = {});
  MapFile(MapFile&&) noexcept;
  MapFile& operator=(MapFile&&) noexcept;
  ~MapFile();

  /// The view keeps the file open, even if it outlives this object.
  operator GridView() const;
  [[nodiscard]] const MapDetails& details() const;

  /// The number of selected cells. It costs a pass, unless one has been made.
  [[nodiscard]] std::int64_t selected() const;

 private:
  friend struct MapFileAccess;
  struct State;
  std::shared_ptr<State> state_;
};

/// A file's numbers, such as for Measurements::intensity_rows. Nodata is NaN. The page and the
/// channel apply only if the file has several.
[[nodiscard]] std::unique_ptr<ValueSource> open_values(const std::filesystem::path& path,
                                                       const ReadOptions& options = {});

struct FileInfo : MapDetails {
  std::int64_t rows = 0, cols = 0, pages = 1, channels = 1;
  std::string value_type;
  /// Each value and its number of cells; empty if there are more than 32.
  std::vector<std::pair<std::string, std::int64_t>> values;
  std::optional<double> min, max, nodata;
  /// Absent if the file has no default selection; `selection` then says why.
  std::optional<std::int64_t> selected;
  detail::Origin internal{};  ///< Not promised.
  /// The coordinate system, such as "WGS 84 (EPSG:4326)"; empty if it is not known.
  std::string crs{};
  std::int64_t planes = 1, times = 1;
  /// From the slowest, such as "TZCYX": time, planes, channels, rows and columns.
  std::string axes{};
  /// The same for the whole of any volume, since the rest may be of its first page.
  std::shared_ptr<const FileInfo> volume{};
};

/// Describes the first page and channel, unless the options name others. An array, a stack and a
/// given time are described whole.
[[nodiscard]] FileInfo info(const std::filesystem::path& path, const ReadOptions& options = {});

// Each writer picks the format by the extension. Its file appears whole or not at all.

/// As .png, .tif, .pbm, .npy or .txt. Selected is white, true or 1.
void write(const std::filesystem::path& path, const GridView& grid, const Progress& progress = {});

/// The cells of the kept blobs, in the same formats.
void write_mask(const std::filesystem::path& path, const Blobs& blobs);

/// As .tif, .npy, or .png for labels up to 65,535.
void write_labels(const std::filesystem::path& path, const Blobs& blobs);

/// As GeoJSON: a feature for each kept blob, with its row of `table` as properties. A grid with a
/// place is written in longitude and latitude, and throws InvalidArgument if PROJ cannot give
/// those.
void write_outlines(const std::filesystem::path& path, const Blobs& blobs, const BlobTable& table);

/// What sieve() gives, as .tif, .npy or .png. A TIFF keeps the type, palette, nodata and place.
SieveResult write_sieved(const std::filesystem::path& path, const GridView& classes,
                         const SieveOptions& options);

/// What distances() gave for this grid, as .npy or as a .tif that keeps the grid's place and has
/// infinity for nodata.
void write_distances(const std::filesystem::path& path, std::span<const double> distances,
                     const GridView& grid);

// The CSV tables of the command's --table and --cut. A name that promises another format, such as
// .xlsx, throws InvalidArgument.

void write_table(const std::filesystem::path& path, const BlobTable& table);
/// With world_x and world_y, if the grid has a place. Named .geojson, it is a line, in the
/// coordinates of write_outlines().
void write_table(const std::filesystem::path& path, const Path& found, const GridView& grid);
/// The same, with the yaw of each segment too.
void write_table(const std::filesystem::path& path, const Waypoints& points, const GridView& grid);
void write_table(const std::filesystem::path& path, const ScenarioScore& score);
void write_table(const std::filesystem::path& path, const Quadtree& tree,
                 const Progress& progress = {});
void write_table(const std::filesystem::path& path, const Routes& found);
void write_cut(const std::filesystem::path& path, const Routes& found);

/// Reads a Moving AI scenario. Throws FileError if it is for a map of another size.
[[nodiscard]] Scenario read_scenario(const std::filesystem::path& path, const GridView& map);

}  // namespace bitgrid
