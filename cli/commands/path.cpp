#include "bitgrid/detail/formats.hpp"
#include "commands/commands.hpp"
#include "grid/band_reader.hpp"
#include "path/query.hpp"
#include "support/path_report.hpp"

namespace bitgrid::cli {
namespace {

class PathJob : Job {
 public:
  void add_options(Command& command) {
    command.option("FILE", "", input_, "The grid, or - for standard input");
    from_.add_options(command, "from",
                      "A cell, or left, right, top or bottom (default: S, else the top left)");
    to_.add_options(command, "to",
                    "The same for the goal (default: E or G, else the bottom right)");
    command.choice("--moves", Choices<Moves>{{"4", Moves::four}, {"8", Moves::eight}}, moves_,
                   "Default 4; a diagonal costs the root of 2");
    command.flag("--cut-corners", search_.cut_corners,
                 "Let a diagonal pass a closed cell beside it");
    command.option("--radius", "R", search_.radius, "Keep this many cells from every wall");
    command.option("--world-radius", "R", search_.world_radius, "The same in world units");
    command.choice("--method", Choices<bool>{{"shortest", false}, {"dfs", true}}, dfs_,
                   "dfs is the classic maze search");
    command.flag("--maze", options.colour_markers,
                 "A drawn maze: find its ends, and stay inside it");
    command.option("--scen", "FILE", scenario_, "Answer the queries of a Moving AI scenario");
    command.option(
        "--distances", "OUT", distances_,
        "Write each cell's distance from the start, as " + extensions_in_words(io::Written::reals));
    Job::add_options(command);
    command.excludes("--radius", {"--world-radius"});
    command.excludes("--scen", {"--from", "--to", "--world-from", "--world-to", "--radius",
                                "--world-radius", "--maze", "--distances", "--draw", "--explain"});
  }

  Status run() {
    check_options();
    ProgressBar bar(quiet);
    MapFile file = open(input_, TextDefault::open, bar.stage("Reading"));
    Map map{file.details(), BandReader(file).copy(Work(options.threads))};
    Answer answer = describe(input_, file);
    if (search_.cut_corners && search_.moves == Moves::four)
      answer.notes.push_back(
          {Note::Kind::note, "--cut-corners does nothing with 4 moves; add --moves 8"});
    for (const auto* markers : {&map.markers.start, &map.markers.goal}) {
      for (const Cell cell : *markers) map.grid.set(cell);
    }
    search_.progress = bar.stage("Searching");
    const bool yes = scenario_.empty()
                         ? answer_query(map, file.details().internal.is_picture, answer)
                         : answer_scenario(map, answer);
    bar.clear();
    report(std::move(answer));
    return yes ? Status::answered : Status::no;
  }

 private:
  void check_options() {
    search_.threads = options.threads;
    search_.moves = moves_.value_or(scenario_.empty() ? Moves::four : Moves::eight);
    if (!scenario_.empty() && (search_.moves != Moves::eight || dfs_))
      throw InvalidArgument("--scen takes shortest paths with 8 moves");
    if (dfs_ && search_.moves != Moves::four)
      throw InvalidArgument("--method dfs has 4 moves only");
    expect_textbook(explain.empty() || (search_.moves == Moves::four && search_.radius == 0 &&
                                        search_.world_radius == 0),
                    "has 4 moves and no radius");
    scenario_ = for_input(scenario_, input_);
    distances_ = for_input(distances_, input_);
    outputs.add_input(scenario_);
    add_outputs(input_);
    outputs.add(distances_, io::extensions_to_write(io::Written::reals));
  }

  [[nodiscard]] std::string rules(const GridView& grid) const {
    std::string words = moves_in_words(search_.moves, search_.cut_corners);
    if (search_.radius > 0) words += ", radius " + rounded(search_.radius);
    if (search_.world_radius > 0)
      words += ", radius " + rounded(search_.world_radius) + unit_of(grid);
    return words + (dfs_ ? ", depth first" : "");
  }

