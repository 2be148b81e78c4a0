#include <cmath>

#include "bitgrid/detail/exports.hpp"
#include "bitgrid/detail/paths.hpp"
#include "bitgrid/detail/tables.hpp"
#include "commands/commands.hpp"
#include "support/path_costs.hpp"
#include "support/path_report.hpp"

namespace bitgrid::cli {
namespace {

class PathJob : public OneInputJob {
 public:
  void add_options(Command& command) {
    add_input(command);
    command.topic("The ends");
    from_.takes_centre = to_.takes_centre = true;
    from_.add_options(command, "from",
                      "A cell, or left, right, top, bottom, front, back or centre\n(default: S, "
                      "else the top left)");
    to_.add_options(command, "to",
                    "The same for the goal (default: E or G, else the bottom right)");
    command.flag("--maze", options.colour_markers,
                 "A drawn maze: find its ends, and stay inside it");
    command.option("--scen", "FILE", scenario_, "Answer the queries of a Moving AI scenario");
    command.topic("Steps and their costs");
    command.choice(
        "--moves",
        Choices<Moves>{{"4", Moves::four},
                       {"8", Moves::eight},
                       {"6", Moves::six},
                       {"18", Moves::eighteen},
                       {"26", Moves::twenty_six}},
        moves_,
        "4 (default) or 8; in a volume 6 (default), 18 or 26.\nA diagonal costs its length");
    command.flag("--cut-corners", search_.cut_corners,
                 "Let a diagonal pass a closed cell beside it");
    costs_.add_options(command);
    command.option("--max-cost", "C", search_.max_cost, "Search no further than this cost");
    command.choice("--method", Choices<bool>{{"shortest", false}, {"dfs", true}}, dfs_,
                   "dfs is the classic maze search");
    command.topic("Room from the walls");
    command.option("--radius", "R", search_.radius, "Keep this many cells from every wall");
    command.option("--world-radius", "R", search_.world_radius, "The same in world units");
    command.option("--clearance", "D", search_.clearance,
                   "Prefer this many cells from walls, but close no gap");
    command.option("--world-clearance", "D", search_.world_clearance, "The same in world units");
    command.flag("--widest", search_.widest, "Find the largest radius that passes, and its path");
    command.topic(outputs_topic);
    command.option(
        "--distances", "OUT", distances_,
        "Write each cell's distance from the start, as " + extensions_in_words(io::Written::reals));
    command.option("--waypoints", "OUT.csv", waypoints_,
                   "Write the path as a few straight segments. Like --table,\nit is a line if it "
                   "is named .geojson");
    Job::add_options(command);
    command.excludes("--clearance", {"--world-clearance"});
    command.excludes("--radius", {"--world-radius"});
    command.excludes("--widest", {"--radius", "--world-radius", "--method", "--maze", "--scen",
                                  "--distances", "--explain"});
    command.excludes("--scen",
                     {"--from", "--to", "--world-from", "--world-to", "--radius", "--world-radius",
                      "--maze", "--distances", "--draw", "--explain", "--cost", "--max-cost",
                      "--clearance", "--world-clearance", "--waypoints"});
  }

  Status run() {
    expect_neighbours(moves_);
    return run_parts(*this, settle_input());
  }

  Status answer() {
    ProgressBar bar(quiet);
    Map map = load(input_, TextDefault::open, bar.stage("Reading"));
    check_views(map);
    if (map.internal.volume && !moves_ && scenario_.empty()) search_.moves = Moves::six;
    if (!distances_.empty()) io::check_volume_format(distances_, io::Written::reals, map);
    if (!waypoints_.empty()) detail::extent_of(map).expect_flat("--waypoints");
    if (io::names_a_line(table)) detail::extent_of(map).expect_flat("a line in GeoJSON");
    map.valid.reset();  // To a path, nodata is a wall like any other.
    costs_.apply(*this, map, search_, bar.stage("Reading"));
    if (search_.cost && !distances_.empty() && !is_maze()) GivenCosts::compact(map, search_);
    Answer answer = describe(input_, map, map.grid.count());
    search_.progress = bar.stage("Searching");
    io::OutputBatch batch;
    try {
      const bool yes = scenario_.empty() ? answer_query(map, answer) : answer_scenario(map, answer);
      batch.commit();
      bar.clear();
      report(std::move(answer));
      return yes ? Status::answered : Status::no;
    } catch (const UnclearMaze& unclear) {
      if (draw.empty()) throw;
      DrawOptions drawing = drawing_of(map);
      drawing.numbered = unclear.openings();
      draw_grid(map, drawing).save(draw);
      batch.commit();
      throw InvalidArgument(unclear.internal() += "; see " + draw);
    }
  }

