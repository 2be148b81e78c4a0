#include "bitgrid/detail/chunks.hpp"
#include "binding.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::python {
namespace {

nb::bytes summarise(const View& view, Pair origin, const BlobOptions& options, bool for_table,
                    const std::vector<const View*>& intensities) {
  std::vector<GridView> images;
  images.reserve(intensities.size());
  for (const View* image : intensities) images.push_back(image->grid);
  const std::string summary = without_gil([&] {
    return detail::summarise_chunk(view.grid, {origin.first, origin.second}, options, for_table,
                                   images);
  });
  return nb::bytes(summary.data(), summary.size());
}

std::vector<std::string_view> texts_in(const nb::list& summaries) {
  std::vector<std::string_view> texts;
  for (const nb::handle summary : summaries) {
    const auto bytes = nb::cast<nb::bytes>(summary);
    texts.emplace_back(bytes.c_str(), bytes.size());
  }
  return texts;
}

// Here and below, `like` is an array of the labels' type.
nb::tuple join_labels(const nb::list& summaries, const BlobOptions& options, nb::handle like) {
  const std::vector<std::string_view> texts = texts_in(summaries);
  const ValueType type = HeldArray(like).view.type;
  detail::JoinedLabels joined =
      without_gil([&] { return detail::join_labels(texts, options, type); });
  nb::list numbers;
  for (auto& labels : joined.labels) numbers.append(array_of(std::move(labels)));
  return nb::make_tuple(numbers, joined.count);
}

nb::dict join_tables(const nb::list& summaries, const BlobOptions& options,
                     const std::vector<std::string>& names) {
  const std::vector<std::string_view> texts = texts_in(summaries);
  return table_to_dict(without_gil([&] { return detail::join_tables(texts, options, names); }));
}

nb::object paint(const View& view, const BlobOptions& options,
                 const nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig>& numbers,
                 nb::handle like) {
  const GridView& grid = view.grid;
  return with_type(HeldArray(like).view.type, [&]<class T>(T) {
    Buffer<T> labels(grid.rows() * grid.cols());
    without_gil([&] {
      detail::paint_chunk(grid, options, {numbers.data(), numbers.size()},
                          ArrayView::of(labels.data(), grid.rows(), grid.cols()));
    });
    return image_of<T>(std::move(labels), grid);
  });
}

}  // namespace

void bind_chunks(nb::module_& module) {
  module.def("summarise_chunk", summarise)
      .def("paint_chunk", paint)
      .def("join_labels", join_labels)
      .def("join_tables", join_tables);
}

}  // namespace bitgrid::python