  bool answer_query(const Map& map, bool picture, Answer& answer) const {
    const Ends ends = find_ends(map, from_, to_, options.colour_markers, search_);
    const GridView grid(ends.inside ? *ends.inside : map.grid, nullptr, GridView(map).transform());
    if (!explain.empty())
      io::write_file(explain, textbook::explain_maze(grid, ends.start, ends.goal, {input_}));
    const textbook::MarkedPath path =
        dfs_ ? textbook::solve_maze(grid, ends.start, ends.goal, search_)
             : textbook::MarkedPath{find_path(grid, ends.start, ends.goal, search_)};
    if (!table.empty()) write_path_table(table, grid, path);
    if (!distances_.empty())
      write_distances(distances_, distances(grid, ends.start, search_), grid);
    if (!draw.empty()) {
      const Path& plain = path;
      (dfs_ ? draw_path(map, ends.start, ends.goal, path, {input_})
            : draw_path(map, ends.start, ends.goal, plain, {input_}))
          .save(draw);
    }
    describe_path(answer, grid, ends, path, rules(grid));
    if (map.format == "text") answer.summary += sketch(map.grid, path);
    add_hints(map, ends, path, picture && !ends.inside, answer);
    return path.found;
  }

  static void add_hints(const Map& map, const Ends& ends, const Path& path, bool may_be_maze,
                        Answer& answer) {
    const auto on_walls = [&](const End& end) {
      return open_among(cells_of(end, map, ""), map.grid).empty();
    };
    if (on_walls(ends.start) && on_walls(ends.goal)) {
      answer.notes.push_back(
          {Note::Kind::hint, fmt::format("both ends are on walls; if the wrong cells are selected, "
                                         "try --invert or --select{}",
                                         may_be_maze ? ", and for a drawn maze, --maze" : "")});
    } else if (may_be_maze && path && keeps_to_margin(map.grid, path)) {
      answer.notes.push_back(
          {Note::Kind::hint,
           "the path only runs round the picture's margin; for a drawn maze, add --maze"});
    }
  }

  bool answer_scenario(const Map& map, Answer& answer) const {
    const Scenario scenario = read_scenario(scenario_, map);
    const auto began = std::chrono::steady_clock::now();
    const std::vector<double> lengths =
        PathFinder(map, search_).lengths(scenario.starts, scenario.goals);
    const double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    std::int64_t skipped = 0;
    std::int64_t mismatches = 0;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      if (!map.grid.at(scenario.starts[i]) || !map.grid.at(scenario.goals[i])) {
        ++skipped;
      } else if (!scenario.agrees(i, lengths[i]) && ++mismatches == 1) {
        answer.notes.push_back(
            {Note::Kind::warning,
             fmt::format(
                 "the first mismatch: from {} to {} the length is {}, but the scenario gives {}",
                 to_text(scenario.starts[i]), to_text(scenario.goals[i]), lengths[i],
                 scenario.lengths[i])});
      }
    }
    if (2 * skipped > std::ssize(lengths))
      answer.notes.push_back(
          {Note::Kind::hint, "most queries have an end on a wall; are the right cells selected?"});
    if (!table.empty()) write_scenario_table(table, scenario, lengths);
    answer.json.update({{"queries", lengths.size()},
                        {"skipped", skipped},
                        {"mismatches", mismatches},
                        {"seconds", seconds}});
    answer.summary += fmt::format(
        "Queries ({}): {} in {:.3g} s. Skipped for a closed end: {}. Mismatches: {}.\n", rules(map),
        grouped(std::ssize(lengths)), seconds, grouped(skipped), grouped(mismatches));
    return mismatches == 0;
  }

  std::string input_, scenario_, distances_;
  GivenEnd from_, to_;
  std::optional<Moves> moves_;
  PathOptions search_;
  bool dfs_ = false;
};

}  // namespace

void add_path(Parser& parser) {
  parser.add<PathJob>(
      "path", "Is there a way through? Finds a shortest path",
      "  bitgrid path maze.txt --method dfs\n"
      "  bitgrid path maze.png --maze --draw solved.png\n"
      "  bitgrid path map.yaml --world-from 0,0 --world-to 4,-2.5 --world-radius 0.25 --moves 8");
}

}  // namespace bitgrid::cli
