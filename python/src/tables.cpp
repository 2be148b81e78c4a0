#include "bitgrid/detail/tables.hpp"
#include "binding.hpp"
#include "bitgrid/detail/csv.hpp"

namespace bitgrid::python {
namespace {

template <class T>
std::span<const T> values_in(nb::handle array) {
  const auto values = nb::cast<nb::ndarray<const T, nb::ndim<1>, nb::c_contig>>(array, false);
  return {values.data(), values.size()};
}

// Each column is a contiguous array of bool, int64, uint64 or float64, or one text for every row.
void write_columns(const nb::bytes& name, const nb::dict& table) {
  std::vector<io::Column> columns;
  for (const auto& [key, array] : table) {
    io::Column& column = columns.emplace_back();
    column.name = nb::cast<std::string>(key);
    if (nb::isinstance<nb::str>(array)) {
      column.values = nb::cast<std::string>(array);
      continue;
    }
    const char kind = *nb::str(array.attr("dtype").attr("kind")).c_str();
    if (kind == 'b') column.values = values_in<bool>(array);
    if (kind == 'i') column.values = values_in<std::int64_t>(array);
    if (kind == 'u') column.values = values_in<std::uint64_t>(array);
    if (kind == 'f') column.values = values_in<double>(array);
  }
  const std::string path = string_in(name);
  without_gil([&] { io::write_columns(path, columns); });
}

// A result does not know its grid, but its cells show of which kind that was.
Extent extent_for(nb::handle cells) {
  return nb::cast<CellArray>(cells).shape(1) == 3 ? io::any_volume : Extent();
}

void write_score(const nb::bytes& name, const CellArray& starts, const CellArray& goals,
                 const Reals& expected, const Reals& lengths) {
  const auto listed = [](const Reals& reals) {
    return std::vector(reals.data(), reals.data() + reals.size());
  };
  write_table(string_in(name),
              ScenarioScore{{copied(starts), copied(goals), listed(expected)}, listed(lengths)});
}

}  // namespace

void bind_tables(nb::module_& module) {
  using namespace nb::literals;
  module.def("write_columns", write_columns)
      .def("write_score", write_score)
      .def(
          "write_path",
          [](const nb::bytes& name, const nb::dict& fields, const Transform* place) {
            const Extent extent = extent_for(fields["cells"]);
            io::write_path(string_in(name), path_from(fields, extent), extent, place);
          },
          "path"_a, "fields"_a, "place"_a.none())
      .def("write_leaves",
           [](const nb::bytes& name, const Quadtree& tree) {
             const std::string path = string_in(name);
             const Progress progress = progress_for();
             without_gil([&] { write_table(path, tree, progress); });
           })
      .def("write_routes",
           [](const nb::bytes& name, const nb::dict& fields) {
             const Extent extent = extent_for(fields["cut"]);
             io::write_routes(string_in(name), routes_from(fields, extent), extent);
           })
      .def("write_cut", [](const nb::bytes& name, const nb::dict& fields) {
        const Extent extent = extent_for(fields["cut"]);
        io::write_cut(string_in(name), routes_from(fields, extent), extent);
      });
}

}  // namespace bitgrid::python
