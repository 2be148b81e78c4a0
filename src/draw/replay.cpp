// Runs the textbook code, and puts its recorded steps into the page that replays them.
#include <fmt/format.h>

#include "bitgrid/detail/json.hpp"
#include "bitgrid/draw.hpp"
#include "path/markers.hpp"
#include "path/query.hpp"
#include "textbook/classic.hpp"

namespace bitgrid {

/// A cell is [row, col].
inline void to_json(io::Json& json, const Cell& cell) { json = {cell.row, cell.col}; }

}  // namespace bitgrid

namespace bitgrid::textbook {
namespace {

constexpr std::int64_t most_side = 256;

constexpr std::string_view page_html =
#include "page.html.inc"
    ;
constexpr std::string_view page_css =
#include "page.css.inc"
    ;
constexpr std::string_view page_script =
// The texts come first,
#include "words.js.inc"
// then the classes,
#include "board.js.inc"
#include "model.js.inc"
// and last the code that runs at once.
#include "player.js.inc"
    ;

// One number a step, which model.js takes apart. A cell may lie one step outside the grid.
std::int64_t packed(const Step& step) {
  const std::int64_t level = std::countr_zero(static_cast<Word>(step.size));
  return (((step.value * 16 + level) * 512 + step.cell.row + 1) * 512 + step.cell.col + 1) * 16 +
         static_cast<int>(step.action);
}

// A title could hold "</script>".
std::string safe_in_html(std::string_view json) {
  std::string safe;
  for (const char& c : json) safe += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  return safe;
}

const GridView& small_enough(const GridView& grid) {
  extent_of(grid).expect_flat("the replay");
  if (grid.rows() > most_side || grid.cols() > most_side || grid.rows() == 0 || grid.cols() == 0) {
    throw InvalidArgument(
        fmt::format("a replay holds from 1 to {} rows and columns, but this grid has {} and {}; "
                    "cut out a part, or draw it instead",
                    most_side, grid.rows(), grid.cols()));
  }
  return grid;
}

class Replay {
 public:
  Replay(const GridView& view, const DrawOptions& options)
      : grid_(small_enough(view), Work()), title_(options.title) {}

  [[nodiscard]] const Grid& grid() const { return *grid_; }

  template <class Run>
  void record(const char* name, Run&& run) {
    std::vector<Step> steps;
    Trace trace(Work(), *grid_, &steps);
    run(trace);
    std::vector<std::int64_t> numbers(steps.size());
    std::ranges::transform(steps, numbers.begin(), packed);
    methods_[name] = numbers;
  }

  /// `data` is what the page needs to know for this job alone.
  [[nodiscard]] std::string page(const char* job, const char* first_method,
                                 io::Json data = io::Json::object()) const {
    std::string cells;
    for (const bool selected : grid_->unpack()) cells += selected ? '1' : '0';
    data.update({{"job", job},
                 {"title", title_},
                 {"rows", grid_->rows()},
                 {"cols", grid_->cols()},
                 {"cells", cells},
                 {"first", first_method},
                 {"methods", methods_}});
    return fmt::format(fmt::runtime(page_html), fmt::arg("style", page_css),
                       fmt::arg("data", safe_in_html(io::json_text(std::move(data)))),
                       fmt::arg("script", page_script));
  }

 private:
  WholeGrid grid_;
  std::string title_;
  io::Json methods_;
};

}  // namespace

std::string explain_maze(const GridView& grid, const End& start, const End& goal,
                         const DrawOptions& options) {
  Replay replay(with_markers_open(grid), options);
  const std::vector<Cell> starts = cells_of(start, grid, "the start");
  const std::vector<Cell> goals = cells_of(goal, grid, "the goal");
  for (const MazeForm form : {MazeForm::check_before_call, MazeForm::check_on_entry}) {
    Board maze(replay.grid(), Mark::wall, Mark::unvisited);
    replay.record(form == MazeForm::check_on_entry ? "entry" : "before",
                  [&](Trace& trace) { search_maze(maze, starts, goals, form, trace); });
  }
  const Path shortest = find_path(replay.grid(), start, goal);
  return replay.page(
      "path", "before",
      {{"starts", starts}, {"goals", goals}, {"shortest", std::ssize(shortest.cells) - 1}});
}

std::string explain_blobs(const GridView& grid, std::optional<Cell> cell, Connectivity connectivity,
                          const DrawOptions& options) {
  Replay replay(grid, options);
  const Neighbourhood neighbourhood = Neighbourhood::in(extent_of(grid), connectivity);
  const Board fresh(replay.grid(), Pixel::background, Pixel::image);
  Board image = fresh;
  if (cell) {
    const Cell near{std::clamp<std::int64_t>(cell->row, -1, grid.rows()),
                    std::clamp<std::int64_t>(cell->col, -1, grid.cols())};
    replay.record("one", [&](Trace& trace) { count_cells(image, near, neighbourhood, trace); });
    image = fresh;
  }
  replay.record("all", [&](Trace& trace) { count_all_blobs(image, neighbourhood, trace); });
  return replay.page("blobs", cell ? "one" : "all", {{"neighbours", connectivity}});
}

std::string explain_quadtree(const GridView& grid, Method method, const DrawOptions& options) {
  constexpr std::array names{"topDown", "bottomUp", "loop"};
  Replay replay(grid, options);
  const Board sheet(replay.grid(), Shade::white, Shade::black);
  for (const Method each : {Method::top_down, Method::bottom_up, Method::loop}) {
    replay.record(names.at(static_cast<int>(each)),
                  [&](Trace& trace) { cut_sheet(sheet, LevelRange::of(grid, {}), each, trace); });
  }
  return replay.page("quadtree", names.at(static_cast<int>(method)));
}

std::string explain_routes(const GridView& grid, const DrawOptions& options) {
  Replay replay(grid, options);
  Board ground(replay.grid(), Ground::blocked, Ground::free);
  replay.record("greedy", [&](Trace& trace) { lay_routes(ground, trace); });
  return replay.page("routes", "greedy");
}

}  // namespace bitgrid::textbook
