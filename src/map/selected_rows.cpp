#include "map/selected_rows.hpp"

#include "formats/source.hpp"
#include "grid/bits.hpp"
#include "simd/pack.hpp"

namespace bitgrid::io {

SelectedRows::SelectedRows(RasterSelection selection, const ReadOptions& options, std::string file,
                           Map& details)
    : selection_(std::move(selection)),
      stored_(selection_.values.raster(), selection_.values.channel()),
      invert_(options.invert != selection_.outside),
      of_values_(options.by != By::selection),
      file_(std::move(file)),
      details_(details),
      valid_(words_for(selection_.values.layout().cols)) {
  // To a way through, a few flat colours are only walls and markers.
  const bool for_a_way = is_for_a_way(options);
  const Layout& layout = selection_.values.layout();
  if (of_values_ ? layout.content == Content::picture && !layout.packed
                 : selection_.blind_to_labels && !for_a_way)
    signs_.emplace();
  if (details.internal.by_default && !layout.packed && !layout.booleans &&
      (!layout.is_lossy || options.colour_markers))
    variety_.emplace();
}

void SelectedRows::read_row(std::int64_t row, std::span<Word> selected, std::span<Word> valid) {
  selection_.values.read(row);
  selection_.values.pack(selection_.intervals, selected.data());
  if (invert_) invert_row(selected.data(), cols());
  if (has_nodata()) {
    if (valid.empty()) valid = valid_;
    selection_.values.pack_valid(valid.data());
    for (std::size_t w = 0; w < valid.size(); ++w) selected[w] &= valid[w];
  }
  if (signs_ && signs_->wants(row))
    signs_->see(row, sample(), has_nodata() ? valid : std::span<Word>());
  if (variety_ && row % Variety::spacing_of(rows()) == 0) variety_->see(sample(), selected.data());
  so_far_ = (row == 0 ? 0 : so_far_) + simd::popcount(selected.data(), selected.size());
  if (row != rows() - 1) return;
  count_ = so_far_;
  if (signs_ && !of_values_ && signs_->look_like_labels()) hint_at_labels();
  if (signs_ && of_values_ && signs_->look_like_a_photograph()) {
    add_note(details_,
             "its values change from cell to cell, as in a photograph, but are taken as labels or "
             "classes",
             Note::Kind::hint);
  }
  signs_.reset();
  if (!variety_) return;
  // A drawing's lines have a rim of other shades.
  details_.internal.has_many_values =
      !(details_.internal.is_picture ? variety_->is_mostly_uniform() : variety_->is_uniform());
  variety_.reset();
}

// Without the cost of codes where the selection has shades, which differ about as often.
ArrayView SelectedRows::sample() {
  if (of_values_ || selection_.values.quantity() != Quantity::shade)
    return array(detail::Colour::code);
  return {selection_.values.numbers(), selection_.values.layout().type, 1, cols()};
}

void SelectedRows::hint_at_labels() {
  const Message hint{
      "it looks like labels or classes, which a selection merges or loses; measure its blobs with ",
      Option{"by", "label"}, " (all cells of a value) or ", Option{"by", "value"},
      " (each patch of a value)"};
  add_note(details_, hint, Note::Kind::hint);
  details_.internal.like_labels = hint;
}

std::int64_t SelectedRows::count() {
  std::vector<Word> selected(valid_.size());
  for (std::int64_t r = 0; count_ < 0; ++r) read_row(r, selected, {});
  return count_;
}

}  // namespace bitgrid::io
