#include "binding.hpp"

#include <chrono>

#include "bitgrid/detail/columns.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/value_types.hpp"
#include "bitgrid/detail/volumes.hpp"
#include "bitgrid/version.hpp"

namespace bitgrid::python {
namespace {

std::string as_keyword(const detail::Option& option) {
  if (option.name == "maze") return "find_maze()";
  std::string value = std::holds_alternative<detail::Option::On>(option.value) ? "True" : "";
  if (const auto* yes = std::get_if<bool>(&option.value)) value = *yes ? "True" : "False";
  if (const auto* number = std::get_if<std::int64_t>(&option.value))
    value = std::to_string(*number);
  if (const auto* text = std::get_if<std::string>(&option.value)) value = '\'' + *text + '\'';
  return option.name + '=' + value;
}

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](nb::handle type, const Error& error, auto... first) {
    PyErr_SetObject(type.ptr(), nb::make_tuple(first..., in_python(error.internal())).ptr());
  };
  const auto own = [](const char* name) -> nb::object {
    return nb::module_::import_("bitgrid._errors").attr(name);
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const FileError& error) {
    error.code() == 0 ? raise(own("FileError"), error) : raise(PyExc_OSError, error, error.code());
  } catch (const Cancelled& error) {
    raise(own("Cancelled"), error);
  } catch (const UnclearMaze& error) {
    const nb::object raised = own("UnclearMaze")(in_python(error.internal()));
    raised.attr("openings") = cells_to_array(error.openings());
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  } catch (const Overflow& error) {
    raise(PyExc_OverflowError, error);
  } catch (const Error& error) {
    raise(PyExc_ValueError, error);
  }
}

}  // namespace

std::string in_python(const detail::Message& message) {
  return io::valid_utf8(message.text(as_keyword));
}

HeldArray::HeldArray(nb::handle array) {
  const nb::object dtype = array.attr("dtype");
  const char kind = *nb::str(dtype.attr("kind")).c_str();
  const bool native = nb::cast<bool>(dtype.attr("isnative"));
  if (PyObject_GetBuffer(array.ptr(), &buffer_, PyBUF_STRIDES) != 0) throw nb::python_error();
  const Py_ssize_t* sides = buffer_.shape;
  const Py_ssize_t* steps = buffer_.strides;
  view = {buffer_.buf, type_of(kind == 'b' ? 'u' : kind, buffer_.itemsize),
          sides[0],    sides[1],
          steps[0],    steps[1],
          !native};
  if (buffer_.ndim == 2) return;
  try {
    volume = Extent::of_volume(sides[0], sides[1], sides[2]);
  } catch (const Error&) {
    PyBuffer_Release(&buffer_);
    throw;
  }
  view = VolumeAccess::stacked(VolumeArray{view.data, view.type, sides[0], sides[1], sides[2],
                                           steps[0], steps[1], steps[2], !native});
}

Extent extent_from(const Numbers& shape) {
  return shape.size() == 3 ? Extent::of_volume(shape[0], shape[1], shape[2])
                           : Extent{1, shape.at(0), shape.at(1)};
}

nb::tuple shape_of(const Extent& extent) {
  return extent.is_volume ? nb::make_tuple(extent.planes, extent.rows, extent.cols)
                          : nb::make_tuple(extent.rows, extent.cols);
}

Progress progress_for(nb::handle callback) {
  return [callback](double done) {
    // Taking the GIL can mean a wait of milliseconds, so it is done seldom.
    thread_local std::chrono::steady_clock::time_point next;
    const auto now = std::chrono::steady_clock::now();
    if (callback.is_none() && now < next) return true;
    next = now + std::chrono::milliseconds(100);
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (callback.is_none()) return true;
    const nb::object said = callback(done);
    return said.is_none() || static_cast<bool>(nb::bool_(said));
  };
}

nb::object cells_to_array(std::vector<Cell> cells, const Extent& extent) {
  const std::size_t count = cells.size();
  if (extent.is_volume)
    return array_of<std::int64_t>(VolumeAccess::voxels(cells, extent), {count, 3});
  return array_of<std::int64_t>(std::move(cells), {count, 2});
}

std::span<const Cell> cells_in(const CellArray& array) {
  if (array.shape(1) != 2) throw InvalidArgument("a cell of a 2D grid has two numbers");
  return {reinterpret_cast<const Cell*>(array.data()), array.shape(0)};
}

std::vector<Cell> copied(const CellArray& array, const Extent& extent) {
  if (extent.is_volume) {
    std::vector<Cell> cells(array.shape(0));
    for (std::size_t i = 0; i < cells.size(); ++i)
      cells[i] =
          extent.cell_inside({array.data() + i * array.shape(1), array.shape(1)}, "the cell");
    return cells;
  }
  return {cells_in(array).begin(), cells_in(array).end()};
}

nb::list notes_to_list(std::span<const Note> notes) {
  nb::list texts;
  for (const Note& note : notes) texts.append(in_python(note.internal));
  return texts;
}

std::optional<long double> number_from(const std::optional<std::string>& text) {
  return text ? io::exact_number_in(*text) : std::nullopt;
}

nb::dict table_to_dict(BlobTable table) {
  nb::dict columns;
  const std::size_t rows = table.size();
  BlobTableAccess::for_each_column(
      table,
      [&](const char* name, auto& column, bool is_unsigned) {
        const nb::object array = array_of(std::move(column));
        columns[name] = is_unsigned ? array.attr("view")("u8") : array;
      },
      [&](const char* name, const std::string& unit) {
        columns[name] = nb::module_::import_("numpy").attr("full")(rows, unit);
      });
  return columns;
}

}  // namespace bitgrid::python

NB_MODULE(_core, module) {
  using namespace bitgrid::python;
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_in_python);
  module.def("version", bitgrid::version).def("vector_target", bitgrid::vector_target);
  for (const auto bind :
       {bind_transform, bind_grid, bind_values, bind_blobs, bind_sieve, bind_distance_transform,
        bind_chunks, bind_paths, bind_quadtree, bind_routes, bind_files, bind_writers,
        bind_scenarios, bind_tables, bind_pictures})
    bind(module);
}
