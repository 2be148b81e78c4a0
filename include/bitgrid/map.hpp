// A grid with what its file says of it. Files are read by the functions of io.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bitgrid/note.hpp"
#include "bitgrid/view.hpp"

namespace bitgrid {

/// The S, and the E or G cells of a text grid, in reading order. To a path they are open under
/// any selection.
struct Markers {
  std::vector<Cell> start, goal;
};

namespace detail {

struct Origin {
  std::vector<Note> notes;
  Message why_no_selection;
  /// Those that the selection left out. A marker that the user closes later stays closed.
  std::vector<Cell> unselected_markers;
  /// Other files that it names, such as the picture of a ROS map.
  std::vector<std::string> companions;
  /// Its cells were chosen from the shades or colours of a picture.
  bool is_picture = false;
  /// Users call its cells pixels or voxels, as they do not those of a text.
  bool is_raster = false;
  /// As the options gave them, so that no hint advises them again.
  std::string select;
  bool inverted = false;
  /// The selection is the format's default, which gives way to that of BlobOptions::by.
  bool by_default = false;
  /// The hint among the notes that says so, if it looks like labels or classes.
  std::optional<Message> like_labels;
  /// It may be a raster of costs, whose many values the selection has made one.
  bool has_many_values = false;
  /// Its format tells the open cells by its values, as that of a ROS map does.
  bool has_own_rule = false;
  std::shared_ptr<StoredValues> values;
  std::optional<Extent> volume;
  /// That of a stored array, with any axes that were dropped.
  std::vector<std::int64_t> array_shape;
};

}  // namespace detail

/// What a file says beside its cells.
struct MapDetails {
  std::string format;
  std::string selection;  ///< In words.
  /// What was skipped or had to be decided, and hints, for the user to see.
  std::vector<std::string> notes;
  std::optional<Transform> transform;
  Markers markers;
};

struct Map : MapDetails {
  Grid grid;
  /// The cells that are not nodata, if the file can have any.
  std::optional<Grid> valid;
  detail::Origin internal{};  ///< Not promised.

  /// The stored numbers, good while a copy of this map lives. A colour is 0xRRGGBB. Those of a file
  /// are decoded at the first call. Throws InvalidArgument for a map that was put together by hand.
  [[nodiscard]] ArrayView values() const;

  operator GridView() const&;
  /// The view takes a temporary map over.
  operator GridView() &&;
  operator GridView() const&&;
};

}  // namespace bitgrid
