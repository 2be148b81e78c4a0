#include "binding.hpp"
#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/octree.hpp"

namespace bitgrid::python {

void bind_quadtree(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<QuadtreeOptions>(module, "QuadtreeOptions")
      .def(
          "__init__",
          [](QuadtreeOptions* self, std::int64_t min_size, std::optional<std::int64_t> max_size,
             int threads, nb::handle progress) {
            new (self) QuadtreeOptions{min_size, max_size, false, threads, progress_for(progress)};
          },
          "min_size"_a, "max_size"_a.none(), "threads"_a, "progress"_a.none(),
          nb::keep_alive<1, 5>());

  nb::class_<Quadtree>(module, "Quadtree")
      .def("levels",
           [](const Quadtree& self) {
             nb::list levels;
             for (const auto& [size, selected, unselected, mixed] : self.levels)
               levels.append(nb::make_tuple(size, selected, unselected, mixed));
             return levels;
           })
      .def("leaves",
           [](const Quadtree& self) {
             const Progress progress = progress_for();
             const auto numbers = [&](const auto& tree) {
               auto leaves = without_gil([&] { return tree.leaves(progress); });
               const std::size_t count = leaves.size();
               return array_of<std::int64_t>(std::move(leaves),
                                             {count, sizeof leaves[0] / sizeof(std::int64_t)});
             };
             return QuadtreeAccess::extent_of(self).is_volume ? numbers(detail::octree_of(self))
                                                              : numbers(self);
           })
      .def("code", [](const Quadtree& self) {
        const Progress progress = progress_for();
        return without_gil([&] { return self.code(progress); });
      });

  module.def(
      "quadtree",
      [](const View& view, const QuadtreeOptions& options, std::optional<int> method) {
        return method
                   ? textbook::quadtree(view.grid, static_cast<textbook::Method>(*method), options)
                   : quadtree(view.grid, options);
      },
      "view"_a, "options"_a, "method"_a.none(), nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace bitgrid::python
