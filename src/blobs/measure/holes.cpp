#include "blobs/measure/holes.hpp"

#include "blobs/label/passes.hpp"
#include "blobs/label/spaces.hpp"

namespace bitgrid {
namespace {

void allow_for_parts(BlobTable::Integers& holes, const Labelling& labelling, const Work& work) {
  Foreground parts = labelling.foreground();
  parts.by = By::value;
  for (std::int64_t& count : holes) --count;
  Labelling(parts, {.totals = true}, work).for_each([&](const Totals& part) {
    if (const std::int64_t label = labelling.final_of_value(part.value); label > 0)
      ++holes[label - 1];
  });
}

// An enclosed space that holds nodata is no hole. It belongs to the blob above its first cell.
void discount_nodata(BlobTable::Integers& holes, const Labelling& labelling, const Work& work) {
  const Spaces spaces = enclosed_spaces(labelling.foreground(), Holding::nodata, work.part(0, 0.3));
  if (spaces.labelling->count() == 0) return;
  std::vector<Cell> above = first_cells(*spaces.labelling, work.part(0.3, 0.6));
  for (Cell& cell : above) --cell.row;
  for (const std::int64_t label : labels_at(labelling, above, work.part(0.6, 1))) {
    if (label != 0) --holes[label - 1];
  }
}

}  // namespace

void correct_holes(BlobTable::Integers& holes, const Labelling& labelling, const Work& work) {
  const Foreground& foreground = labelling.foreground();
  const double split = foreground.by == By::label ? 0.3 : 0;
  if (foreground.by == By::label) allow_for_parts(holes, labelling, work.part(0, split));
  if (BandReader(foreground.view).has_nodata())
    discount_nodata(holes, labelling, work.part(split, 1));
}

}  // namespace bitgrid
