// Where rows of samples go to be written.
#pragma once

#include "bitgrid/detail/output_file.hpp"
#include "formats/raster.hpp"

namespace bitgrid::io {

class Sink {
 public:
  virtual ~Sink() = default;

  /// Laid out as a Raster gives it.
  virtual void write_row(const std::uint8_t* row) = 0;
  virtual void finish() {}
};

using SinkPtr = std::unique_ptr<Sink>;

SinkPtr png_sink(std::function<void(std::string_view)> put, const Layout& layout);
SinkPtr tiff_sink(OutputFile& file, const Layout& layout);
SinkPtr npy_sink(OutputFile& file, const Layout& layout);
SinkPtr pbm_sink(OutputFile& file, const Layout& layout);

inline const std::vector<std::string> mask_extensions{".png", ".tif", ".pbm", ".npy", ".txt"};
inline const std::vector<std::string> label_extensions{".tif", ".npy", ".png"};
inline const std::vector<std::string> number_extensions{".npy", ".tif"};

/// Throws Overflow if the format cannot hold this many labels.
void check_label_room(const std::filesystem::path& path, std::int64_t count);

/// One number for each cell of the grid, which gives the size and the place.
void write_numbers(const std::filesystem::path& path, const GridView& grid,
                   const Buffer<double>& numbers);

}  // namespace bitgrid::io
