#pragma once

#include "grid/variety.hpp"
#include "select/label_signs.hpp"
#include "select/raster_selection.hpp"
#include "select/stored_rows.hpp"

namespace bitgrid::io {

/// A raster's rows, as a selection has them. Its stored values are those of the last row read.
class SelectedRows : public RowSource, public detail::StoredValues {
 public:
  /// `details` gives the place, and gets a hint at the end of the first pass if that is due. It
  /// must outlive this object.
  SelectedRows(RasterSelection selection, const ReadOptions& options, std::string file,
               Map& details);

  [[nodiscard]] std::int64_t rows() const override { return selection_.values.layout().rows; }
  [[nodiscard]] std::int64_t cols() const override { return selection_.values.layout().cols; }
  [[nodiscard]] bool has_nodata() const override { return selection_.values.has_nodata(); }
  [[nodiscard]] const Transform* transform() const override {
    return details_.transform ? &*details_.transform : nullptr;
  }
  void read_row(std::int64_t row, std::span<Word> selected, std::span<Word> valid) override;

  ArrayView array(detail::Colour colour) override {
    return stored_.numbers(selection_.values.cells(), colour);
  }
  ArrayView form(detail::Colour colour) override { return stored_.numbers(nullptr, colour); }
  detail::Storage storage() override { return stored_.storage(); }
  [[nodiscard]] std::string file() const override { return file_; }

  /// The selected cells. It costs a pass, unless one has been made.
  std::int64_t count();

 private:
  ArrayView sample();
  void hint_at_labels();

  RasterSelection selection_;
  StoredRows stored_;
  bool invert_, of_values_;
  std::string file_;
  Map& details_;
  std::optional<LabelSigns> signs_;
  std::optional<Variety> variety_;
  std::vector<Word> valid_;
  std::int64_t so_far_ = 0;
  std::int64_t count_ = -1;
};

}  // namespace bitgrid::io
