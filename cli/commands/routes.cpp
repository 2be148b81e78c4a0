#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/tables.hpp"
#include "commands/commands.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

const Choices<Moves> moves{
    {"forward", Moves::forward}, {"4", Moves::four}, {"8", Moves::eight}, {"6", Moves::six}};
const Choices<Direction> directions{{"right", Direction::right}, {"down", Direction::down},
                                    {"left", Direction::left},   {"up", Direction::up},
                                    {"back", Direction::back},   {"front", Direction::front}};

class RoutesJob : public OneInputJob {
 public:
  void add_options(Command& command) {
    add_input(command);
    command.topic("The routes");
    command.choice("--moves", moves, moves_,
                   "Default forward: one step on, straight or diagonal;\nin a volume, 6");
    command.flag("--cut-corners", rules_.cut_corners,
                 "With 8 moves, let a diagonal pass a closed cell");
    command.choice("--direction", directions, rules_.direction,
                   "Default right; back and front are for a volume");
    command.option("--sources", "MASK", sources_, "Start in these cells, not on a side");
    command.option("--targets", "MASK", targets_, "End in these cells, not on a side");
    command.topic(outputs_topic);
    command.option("--cut", "OUT.csv", cut_, "Write the cells whose closing stops every route");
    Job::add_options(command);
  }

  Status run() {
    expect_neighbours(moves_);
    return run_parts(*this, settle_input());
  }

  Status answer() {
    ProgressBar bar(quiet);
    const MapFile file = open(input_, TextDefault::open, bar.stage("Reading"));
    check_views(file);
    const detail::Extent extent = detail::extent_of(file);
    if (extent.is_volume && !moves_) rules_.moves = Moves::six;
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
    if (!table.empty()) io::write_routes(table, found, extent);
    if (!cut_.empty()) io::write_cut(cut_, found, extent);
    if (!draw.empty()) draw_routes(file, found, {input_}).save(draw);
    Answer answer = describe(input_, file);
    answer.add(on_masks);
    summarise(answer, file, found);
    batch.commit();
    bar.clear();
    report(std::move(answer));
    return Status::answered;
  }

  void check() {
    rules_.moves = moves_.value_or(Moves::forward);
    if (sources_.empty() != targets_.empty())
      throw InvalidArgument("give both --sources and --targets, or neither");
    expect_textbook(explain.empty() || (rules_.moves == Moves::forward &&
                                        rules_.direction == Direction::right && sources_.empty()),
                    "takes forward moves from the left side to the right");
    for (std::string* path : {&sources_, &targets_}) *path = path_for(*path, input_);
    cut_ = own_path_for(cut_, input_);
    outputs->add_input(sources_);
    outputs->add_input(targets_);
    add_outputs(input_);
    outputs->add_table(cut_);
  }

 private:
  [[nodiscard]] Map read_mask(const std::string& path, const GridView& grid,
                              std::vector<Note>& notes) const {
    Reading own = *this;
    own.options = options_beside(path, {.internal = options.internal});
    Map mask = own.load(path, TextDefault::filled, {});
    check_same_extent(io::Message("this mask").about(path), detail::extent_of(mask),
                      detail::extent_of(grid));
    if (mask.grid.count() == 0)
      throw InvalidArgument(
          fmt::format("{}: this mask is empty; it has no cell that is {}", path, mask.selection));
    std::ranges::copy(notes_on_other_file(path, mask), std::back_inserter(notes));
    return mask;
  }

  void summarise(Answer& answer, const GridView& grid, const Routes& found) const {
    answer.json["count"] = found.count;
    if (!cut_.empty()) {
      answer.json["throats"] = found.throats;
      io::add_if_known(answer.json, "world_width", found.world_width);
      io::add_if_known(answer.json, "world_area", found.internal.world_area);
    }
    const std::string way = sources_.empty() ? "going " + name_of(directions, rules_.direction)
                                             : "from the sources to the targets";
    answer.summary += fmt::format("{} {} ({})\n", counted(found.count, "route"), way,
                                  moves_in_words(rules_.moves, rules_.cut_corners));
    if (found.count > 0) {
      const std::optional<double> size =
          found.internal.world_area ? found.internal.world_area : found.world_width;
      const char* square = found.internal.world_area && !unit_of(grid).empty() ? "²" : "";
      const std::string world =
          size ? fmt::format(" ({}{}{})", rounded(*size), unit_of(grid), square) : "";
      answer.summary +=
          fmt::format("The cut is {}{}{}, in {}\n", counted(found.count, "cell"),
                      grid.internal.volume ? "" : " wide", world, counted(found.throats, "throat"));
    }
    answer.add(notes_on(rules_));
  }

  std::string sources_, targets_, cut_;
  std::optional<Moves> moves_;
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
