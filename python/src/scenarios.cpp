#include "binding.hpp"

namespace bitgrid::python {
namespace {

nb::tuple fields_of(const Scenario& scenario) {
  return nb::make_tuple(cells_to_array(scenario.starts), cells_to_array(scenario.goals),
                        array_of(scenario.lengths));
}

// In the order of the Python class's fields.
nb::tuple score(const nb::bytes& name, const View& view, bool cut_corners, int threads,
                nb::handle progress) {
  const std::string path = string_in(name);
  const ScenarioOptions options{cut_corners, threads, progress_for(progress)};
  ScenarioScore found = without_gil(
      [&] { return score_scenario(read_scenario(path, view.grid), view.grid, options); });
  return nb::make_tuple(fields_of(found.scenario), array_of(std::move(found.lengths)),
                        found.skipped, found.mismatches, notes_to_list(found.notes));
}

}  // namespace

void bind_scenarios(nb::module_& module) {
  using namespace nb::literals;
  module
      .def("score_scenario", score, "path"_a, "view"_a, "cut_corners"_a, "threads"_a,
           "progress"_a.none())
      .def("read_scenario", [](const nb::bytes& name, const View& view) {
        return fields_of(read_scenario(string_in(name), view.grid));
      });
}

}  // namespace bitgrid::python
