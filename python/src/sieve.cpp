#include "binding.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::python {
namespace {

void make_sieve_options(SieveOptions* self, std::optional<std::int64_t> min_area,
                        std::optional<double> world_min_area, int connectivity, int threads,
                        nb::handle progress) {
  new (self) SieveOptions{min_area, world_min_area, static_cast<Connectivity>(connectivity),
                          threads, progress_for(progress)};
}

nb::object sieved(const View& view, const SieveOptions& options) {
  return with_type(without_gil([&] { return detail::type_of_values(view.grid); }), [&]<class T>(T) {
    Buffer<T> values(view.grid.rows() * view.grid.cols());
    const SieveResult result = without_gil(
        [&] { return sieve(view.grid, std::span(values.data(), values.size()), options); });
    return nb::object(
        nb::make_tuple(image_of<T>(std::move(values), view.grid), notes_to_list(result.notes)));
  });
}

}  // namespace

void bind_sieve(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<SieveOptions>(module, "SieveOptions")
      .def("__init__", make_sieve_options, "min_area"_a.none(), "world_min_area"_a.none(),
           "connectivity"_a, "threads"_a, "progress"_a.none(), nb::keep_alive<1, 6>());
  module.def("sieve", sieved);
}

}  // namespace bitgrid::python
