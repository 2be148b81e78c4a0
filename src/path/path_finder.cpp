// Queries are searched one by one until they have cost, or are about to cost, as much as building
// the graph would.

#include <mutex>

#include "bitgrid/detail/checks.hpp"
#include "path/components.hpp"
#include "path/markers.hpp"
#include "path/prepared.hpp"
#include "path/search.hpp"

namespace bitgrid {
namespace {

constexpr Cell inset{frame, frame};

}  // namespace

struct PathFinder::State {
  State(const GridView& view, PathOptions given)
      : options(std::move(given)),
        work(Work::of(options)),
        rule(rule_of(options)),
        grid(BandReader(view).copy(work)),
        framed(framed_window(grid, whole(grid), disc_of(view, options), work)),
        components(framed, {.connectivity = connectivity_of(rule),
                            .threads = options.threads,
                            .progress = options.progress}),
        price(Prepared::price(framed, rule)) {
    if (view.transform() != nullptr) transform = *view.transform();
  }

  void prepare() {
    const std::scoped_lock lock(preparing);
    if (prepared != nullptr || price == no_length) return;
    owned = std::make_unique<Prepared>(framed, rule, work);
    prepared = owned.get();
  }

  // Whether the graph repays itself, if this many queries follow that are like those so far.
  [[nodiscard]] bool is_due(double more_queries) const {
    const auto so_far = static_cast<double>(spent);
    return prepared == nullptr &&
           so_far + so_far / static_cast<double>(searches + 1) * more_queries > price;
  }

  Found answer(Cell start, Cell goal, bool with_cells, const Work& share) {
    start = start + inset;
    goal = goal + inset;
    if (!framed.at(start)) return {.reason = Reason::start_blocked};
    if (!framed.at(goal)) return {.reason = Reason::goal_blocked};
    if (!components.connected(start, goal)) return {};
    Prepared* ready = prepared;
    Found found = ready != nullptr
                      ? ready->find(start, goal, with_cells)
                      : search(framed, {{&start, 1}, {&goal, 1}, rule, with_cells}, {}, share);
    if (ready == nullptr) {
      spent += found.effort;
      ++searches;
    }
    for (Cell& cell : found.cells) cell = cell - inset;
    return found;
  }

  PathOptions options;
  Work work;
  Rule rule;
  Grid grid;
  std::optional<Transform> transform;
  Grid framed;
  Components components;
  double price;
  std::atomic<std::int64_t> spent{0}, searches{0};
  std::mutex preparing;
  std::unique_ptr<Prepared> owned;
  std::atomic<Prepared*> prepared{nullptr};
};

namespace {

GridView checked_flat(const GridView& grid, const PathOptions& options) {
  expect_plain_search(options, "PathFinder");
  extent_of(grid).expect_flat("PathFinder");
  return with_markers_open(grid);
}

}  // namespace

PathFinder::PathFinder(const GridView& grid, const PathOptions& options)
    : state_(std::make_unique<State>(checked_flat(grid, options), options)) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

void PathFinder::prepare() const { state_->prepare(); }

Path PathFinder::find(const End& start, const End& goal) const {
  State& state = *state_;
  const GridView view(state.grid, nullptr, state.transform ? &*state.transform : nullptr);
  if (start.side || goal.side || start.cells.size() != 1 || goal.cells.size() != 1) {
    return find_path(view, start, goal, state.options);
  }
  check_inside(start.cells[0], view.rows(), view.cols(), "the start");
  check_inside(goal.cells[0], view.rows(), view.cols(), "the goal");
  if (state.is_due(0)) state.prepare();
  return path_of(state.answer(start.cells[0], goal.cells[0], true, state.work), view.transform());
}

std::vector<double> PathFinder::lengths(std::span<const Cell> starts,
                                        std::span<const Cell> goals) const {
  State& state = *state_;
  check_same_length("starts", starts.size(), "goals", goals.size());
  for (const Cell cell : starts)
    check_inside(cell, state.grid.rows(), state.grid.cols(), "the start");
  for (const Cell cell : goals)
    check_inside(cell, state.grid.rows(), state.grid.cols(), "the goal");
  const std::int64_t count = std::ssize(starts);
  std::vector<double> lengths(count, -1);
  const auto answer = [&](std::int64_t i, const Work& share) {
    if (lengths[i] < 0)
      lengths[i] = length_of(state.answer(starts[i], goals[i], false, share).cost);
  };
  // Batches are often sorted by length, so the sample comes from the middle and the quarters.
  for (const std::int64_t i : {count / 2, count / 4, 3 * count / 4}) {
    if (count < 32 || state.prepared != nullptr) break;
    answer(i, state.work.part(0, 0));
    if (state.is_due(static_cast<double>(count))) state.prepare();
  }
  const std::int64_t group = state.prepared != nullptr ? 32 : 1;
  run_tasks(divide_up(count, group), state.work, [&](const Task& task) {
    const double done = static_cast<double>(task.index * group) / static_cast<double>(count);
    if (task.worker == 0 && state.is_due((1 - done) * static_cast<double>(count))) state.prepare();
    for (std::int64_t i = task.index * group; i < std::min(count, (task.index + 1) * group); ++i) {
      answer(i, task.worker == 0 ? state.work.part(done, done) : Work());
    }
  });
  return lengths;
}

}  // namespace bitgrid