  void check() {
    search_.threads = options.threads;
    search_.moves = moves_.value_or(scenario_.empty() ? Moves::four : Moves::eight);
    if (!scenario_.empty() && (search_.moves != Moves::eight || dfs_))
      throw InvalidArgument("--scen takes shortest paths with 8 moves");
    if (dfs_ && search_.moves != Moves::four)
      throw InvalidArgument("--method dfs has 4 moves only");
    expect_textbook(explain.empty() || (search_.moves != Moves::eight && search_.radius == 0 &&
                                        search_.world_radius == 0),
                    "has 4 moves and no radius");
    const bool weighs = costs_.is_given() || search_.clearance != 0 || search_.world_clearance != 0;
    if (dfs_ && weighs)
      throw InvalidArgument(
          "--method dfs takes the first way that it finds, so it has no costs and no clearance");
    expect_textbook(explain.empty() || !weighs, "has no costs and no clearance");
    costs_.settle(*this, input_);
    waypoints_ = own_path_for(waypoints_, input_);
    table_may_be_line = scenario_.empty();
    scenario_ = path_for(scenario_, input_);
    distances_ = own_path_for(distances_, input_);
    outputs->add_input(scenario_);
    add_outputs(input_);
    outputs->add_table(waypoints_, true);
    outputs->add(distances_, io::extensions_to_write(io::Written::reals));
  }

 private:
  [[nodiscard]] bool is_maze() const { return options.colour_markers; }

  [[nodiscard]] std::string rules(const GridView& grid) const {
    std::string words = moves_in_words(search_.moves, search_.cut_corners);
    if (search_.radius > 0) words += ", radius " + rounded(search_.radius);
    if (search_.world_radius > 0)
      words += ", radius " + rounded(search_.world_radius) + unit_of(grid);
    if (search_.clearance > 0) words += ", clearance " + rounded(search_.clearance);
    if (search_.world_clearance > 0)
      words += ", clearance " + rounded(search_.world_clearance) + unit_of(grid);
    return words + (dfs_ ? ", depth first" : "");
  }

  [[nodiscard]] std::optional<End> end_on(const Map& map, const GivenEnd& end) const {
    if (!end.is_centre) return end.on(map);
    return is_maze() ? centre_of_maze(map, search_) : centre_of(map, search_);
  }

  [[nodiscard]] DrawOptions drawing_of(const Map& map) const {
    DrawOptions drawing{.title = input_, .cost = search_.cost};
    if (is_maze() && map.internal.is_picture) drawing.image = map;
    return drawing;
  }

  bool answer_query(const Map& map, Answer& answer) const {
    const std::optional<End> start = end_on(map, from_);
    const std::optional<End> goal = end_on(map, to_);
    if (!is_maze()) {
      const Ends usual = default_ends(map);
      return search(map, map, {start.value_or(usual.start), goal.value_or(usual.goal)}, answer);
    }
    Maze maze = find_maze(map, start, goal, search_);
    answer.add(maze.notes);
    Map inside{{.transform = map.transform}, std::move(maze.inside)};
    inside.internal.inverted = options.invert;
    return search(map, inside, {maze.start, maze.goal}, answer);
  }

