// bitgrid._core is private: the Python package checks the arguments and gives results their form.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bitgrid/draw.hpp"

namespace bitgrid::python {

namespace nb = nanobind;

using Pair = std::pair<std::int64_t, std::int64_t>;
using CellArray = nb::ndarray<const std::int64_t, nb::ndim<2>, nb::c_contig>;
/// The two or three numbers of a shape, or of a cell.
using Numbers = std::vector<std::int64_t>;
using detail::Extent;
using detail::extent_of;
using Reals = nb::ndarray<const double, nb::c_contig>;

/// A 2D or 3D NumPy array of plain numbers, of any strides and byte order, held while this lives.
class HeldArray {
 public:
  explicit HeldArray(nb::handle array);
  HeldArray(const HeldArray&) = delete;
  HeldArray& operator=(const HeldArray&) = delete;
  ~HeldArray() { PyBuffer_Release(&buffer_); }

  ArrayView view;
  std::optional<Extent> volume;

 private:
  Py_buffer buffer_{};
};

/// A GridView that keeps what it looks at alive.
struct View {
  std::shared_ptr<HeldArray> array;
  GridView grid;
  std::shared_ptr<HeldArray> values{};
};

/// Lets Ctrl-C through, and calls `callback` unless it is None. That must outlive the work.
Progress progress_for(nb::handle callback = nb::none());

/// With its advice as keyword arguments, such as `page=0`.
std::string in_python(const detail::Message& message);

template <class Call>
auto without_gil(Call&& call) {
  const nb::gil_scoped_release released;
  return call();
}

/// NumPy would call 64-bit integers longlong, which is not quite its int64.
template <class T>
nb::object with_usual_type(nb::object array) {
  if constexpr (std::is_integral_v<T> && sizeof(T) == 8)
    return array.attr("view")(std::is_signed_v<T> ? "i8" : "u8");
  return array;
}

/// A NumPy array that takes over a Buffer or a vector, and reads it as numbers of type T.
template <class T, class Owner>
nb::object array_of(Owner owner, std::initializer_list<std::size_t> shape) {
  auto kept = std::make_unique<Owner>(std::move(owner));
  static T nothing{};
  void* data = kept->empty() ? &nothing : static_cast<void*>(kept->data());
  const nb::capsule capsule(kept.release(),
                            [](void* held) noexcept { delete static_cast<Owner*>(held); });
  return with_usual_type<T>(
      nb::cast(nb::ndarray<nb::numpy, T>(data, shape, capsule), nb::rv_policy::reference));
}

template <class Owner>
nb::object array_of(Owner owner) {
  const std::size_t size = owner.size();
  return array_of<typename Owner::value_type>(std::move(owner), {size});
}

/// As an array of the grid's shape.
template <class T, class Owner>
nb::object image_of(Owner owner, const GridView& grid) {
  const Extent extent = extent_of(grid);
  const auto rows = static_cast<std::size_t>(extent.rows);
  const auto cols = static_cast<std::size_t>(extent.cols);
  if (!extent.is_volume) return array_of<T>(std::move(owner), {rows, cols});
  return array_of<T>(std::move(owner), {static_cast<std::size_t>(extent.planes), rows, cols});
}

Extent extent_from(const Numbers& shape);
nb::tuple shape_of(const Extent& extent);

/// With three numbers for each of the stacked cells of a volume.
nb::object cells_to_array(std::vector<Cell> cells, const Extent& extent = {});
std::span<const Cell> cells_in(const CellArray& array);
std::vector<Cell> copied(const CellArray& array, const Extent& extent = {});
nb::list notes_to_list(std::span<const Note> notes);

/// From the fields of a Path, or of Routes, of the Python package.
Path path_from(const nb::dict& fields, const Extent& extent);
Routes routes_from(const nb::dict& fields, const Extent& extent);

nb::dict table_to_dict(BlobTable table);

/// From the text of a number, which may need all 64 bits.
std::optional<long double> number_from(const std::optional<std::string>& text);

inline nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }

inline std::string string_in(const nb::bytes& name) { return {name.c_str(), name.size()}; }

void bind_grid(nb::module_& module);
void bind_transform(nb::module_& module);
void bind_values(nb::module_& module);
void bind_blobs(nb::module_& module);
void bind_sieve(nb::module_& module);
void bind_distance_transform(nb::module_& module);
void bind_chunks(nb::module_& module);
void bind_paths(nb::module_& module);
void bind_quadtree(nb::module_& module);
void bind_routes(nb::module_& module);
void bind_files(nb::module_& module);
void bind_writers(nb::module_& module);
void bind_scenarios(nb::module_& module);
void bind_tables(nb::module_& module);
void bind_pictures(nb::module_& module);

}  // namespace bitgrid::python
