#include "blobs/measure/intensities.hpp"

#include <fmt/format.h>

#include <set>

#include "bitgrid/error.hpp"
#include "blobs/measure/features.hpp"

namespace bitgrid {
namespace {

constexpr std::string_view unnamed = "intensity";

// Rows of doubles as a grid that streams, and has them for its values.
class RealRows : public RowSource, public detail::StoredValues {
 public:
  explicit RealRows(ValueSource& source) : source_(source), row_(source.cols()) {}

  [[nodiscard]] std::int64_t rows() const override { return source_.rows(); }
  [[nodiscard]] std::int64_t cols() const override { return source_.cols(); }
  void read_row(std::int64_t row, std::span<Word> selected, std::span<Word> /*valid*/) override {
    source_.read_row(row, row_);
    std::ranges::fill(selected, 0);
  }

  ArrayView array(detail::Colour /*colour*/) override {
    return ArrayView::of(row_.data(), 1, cols());
  }

 private:
  ValueSource& source_;
  std::vector<double> row_;
};

}  // namespace

std::vector<Intensity> intensities_of(const Measurements& wanted, const GridView& grid) {
  std::vector<Intensity> images;
  if (wanted.intensity) {
    images.push_back({std::string(unnamed), *wanted.intensity});
  } else if (wanted.intensity_rows != nullptr) {
    const auto rows = std::make_shared<RealRows>(*wanted.intensity_rows);
    images.push_back({std::string(unnamed), *rows});
    images.back().image.internal.values = rows;
    if (rows->rows() == grid.rows() && rows->cols() == grid.cols())
      images.back().image.internal.volume = grid.internal.volume;
  }
  images.insert(images.end(), wanted.intensities.begin(), wanted.intensities.end());
  return images;
}

void check_names(std::span<const Intensity> images) {
  std::set<std::string_view> names;
  for (const Intensity& image : images) {
    if (image.name.empty()) throw InvalidArgument("the name of an intensity image is empty");
    if (names.insert(image.name).second) continue;
    throw InvalidArgument(fmt::format(
        "two intensity images would both give {}_mean; give each a name of its own", image.name));
  }
}

IntensityColumns::IntensityColumns(BlobTable& table, const std::string& name) {
  features::for_each<features::Flat>([&]<class F>(F) {
    if constexpr (F::needs == Needs::brightness) {
      BlobTable::Reals& column =
          name == unnamed
              ? (table.*F::column).emplace(table.size())
              : table.intensities.emplace_back(name + (F::name + unnamed.size()), table.size())
                    .second;
      columns_.push_back(column.data());
    }
  });
}

void IntensityColumns::set(std::size_t index, const Brightness& blob) const {
  const Shape shape{.cells = blob.cells, .brightness = &blob};
  auto column = columns_.begin();
  features::for_each<features::Flat>([&]<class F>(F) {
    if constexpr (F::needs == Needs::brightness) (*column++)[index] = F::of(shape);
  });
}

}  // namespace bitgrid
