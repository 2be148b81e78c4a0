// Uses every public name. It is only compiled, and only ever added to: if it stops compiling, so do
// users' programs. fields_test.cpp holds the order of fields.
#include "bitgrid/bitgrid.hpp"
#include "bitgrid/draw.hpp"
#include "bitgrid/volume_io.hpp"

namespace bitgrid::surface {

template <class... Anything>
void use(const Anything&... /*unused*/) {}

void grids(Grid grid, RowSource& source, const Transform& place, const Progress& progress) {
  const ArrayView array{nullptr, ValueType::uint8, 0, 0, 0, 0, false};
  use(array.data, array.type, array.rows, array.cols, array.row_stride, array.col_stride,
      array.swapped, ArrayView::of("", 1, 1), value_type_of<int>());
  use(ValueType::uint16, ValueType::uint32, ValueType::uint64, ValueType::int8, ValueType::int16,
      ValueType::int32, ValueType::int64, ValueType::float32, ValueType::float64);
  use(Grid(1, 1, true), Grid(array, 1), Grid::from_rows({"1"}), Grid::max_side, grid.rows(),
      grid.cols(), grid.words_per_row(), grid.row(0));
  use(grid.contains({}), grid.at(Cell{.row = 0, .col = 0}), grid.count(), grid.unpack().data(),
      grid == Grid(), Word{}, progress(0));
  grid.set({}, false);
  grid.invert();
  source.read_row(source.rows() + source.cols(), {}, {});
  use(GridView(array).rows(), GridView(source).cols(),
      GridView(grid, &grid, source.transform()).transform(), source.has_nodata());
  use(place.coefficients, place.placed, place.degrees, place.unit, place.geo_tags,
      place.cell_width(), place.cell_height(), place.cell_area(0));
  use(Transform::of_cell_size(1), place.to_cell(WorldPoint{.x = 0, .y = 0}), place.to_world(0, 0),
      GeoTags{.keys = {}, .doubles = {}, .text = {}, .nodata = {}});
  use(version(), vector_target(), vector_targets(), Error(""), InvalidArgument(""), Overflow(""),
      FileError("").code(), Cancelled());
  use(generate(Pattern::maze, 1, 1, {.seed = 0, .density = 0}), Pattern::noise, Pattern::blobs);
}

void blobs(const Grid& grid, ValueSource& values, std::span<int> out) {
  const BlobOptions options{.connectivity = Connectivity::four,
                            .fill_holes = false,
                            .clear_border = false,
                            .min_area = 0,
                            .max_area = 0,
                            .world_min_area = 0,
                            .world_max_area = 0,
                            .largest = 0,
                            .threads = 0,
                            .progress = {}};
  const Measurements wanted{
      .features = features_named("all"), .intensity = {}, .intensity_rows = &values};
  use(Feature::perimeter, Feature::edge_count, Feature::holes, Feature::major_axis,
      Feature::minor_axis, Feature::orientation, Feature::eccentricity, Feature::circularity,
      Feature::solidity, Feature::feret, Connectivity::eight);
  BlobTable t = measure(grid, options, wanted);
  use(t.size(), t.label, t.area, t.row_start, t.col_start, t.row_stop, t.col_stop, t.centroid_row,
      t.centroid_col, t.touches_border, t.world_area, t.world_x, t.world_y, t.perimeter,
      t.edge_count, t.holes, t.major_axis, t.minor_axis, t.orientation, t.eccentricity,
      t.circularity, t.solidity, t.feret, t.intensity_mean, t.intensity_min, t.intensity_max,
      t.intensity_sum);
  t.for_each_column([](const char*, const auto& column) {
    use(column.size(), column.empty(), column.begin(), column.end(), column[0]);
  });
  use(label(grid, options).labels, label<std::uint8_t>(grid).count, label(grid, out, options),
      count_blobs(grid, options), filter_blobs(grid, options), blob_area(grid, {}, options));
  const Blobs found(grid, options);
  use(found.grid(), found.count(), found.area(), found.largest_area(), found.area_at({}),
      found.table(wanted));
  found.for_each_row([](std::int64_t, std::span<const LabelledRun> runs, std::span<const Word>) {
    use(runs[0].start, runs[0].stop, runs[0].label);
  });
  values.read_row(values.rows() + values.cols(), {});
  write_mask("", found);
  write_labels("", found);
  use(draw_blobs(found), textbook::blob_area(grid, {}, options),
      textbook::count_blobs(grid, options),
      textbook::explain_blobs(grid, Cell{}, Connectivity::four));
}

void labels_and_classes(const ArrayView& array, std::span<int> out) {
  const Map map = from_array(array, {.select = "",
                                     .cell_sizes = "",
                                     .transform = {},
                                     .crs = "",
                                     .nodata = 0,
                                     .valid = array,
                                     .progress = {}});
  const Blobs found(map, {.by = By::value, .touching = {Side::left, Cell{}}});
  const BlobTable t = found.table({.intensities = {{.name = "", .image = map}}, .within = map});
  use(map.values(), By::selection, By::label, ReadOptions{.by = By::label}, t.value, t.parent,
      t.intensity_std, t.world_perimeter, t.world_edge_length, t.world_major_axis,
      t.world_minor_axis, t.world_eccentricity, t.world_feret, t.intensities, t.unsigned_columns);
  const ClassTotal total = found.classes().front();
  use(total.value, total.count, total.area, found.fraction(), Outlines(map).size(),
      Outlines(map).table(), Outlines(map, {}).wkb(0));
  use(notes_on(map, Measurements{}));
  write_outlines("", found, t);
  const SieveOptions options{.min_area = 0,
                             .world_min_area = 0,
                             .connectivity = Connectivity::four,
                             .threads = 0,
                             .progress = {}};
  const SieveResult result = sieve(map, out, options);
  use(result.patches, result.small, result.changed, result.notes, write_sieved("", map, options));
}

void paths(const Grid& grid, const End& end) {
  const PathOptions options{.moves = Moves::eight,
                            .cut_corners = false,
                            .radius = 0,
                            .world_radius = 0,
                            .threads = 0,
                            .progress = {}};
  const Path p = find_path(grid, {0, 0}, Side::left, options);
  use(p.found, to_string(p.reason), p.length, p.world_length, p.cells, p.nearest_open, p.max_radius,
      p.world_max_radius, p.gap, static_cast<bool>(p));
  use(end.cells, end.side, End(p.cells), Side::right, Side::top, Side::bottom, Reason::none,
      Reason::start_blocked, Reason::goal_blocked, Reason::disconnected);
  const PathFinder finder(grid, options);
  finder.prepare();
  const Maze maze = find_maze(grid, end, end, options);
  use(finder.find(end, end), finder.lengths(p.cells, p.cells), distances(grid, end, options),
      maze.inside, maze.start, maze.goal);
  using textbook::Mark;
  const textbook::MarkedPath marked = textbook::solve_maze(grid, end, end, options);
  use(marked.marks, Mark::unvisited, Mark::wall, Mark::dead_end, Mark::path,
      draw_path(grid, end, end, p), draw_path(grid, end, end, marked),
      textbook::explain_maze(grid, end, end));
}

void quadtrees_and_routes(const Grid& grid) {
  const QuadtreeOptions limits{
      .min_size = 1, .max_size = 1, .counts_only = false, .threads = 0, .progress = {}};
  const Quadtree tree = quadtree(grid, limits);
  tree.for_each_leaf([](const Leaf& leaf) { use(leaf.row, leaf.col, leaf.size, leaf.value); });
  use(tree.selected_leaves, tree.unselected_leaves, tree.mixed_leaves, tree.levels, tree.leaves(),
      tree.code(), draw_quadtree(grid, limits));
  use(QuadtreeLevel{.size = 0, .selected = 0, .unselected = 0, .mixed = 0}, LeafValue::unselected,
      LeafValue::selected, LeafValue::mixed);
  using textbook::Method;
  use(textbook::quadtree(grid, Method::top_down, limits),
      textbook::explain_quadtree(grid, Method::bottom_up), Method::loop);
  const RouteOptions options{.moves = Moves::forward,
                             .cut_corners = false,
                             .direction = Direction::right,
                             .sources = grid,
                             .targets = grid,
                             .threads = 0,
                             .progress = {}};
  const Routes r = find_routes(grid, options);
  use(r.count, r.routes, r.cut, r.throat, r.throats, r.world_width, count_routes(grid, options),
      Moves::four, Direction::down, Direction::left, Direction::up);
  use(draw_routes(grid, r), textbook::count_routes(grid), textbook::explain_routes(grid));
}

void files() {
  const ReadOptions options{.select = "",
                            .invert = false,
                            .page = 0,
                            .channel = 0,
                            .cell_size = 1,
                            .max_cells = 1,
                            .text_default = TextDefault::ask,
                            .colour_markers = false,
                            .threads = 0,
                            .progress = {}};
  const Map map = read("", options);
  use(map.grid, map.valid, map.format, map.selection, map.notes, map.transform, map.markers.start,
      map.markers.goal, TextDefault::open, TextDefault::filled);
  const MapFile file("", options);
  const FileInfo i = info("", options);
  use(file.details(), file.selected(), open_values("", options), i.rows, i.cols, i.pages,
      i.channels, i.value_type, i.values, i.min, i.max, i.nodata, i.selected);
  const Scenario scenario = read_scenario("", map);
  use(scenario.starts, scenario.goals, scenario.lengths, scenario.two_decimals,
      scenario.agrees(0, 0));
  write("", file, {});
  const Picture picture = draw_grid(map, {.title = "", .source = &file, .progress = {}});
  use(picture.png(), picture.svg());
  picture.save("");
}

void costs_and_waypoints(const Map& map, const Volume& volume) {
  const PathOptions options{.cost = Costs{.values = map, .table = {{0, 1}}},
                            .max_cost = 1,
                            .clearance = 0,
                            .world_clearance = 0};
  const Path path = find_path(map, Side::left, centre_of(map, options), options);
  const Waypoints points = waypoints(path, map, options);
  write_table("", points, map);
  use(path.cost, Reason::too_costly, points.cells, points.length, points.world_length,
      DrawOptions{.cost = options.cost, .waypoints = points.cells, .numbered = {}});
  try {
    use(find_maze(map, {}, centre_of_maze(map, options)).notes);
  } catch (const UnclearMaze& unclear) {
    use(draw_grid(map, {.numbered = unclear.openings()}));
  }
  const VolumePathOptions solid{.cost = VolumeCosts{.values = volume, .table = {}},
                                .max_cost = 1,
                                .clearance = 0,
                                .world_clearance = 0};
  use(find_path(volume, Side::left, centre_of(volume, solid), solid).cost);
}

void notes_and_tables(const Map& map, const Path& path, const Routes& routes,
                      const BlobTable& table) {
  const auto& [format, selection, notes, transform, markers] = static_cast<const MapDetails&>(map);
#pragma GCC diagnostic ignored "-Wmissing-braces"  // Programs may leave them out.
  use(Map{format, selection, notes, transform, markers, map.grid, map.valid},
      FileError(std::filesystem::path(), 2));
  const Ends ends = default_ends(map);
  const Note note = notes_on(path, map, ends.start, ends.goal, {}).front();
  use(note.kind, note.text(), Note::Kind::note, Note::Kind::hint, Note::Kind::warning,
      notes_on(Blobs(map)), notes_on(RouteOptions{}));
  const ScenarioScore score = score_scenario(read_scenario("", map), map,
                                             {.cut_corners = false, .threads = 0, .progress = {}});
  use(score.scenario, score.lengths, score.skipped, score.mismatches, score.notes);
  table.for_each_column([](const char*, const auto&) {});
  write_table("", table);
  write_table("", path, map);
  write_table("", score);
  write_table("", quadtree(map));
  write_table("", routes);
  write_cut("", routes);
  write_distances("", distances(map, ends.start), map);
}

void volumes(Volume volume, RowSource& source, const Transform& place, const FileInfo& i) {
  const VolumeArray array{nullptr, ValueType::uint8, 0, 0, 0, 0, 0, 0, false};
  use(array.data, array.type, array.planes, array.rows, array.cols, array.plane_stride,
      array.row_stride, array.col_stride, array.swapped, VolumeArray::of("", 1, 1, 1));
  use(Volume(1, 1, 1, true), Volume(array, 1), volume.planes(), volume.rows(), volume.cols(),
      volume.contains({}), volume.at(Voxel{.plane = 0, .row = 0, .col = 0}), volume.count(),
      volume.unpack(), volume == Volume());
  volume.set({}, false);
  volume.invert();
  const VolumeView view(source, 1);
  use(view.planes(), view.rows(), view.cols(), view.transform(), place.cell_depth);
  const VolumeMap map("", {.time = 0, .raw = "", .stack = true, .slices = {}});
  use(map.details(), VolumeMap(array, {}), i.planes, i.times, i.axes, i.volume, draw_grid(map));
  write("", map, {});
}

void blobs_of_volumes(const Volume& volume, std::span<int> out) {
  const VolumeBlobOptions options{.connectivity = Connectivity::six,
                                  .by = By::value,
                                  .wrap = {.rows = true, .cols = true, .planes = true},
                                  .fill_holes = false,
                                  .touching = {Side::front, Side::back, Voxel{}},
                                  .clear_border = false,
                                  .min_volume = 0,
                                  .max_volume = 0,
                                  .world_min_volume = 0,
                                  .world_max_volume = 0,
                                  .largest = 0,
                                  .threads = 0,
                                  .progress = {}};
  const VolumeMeasurements wanted{.features = features_named("all", Connectivity::twenty_six),
                                  .intensities = {{.name = "", .image = volume}},
                                  .within = volume};
  use(Feature::surface, Feature::face_count, Feature::euler, Feature::middle_axis,
      Feature::sphericity, Connectivity::eighteen, BlobOptions{.wrap = options.wrap});
  const BlobTable t = measure(volume, options, wanted);
  use(t.of_volume, t.volume, t.plane_start, t.plane_stop, t.centroid_plane, t.world_volume,
      t.surface, t.face_count, t.euler, t.middle_axis, t.sphericity, t.world_surface,
      t.world_face_area, t.world_middle_axis, t.world_sphericity);
  use(label(volume, options).labels, label<std::uint8_t>(volume).count, label(volume, out, options),
      count_blobs(volume, options), filter_blobs(volume, options));
  const VolumeBlobs found(volume, options);
  use(found.count(), found.volume(), found.largest_volume(), found.fraction(), found.classes(),
      found.volume_at({}), found.table(wanted), draw_blobs(found));
  write_mask("", found);
  write_labels("", found);
}

void paths_in_volumes(const Volume& volume, const VolumeEnd& end) {
  const VolumePathOptions options{.moves = Moves::six,
                                  .cut_corners = false,
                                  .radius = 0,
                                  .world_radius = 0,
                                  .widest = false,
                                  .threads = 0,
                                  .progress = {}};
  const VolumePath p = find_path(volume, {0, 0, 0}, Side::back, options);
  use(p.found, p.reason, p.length, p.world_length, p.cells, p.nearest_open, p.max_radius,
      p.world_max_radius, p.gap, p.geodesic_tortuosity, static_cast<bool>(p));
  use(end.cells, end.side, VolumeEnd(p.cells), Moves::eighteen, Moves::twenty_six,
      draw_path(volume, end, end, p), PathOptions{.widest = true}, Path().geodesic_tortuosity);
  write_table("", p);
  write_distances("", distances(volume, end, options), volume);
}

void octrees_and_routes(const Volume& volume) {
  const Octree tree = quadtree(volume, QuadtreeOptions{});
  tree.for_each_leaf(
      [](const OctreeLeaf& leaf) { use(leaf.plane, leaf.row, leaf.col, leaf.size, leaf.value); });
  use(tree.selected_leaves, tree.unselected_leaves, tree.mixed_leaves, tree.levels, tree.leaves(),
      tree.code(), draw_quadtree(volume, {}));
  const VolumeRouteOptions options{.direction = Direction::back,
                                   .sources = volume,
                                   .targets = volume,
                                   .threads = 0,
                                   .progress = {}};
  const VolumeRoutes r = find_routes(volume, options);
  use(r.count, r.routes, r.cut, r.throat, r.throats, r.world_area, count_routes(volume, options),
      Direction::front, draw_routes(volume, r));
  write_table("", tree);
  write_table("", r);
  write_cut("", r);
}

void touching_objects(const Grid& grid, const Volume& volume) {
  const DistanceTransformOptions options{.threads = 0, .progress = {}};
  const Buffer<float> flat = distance_transform(grid, options);
  use(flat, distance_transform(volume, options), BlobOptions{.split = true, .split_depth = 1},
      VolumeBlobOptions{.split = true, .split_depth = 1}, ReadOptions{.smooth = 1, .background = 1},
      ArrayOptions{.smooth = 1, .background = 1}, DrawOptions{.image = grid},
      ReadOptions{.ground = GroundShade::dark}, ArrayOptions{.ground = GroundShade::light},
      GroundShade::guess);
}

// Those that the calls above name only by their braces.
void types(const Grid& grid, const Volume& volume) {
  use(BlobTable::Integers(), BlobTable::Reals(), BlobTable().world_unit, Blobs::RowVisitor(),
      Quadtree::LeafVisitor(), Labels<int>(), Markers(), Wrap());
  use(GenerateOptions(), ScenarioOptions(), ReadOptions{.header = true, .index = true},
      Intensity{"", grid}, VolumeIntensity{"", volume});
}

}  // namespace bitgrid::surface
