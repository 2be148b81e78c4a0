// The second pass of `measure`, which all features, intensities and parents share.
#include "blobs/measure/feature_pass.hpp"

#include <deque>

#include "bitgrid/error.hpp"
#include "blobs/label/passes.hpp"
#include "blobs/measure/features.hpp"
#include "blobs/measure/holes.hpp"
#include "blobs/measure/intensity_pass.hpp"
#include "blobs/measure/parents.hpp"
#include "blobs/measure/shape_pass.hpp"

namespace bitgrid {
namespace {

void add_columns(BlobTable& table, std::span<const Feature> wanted, const Transform* world) {
  features::for_each(table.of_volume, [&]<class F>(F) {
    if (std::ranges::count(wanted, F::feature) != 0 && (!features::InWorld<F> || world != nullptr))
      (table.*F::column).emplace(table.size());
  });
}

}  // namespace

void detail::check_measurements(const GridView& grid, const BlobOptions& options,
                                const Measurements& wanted) {
  const Neighbourhood neighbourhood =
      Neighbourhood::in(extent_of(grid), options.connectivity, options.wrap);
  for (const Feature feature : wanted.features) features::check(feature, options.connectivity);
  if (neighbourhood.wraps() && !wanted.features.empty()) {
    throw InvalidArgument({"features are not measured across edges that wrap; leave out ",
                           Option{"features"}, " or ", Option{"wrap"}});
  }
  std::vector<const void*> streams;
  const auto check = [&](const char* what, const GridView& image) {
    const auto& values = image.internal.values;
    check_same_extent(Message(what).about(values ? values->file() : ""), extent_of(image),
                      extent_of(grid));
    const RowSource* source = BandReader(image).source();
    if (source != nullptr && std::ranges::count(streams, source) != 0)
      throw InvalidArgument("a grid that streams cannot be read twice at once; open it again");
    streams.push_back(source);
  };
  check("the grid", grid);
  const std::vector<Intensity> images = intensities_of(wanted, grid);
  check_names(images);
  for (const Intensity& intensity : images) check("the intensity image", intensity.image);
  if (wanted.within) check("the image of parents", *wanted.within);
}

void add_features(BlobTable& table, const Labelling& labelling, const Measurements& wanted,
                  const Work& work) {
  const Foreground& foreground = labelling.foreground();
  add_columns(table, wanted.features, lengths_of(foreground.view));
  const bool correct = table.holes && needs_correct_holes(foreground);
  const double split = correct ? 0.5 : 1;
  const int workers = work.workers(std::ssize(labelling.bands()));
  BandVisitor shapes;
  if (!wanted.features.empty())
    shapes = (table.of_volume ? solid_shape_pass : flat_shape_pass)(table, foreground, workers);
  std::deque<IntensityPass> intensities;
  for (const Intensity& image : intensities_of(wanted, foreground.view))
    intensities.emplace_back(table, foreground, image, workers);
  std::vector<Band> images(workers);
  std::optional<ParentPass> parents;
  if (std::optional<GridView> within = wanted.within) {
    within->internal.band_height = band_height(foreground.view);
    parents.emplace(table, foreground, *within, workers);
  }
  revisit(labelling, workers, work.part(0, split), [&](const Task& task, LabelledBand& labelled) {
    if (shapes) shapes(task, labelled);
    for (IntensityPass& pass : intensities) pass.visit(task, labelled, images[task.worker]);
    if (parents) parents->visit(task, labelled);
  });
  if (correct) correct_holes(*table.holes, labelling, work.part(split, 1));
}

}  // namespace bitgrid
