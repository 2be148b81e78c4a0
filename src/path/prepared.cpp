#include "path/prepared.hpp"

#include "path/jump_points.hpp"
#include "path/subgoals.hpp"

namespace bitgrid {
namespace {

// As in noise, or a maze whose corridors are a cell wide.
bool is_crowded(const Grid& framed, const Grid& corners) {
  return framed.count() < 6 * corners.count();
}

// Whether a subgoal has under five legs on average. A leg is listed at only one of its ends, so
// the sample counts double.
bool see_few_others(const Subgoals& subgoals) {
  constexpr NodeId samples = 64;
  const NodeId apart = subgoals.size() / samples + 1;
  std::vector<Arc> legs;
  for (NodeId node = 0; node < subgoals.size(); node += apart) subgoals.arcs_from(node, legs);
  return 2 * legs.size() * apart < std::size_t{5} * subgoals.size();
}

// Subgoals make the smaller graph, unless slanted walls let many see each other. And on open ground
// their legs are slow to find.
bool suits_subgoals(const Grid& framed, const Grid& corners, Rule rule) {
  // The jump points' index pads each column to 64 cells, which wastes memory if there are few rows.
  constexpr std::int64_t thin = 32;
  if (corners.count() == 0 || framed.rows() < thin || is_crowded(framed, corners)) return true;
  return framed.count() <= 128 * corners.count() && see_few_others(Subgoals(framed, corners, rule));
}

// Gives up, and lists none, if there are more than `most`.
ArcLists arcs_of(const CornerGraph& corners, std::size_t most, Pulse& pulse) {
  ArcLists out;
  out.first.reserve(corners.size() + 1);
  out.arcs.reserve(std::size_t{4} * corners.size());
  for (NodeId node = 0; node < corners.size(); ++node) {
    corners.arcs_from(node, out.arcs);
    if (out.arcs.size() > most) return {};
    out.end_list();
    pulse.step(1 + std::ssize(out[node]));
  }
  return out;
}

}  // namespace

Prepared::Prepared(const Grid& framed, Rule rule, const Work& work, Graph wanted) : rule_(rule) {
  // How long it will take is unknown, so it only asks whether to go on.
  Pulse pulse(work.part(0, 0), 1);
  ArcLists core_edges;
  {
    const ArcLists out = choose_graph(framed, wanted, pulse);
    graph_ = peel(*corners_, out, core_edges, pulse);
  }
  contract(graph_, *corners_, std::move(core_edges), pulse);
  add_landmarks(graph_, pulse);
}

// Among scattered obstacles, a sweep finds a node at nearly every step. Then subgoals are better
// after all, since each hides those behind it.
ArcLists Prepared::choose_graph(const Grid& framed, Graph wanted, Pulse& pulse) {
  constexpr std::size_t most_for_a_node = 12;
  Grid corners = corner_cells(framed, rule_);
  if (wanted == Graph::best ? !suits_subgoals(framed, corners, rule_) : wanted != Graph::subgoals) {
    corners_ = std::make_unique<JumpPoints>(framed, corners, rule_, pulse);
    const std::size_t most = wanted == Graph::best ? most_for_a_node * corners_->size() : SIZE_MAX;
    if (ArcLists out = arcs_of(*corners_, most, pulse); out.size() == corners_->size()) return out;
    corners_.reset();
  }
  corners_ = std::make_unique<Subgoals>(framed, std::move(corners), rule_);
  return arcs_of(*corners_, SIZE_MAX, pulse);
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
