#include "bitgrid/detail/chunks.hpp"

#include "binding.hpp"
#include "bitgrid/detail/value_types.hpp"

namespace bitgrid::python {
namespace {

using namespace nb::literals;
using detail::ChunkJob;
using FirstLabels = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig>;

Voxel origin_from(const Numbers& numbers) {
  return {numbers.size() == 3 ? numbers[0] : 0, numbers.end()[-2], numbers.back()};
}

nb::tuple fields_of(const detail::ChunkResult& result) {
  return nb::make_tuple(bytes_of(result.region), bytes_of(result.plan), bytes_of(result.finished),
                        result.count);
}

std::vector<std::string_view> texts_in(const std::vector<nb::bytes>& all) {
  std::vector<std::string_view> texts;
  texts.reserve(all.size());
  for (const nb::bytes& bytes : all) texts.emplace_back(bytes.c_str(), bytes.size());
  return texts;
}

nb::tuple summarise(const ChunkJob& job, const View& view, const Numbers& origin,
                    const std::vector<const View*>& intensities) {
  std::vector<GridView> images;
  images.reserve(intensities.size());
  for (const View* image : intensities) images.push_back(image->grid);
  return fields_of(
      without_gil([&] { return summarise_chunk(job, view.grid, origin_from(origin), images); }));
}

nb::tuple join(const ChunkJob& job, const std::vector<nb::bytes>& regions, bool is_last) {
  const std::vector<std::string_view> texts = texts_in(regions);
  return fields_of(without_gil([&] { return join_regions(job, texts, is_last); }));
}

nb::list labels_below(const nb::bytes& plan, const FirstLabels& labels) {
  nb::list all;
  for (auto& own : detail::hand_down({plan.c_str(), plan.size()}, {labels.data(), labels.size()}))
    all.append(array_of(std::move(own)));
  return all;
}

nb::object paint(const ChunkJob& job, const View& view, const Numbers& origin,
                 const FirstLabels& labels) {
  const GridView& grid = view.grid;
  return with_type(job.label_type.value_or(ValueType::int64), [&]<class T>(T) {
    Buffer<T> cells(grid.rows() * grid.cols());
    without_gil([&] {
      paint_chunk(job, grid, origin_from(origin), {labels.data(), labels.size()},
                  ArrayView::of(cells.data(), grid.rows(), grid.cols()));
    });
    return image_of<T>(std::move(cells), grid);
  });
}

nb::dict table(const ChunkJob& job, const std::vector<nb::bytes>& finished,
               const std::vector<std::string>& names, const std::optional<FirstLabels>& labels) {
  const std::vector<std::string_view> texts = texts_in(finished);
  std::optional<std::span<const std::int64_t>> firsts;
  if (labels) firsts.emplace(labels->data(), labels->size());
  return table_to_dict(without_gil([&] { return table_of_finished(job, texts, names, firsts); }));
}

}  // namespace

void bind_chunks(nb::module_& module) {
  // `like` is an array of the labels' type; a job with none is for a table.
  nb::class_<ChunkJob>(module, "ChunkJob")
      .def(
          "__init__",
          [](ChunkJob* self, const Numbers& shape, const BlobOptions& options, nb::handle like) {
            const auto type =
                like.is_none() ? std::nullopt : std::optional(HeldArray(like).view.type);
            new (self) ChunkJob{extent_from(shape), options, type};
          },
          "shape"_a, "options"_a, "like"_a.none())
      .def("summarise", summarise)
      .def("join", join)
      .def("paint", paint)
      .def("table", table, "finished"_a, "names"_a, "labels"_a.none());
  module.def("hand_down", labels_below);
}

}  // namespace bitgrid::python