  // Returns a line on the distances, or nothing if the start is closed.
  [[nodiscard]] std::string write_field(const GridView& grid, const End& start) const {
    const Buffer<double> lengths = distances(grid, start, search_);
    write_distances(distances_, lengths, grid);
    std::int64_t reached = 0;
    double farthest = 0;
    for (const double length : lengths) {
      if (!std::isfinite(length)) continue;
      ++reached;
      farthest = std::max(farthest, length);
    }
    if (reached == 0) return "";
    if (search_.cost)
      return fmt::format("Costs from {} ({}): {} within reach, the dearest at {}\n",
                         to_text(start, grid), rules(grid), counted(reached, "cell"),
                         rounded(farthest));
    return fmt::format("Distances from {} ({}): {} within reach, the farthest at {}\n",
                       to_text(start, grid), rules(grid), counted(reached, "cell"),
                       rounded(farthest) + (grid.internal.volume ? unit_of(grid) : ""));
  }

  // Searches `grid`, which is the map or a part of it, and shows the result on the map.
  bool search(const Map& map, const GridView& grid, const Ends& ends, Answer& answer) const {
    if (!explain.empty())
      io::write_file(explain, textbook::explain_maze(grid, ends.start, ends.goal, {input_}));
    const textbook::MarkedPath path =
        dfs_ ? textbook::solve_maze(grid, ends.start, ends.goal, search_)
             : textbook::MarkedPath{find_path(grid, ends.start, ends.goal, search_)};
    if (!table.empty()) write_table(table, path, grid);
    const std::string field = distances_.empty() ? "" : write_field(grid, ends.start);
    const Waypoints points = waypoints_.empty() ? Waypoints() : waypoints(path, grid, search_);
    if (!waypoints_.empty()) write_table(waypoints_, points, grid);
    if (!draw.empty()) {
      const Path& plain = path;
      DrawOptions drawing = drawing_of(map);
      drawing.waypoints = points.cells;
      (dfs_ ? draw_path(map, ends.start, ends.goal, path, drawing)
            : draw_path(map, ends.start, ends.goal, plain, drawing))
          .save(draw);
    }
    const std::string heading = answer.summary;
    describe_path(answer, grid, ends, path, search_, rules(grid));
    describe_waypoints(answer, grid, points);
    // The goal was not asked about, so it is no failure that it is out of reach.
    const bool has_goal = to_.is_given() || is_maze() || !map.markers.goal.empty();
    const bool only_field = !path && !has_goal && !field.empty();
    answer.summary = (only_field ? heading : answer.summary) + field;
    if (only_field && search_.cost) answer.add(detail::notes_on_costs(grid, *search_.cost));
    if (only_field) return true;
    if (map.format == "text") answer.summary += sketch(map, path);
    answer.add(notes_on(path, grid, ends.start, ends.goal, search_));
    return path.found;
  }

  bool answer_scenario(const Map& map, Answer& answer) const {
    Scenario scenario = read_scenario(scenario_, map);
    const auto began = std::chrono::steady_clock::now();
    const ScenarioScore score = score_scenario(
        std::move(scenario), map, {search_.cut_corners, search_.threads, search_.progress});
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    answer.add(score.notes);
    if (!table.empty()) write_table(table, score);
    answer.json.update({{"queries", score.lengths.size()},
                        {"skipped", score.skipped},
                        {"mismatches", score.mismatches},
                        {"seconds", seconds}});
    answer.summary +=
        fmt::format("Queries ({}): {} in {:.3g} s. Skipped for a closed end: {}. Mismatches: {}.\n",
                    rules(map), grouped(std::ssize(score.lengths)), seconds, grouped(score.skipped),
                    grouped(score.mismatches));
    return score.mismatches == 0;
  }

  std::string scenario_, distances_, waypoints_;
  GivenEnd from_, to_;
  GivenCosts costs_;
  std::optional<Moves> moves_;
  PathOptions search_;
  bool dfs_ = false;
};

}  // namespace

void add_path(Parser& parser) {
  parser.add<PathJob>(
      "path", "Is there a way through? Finds a shortest or cheapest path",
      "  bitgrid path maze.txt --method dfs\n"
      "  bitgrid path maze.png --maze --draw solved.png\n"
      "  bitgrid path rock.tif --select 0 --from front --to back --moves 26 --draw way.png\n"
      "  bitgrid path friction.tif --cost values --moves 8 --from left --to right --table "
      "way.geojson\n"
      "  bitgrid path map.yaml --world-from 0,0 --world-to 4,-2 --world-radius 0.25 --waypoints "
      "way.csv");
}

}  // namespace bitgrid::cli
