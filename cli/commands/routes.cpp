#include "bitgrid/detail/checks.hpp"
#include "commands/commands.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

const Choices<Moves> moves{{"forward", Moves::forward}, {"4", Moves::four}, {"8", Moves::eight}};
const Choices<Direction> directions{{"right", Direction::right},
                                    {"down", Direction::down},
                                    {"left", Direction::left},
                                    {"up", Direction::up}};

class RoutesJob : Job {
 public:
  void add_options(Command& command) {
    command.option("FILE", "", input_, "The grid, or - for standard input");
    command.choice("--moves", moves, rules_.moves,
                   "Default forward: one step on, straight or diagonal");
    command.flag("--cut-corners", rules_.cut_corners,
                 "With 8 moves, let a diagonal pass a closed cell");
    command.choice("--direction", directions, rules_.direction, "Default right");
    command.option("--sources", "MASK", sources_, "Start in these cells, not on a side");
    command.option("--targets", "MASK", targets_, "End in these cells, not on a side");
    command.option("--cut", "OUT.csv", cut_, "Write the cells whose closing stops every route");
    Job::add_options(command);
  }

  Status run() {
    check_options();
    ProgressBar bar(quiet);
    const MapFile file = open(input_, TextDefault::open, bar.stage("Reading"));
    std::vector<Note> on_masks;
    if (!sources_.empty()) {
      rules_.sources = read_mask(sources_, file, on_masks);
      rules_.targets = read_mask(targets_, file, on_masks);
    }
    io::OutputBatch batch;
    if (!explain.empty()) io::write_file(explain, textbook::explain_routes(file, {input_}));
    rules_.threads = options.threads;
    rules_.progress = bar.stage("Routing");
    const bool count_only = json && table.empty() && cut_.empty() && draw.empty();
    const Routes found =
        count_only ? Routes{count_routes(file, rules_)} : find_routes(file, rules_);
    if (!table.empty()) write_table(table, found);
    if (!cut_.empty()) write_cut(cut_, found);
    if (!draw.empty()) draw_routes(file, found, {input_}).save(draw);
    Answer answer = describe(input_, file);
    answer.add(on_masks);
    summarise(answer, file, found);
    batch.commit();
    bar.clear();
    report(std::move(answer));
    return Status::answered;
  }

 private:
  void check_options() {
    if (sources_.empty() != targets_.empty())
      throw InvalidArgument("give both --sources and --targets, or neither");
    expect_textbook(explain.empty() || (rules_.moves == Moves::forward &&
                                        rules_.direction == Direction::right && sources_.empty()),
                    "takes forward moves from the left side to the right");
    for (std::string* path : {&sources_, &targets_, &cut_}) *path = for_input(*path, input_);
    outputs.add_input(sources_);
    outputs.add_input(targets_);
    add_outputs(input_);
    outputs.add_table(cut_);
  }

  [[nodiscard]] Map read_mask(const std::string& path, const GridView& grid,
                              std::vector<Note>& notes) const {
    Map mask = read(path, {.max_cells = options.max_cells,
                           .text_default = TextDefault::filled,
                           .threads = options.threads,
                           .header = options.header,
                           .index = options.index});
    outputs.expect_not_written(mask.internal.companions);
    check_same_size(io::Message("this mask").about(path), mask.grid.rows(), mask.grid.cols(),
                    grid.rows(), grid.cols());
    if (mask.grid.count() == 0)
      throw InvalidArgument(
          fmt::format("{}: this mask is empty; it has no cell that is {}", path, mask.selection));
    for (const Note& note : mask.internal.notes) {
      // A mask may well have no open cell, which is all that a hint could say.
      if (note.kind != Note::Kind::hint) notes.push_back({note.kind, note.internal.about(path)});
    }
    return mask;
  }

  void summarise(Answer& answer, const GridView& grid, const Routes& found) const {
    answer.json["count"] = found.count;
    if (!cut_.empty()) {
      answer.json["throats"] = found.throats;
      io::add_if_known(answer.json, "world_width", found.world_width);
    }
    const std::string way = sources_.empty() ? "going " + name_of(directions, rules_.direction)
                                             : "from the sources to the targets";
    answer.summary += fmt::format("{} {} ({})\n", counted(found.count, "route"), way,
                                  moves_in_words(rules_.moves, rules_.cut_corners));
    if (found.count > 0) {
      const std::string world =
          found.world_width ? fmt::format(" ({}{})", rounded(*found.world_width), unit_of(grid))
                            : "";
      answer.summary += fmt::format("The cut is {} wide{}, in {}\n", counted(found.count, "cell"),
                                    world, counted(found.throats, "throat"));
    }
    answer.add(notes_on(rules_));
  }

  std::string input_, sources_, targets_, cut_;
  RouteOptions rules_;
};

}  // namespace

void add_routes(Parser& parser) {
  parser.add<RoutesJob>(
      "routes", "How many separate routes cross it? Finds them, and the bottleneck",
      "  bitgrid routes pipes.txt\n"
      "  bitgrid routes rock.tif --select dark --moves 4 --cut throats.csv --draw routes.png");
}

}  // namespace bitgrid::cli
