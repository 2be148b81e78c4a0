#include "path/prepared.hpp"

#include "path/jump_points.hpp"
#include "path/subgoals.hpp"

namespace bitgrid {
namespace {

// As in noise, or a maze whose corridors are a cell wide.
bool is_crowded(const Grid& framed, const Grid& corners) {
  return framed.count() < 6 * corners.count();
}

// On average, each has under five legs; it lists only those to later ones.
bool see_few_others(const Subgoals& subgoals) {
  constexpr NodeId samples = 64;
  const NodeId apart = subgoals.size() / samples + 1;
  std::vector<Arc> legs;
  for (NodeId node = 0; node < subgoals.size(); node += apart) subgoals.arcs_from(node, legs);
  return 2 * legs.size() * apart < std::size_t{5} * subgoals.size();
}

// Subgoals make the smaller graph, unless slanted walls let many see each other. And on open ground
// their legs are slow to find.
std::unique_ptr<CornerGraph> graph_of(const Grid& framed, Rule rule, Prepared::Graph wanted,
                                      Pulse& pulse) {
  using Graph = Prepared::Graph;
  const Grid corners = corner_cells(framed, rule);
  const bool is_open_ground = framed.count() > 128 * corners.count();
  if (wanted == Graph::subgoals || (wanted == Graph::best && !is_open_ground)) {
    auto subgoals = std::make_unique<Subgoals>(framed, corners, rule);
    if (wanted == Graph::subgoals || is_crowded(framed, corners) || see_few_others(*subgoals))
      return subgoals;
  }
  return std::make_unique<JumpPoints>(framed, corners, rule, pulse);
}

}  // namespace

Prepared::Prepared(const Grid& framed, Rule rule, const Work& work, Graph wanted) : rule_(rule) {
  Pulse pulse(work, static_cast<double>(framed.rows() * framed.cols()));
  corners_ = graph_of(framed, rule, wanted, pulse);
  ArcLists core_edges;
  graph_ = peel(*corners_, core_edges, pulse);
  contract(graph_, std::move(core_edges), pulse);
  add_landmarks(graph_, pulse);
}

double Prepared::price(const Grid& framed, Rule rule) {
  constexpr double per_word = 8;
  const Grid corners = corner_cells(framed, rule);
  // A corner is a node for each direction at most.
  if (8 * corners.count() >= no_node) return no_length;
  const double per_corner = is_crowded(framed, corners) ? 200 : 80;
  return per_corner * static_cast<double>(corners.count()) +
         per_word * static_cast<double>(framed.rows() * framed.words_per_row());
}

Found Prepared::find(Cell start, Cell goal, bool with_cells) {
  std::unique_ptr<GraphSearch> searcher;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    searcher = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!searcher) searcher = std::make_unique<GraphSearch>(*corners_, graph_, rule_);
  Found found = searcher->find(start, goal, with_cells);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(searcher));
  return found;
}

}  // namespace bitgrid
