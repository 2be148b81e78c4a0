#include "select/histogram.hpp"

#include <cmath>

#include "grid/arrays.hpp"
#include "grid/bits.hpp"
#include "simd/pack.hpp"

namespace bitgrid::io {
namespace {

constexpr std::size_t bins = 256;

// Calls visit(row, cells that are not nodata) after reading each row.
template <class Visit>
void for_each_row(CellValues& values, const Work& work, Visit&& visit) {
  const Layout& layout = values.layout();
  std::vector<Word> cells(words_for(layout.cols));
  Pulse pulse(work, static_cast<double>(layout.rows * std::ssize(cells)));
  for (std::int64_t r = 0; r < layout.rows; ++r, pulse.step(std::ssize(cells))) {
    values.read(r);
    values.has_nodata() ? values.pack_valid(cells.data()) : set_run(cells.data(), 0, layout.cols);
    visit(r, cells);
  }
}

template <class T, class Visit>
void for_each_number(const CellValues& values, const std::vector<Word>& cells, Visit&& visit) {
  for_each_run(cells.data(), values.layout().cols, [&](std::int64_t start, std::int64_t stop) {
    const std::uint8_t* numbers = values.numbers();
    for (std::int64_t c = start; c < stop; ++c) visit(load<T>(numbers + c * sizeof(T)));
  });
}

// Counts two numbers by whole words, and takes their cells out of `cells`.
class PairCounter {
 public:
  PairCounter(CellValues& values, Grid* first_cells) : values_(values), first_cells_(first_cells) {}

  // False once a third number has been seen.
  bool count(std::int64_t row, std::vector<Word>& cells) {
    const std::int64_t cols = values_.layout().cols;
    equal_.resize(cells.size());
    for (std::size_t i = 0; i < 2; ++i) {
      const std::int64_t col = next_bit(cells.data(), 0, cols, true);
      if (col == cols) return true;
      if (i == pair.size()) pair.emplace_back(values_.at(col), 0);
      const Interval only{pair[i].first, pair[i].first};
      values_.pack({&only, 1}, equal_.data());
      for (std::size_t w = 0; w < cells.size(); ++w) cells[w] ^= equal_[w] &= cells[w];
      pair[i].second += simd::popcount(equal_.data(), equal_.size());
      if (i == 0 && first_cells_ != nullptr)
        std::ranges::copy(equal_, first_cells_->row(row).begin());
    }
    return next_bit(cells.data(), 0, cols, true) == cols;
  }

  std::vector<std::pair<Number, std::int64_t>> pair;

 private:
  CellValues& values_;
  Grid* first_cells_;
  std::vector<Word> equal_;
};

template <class T>
struct Counter {
  static constexpr bool narrow = sizeof(T) <= 2;

  void add(T number, std::int64_t count) {
    if constexpr (narrow) {
      table[static_cast<std::make_unsigned_t<T>>(number)] += count;
    } else {
      if (some.size() <= bins) some[number] += count;
      if (!std::isfinite(static_cast<double>(number))) return;
      min = std::min(min, number);
      max = std::max(max, number);
    }
  }

  std::vector<std::int64_t> table =
      std::vector<std::int64_t>(narrow ? 1 << (8 * sizeof(T) & 31) : 0);
  std::map<T, std::int64_t> some;
  T min = std::numeric_limits<T>::max();
  T max = std::numeric_limits<T>::lowest();
};

template <class T>
Counts binned(CellValues& values, Number min, Number max, const Work& work) {
  std::array<std::int64_t, bins> counts{};
  const Number width = (max - min) / bins;
  for_each_row(values, work, [&](std::int64_t, const std::vector<Word>& cells) {
    for_each_number<T>(values, cells, [&](T number) {
      ++counts[static_cast<std::size_t>(
          std::clamp(static_cast<double>((number - min) / width), 0.0, bins - 1.0))];
    });
  });
  Counts centres;
  for (std::size_t i = 0; i < bins; ++i) centres[min + width * (i + Number{0.5})] += counts[i];
  return centres;
}

}  // namespace

Histogram histogram_of(CellValues& values, Grid* first_cells, const Work& work) {
  return with_type(values.layout().type, [&]<class T>(T) {
    PairCounter pairs(values, first_cells);
    Counter<T> counter;
    bool two = true;
    for_each_row(values, work, [&](std::int64_t row, std::vector<Word>& cells) {
      two = two && pairs.count(row, cells);
      if (!two) for_each_number<T>(values, cells, [&](T number) { counter.add(number, 1); });
    });
    for (const auto& [number, count] : pairs.pair) counter.add(static_cast<T>(number), count);
    Histogram histogram{Counts(counter.some.begin(), counter.some.end()),
                        counter.some.size() <= bins};
    for (std::size_t i = 0; i < counter.table.size(); ++i) {
      if (counter.table[i] != 0) histogram.counts[static_cast<T>(i)] = counter.table[i];
    }
    if (histogram.counts.empty()) return histogram;
    histogram.min = histogram.exact ? histogram.counts.begin()->first : counter.min;
    histogram.max = histogram.exact ? histogram.counts.rbegin()->first : counter.max;
    if (!histogram.exact)
      histogram.counts = binned<T>(values, histogram.min, histogram.max, work.part(1, 1));
    if (two) histogram.first = pairs.pair.front().first;
    return histogram;
  });
}

Number otsu_threshold(const Counts& counts) {
  Number cells = 0;
  Number sum = 0;
  for (const auto& [number, count] : counts) {
    if (!std::isfinite(number)) continue;
    cells += count;
    sum += number * count;
  }
  Number best = counts.begin()->first;
  Number best_spread = -1;
  Number lower_cells = 0;
  Number lower_sum = 0;
  for (const auto& [number, count] : counts) {
    if (!std::isfinite(number)) continue;
    lower_cells += count;
    lower_sum += number * count;
    if (lower_cells == cells) break;
    const Number apart = lower_sum / lower_cells - (sum - lower_sum) / (cells - lower_cells);
    if (const Number spread = lower_cells * (cells - lower_cells) * apart * apart;
        spread > best_spread) {
      best_spread = spread;
      best = number;
    }
  }
  return best;
}

std::string to_text(Number number, ValueType type) {
  if (type == ValueType::float32) return fmt::format("{}", static_cast<float>(number));
  return type == ValueType::float64 ? fmt::format("{}", static_cast<double>(number))
                                    : fmt::format("{:.0f}", std::floor(number));
}

}  // namespace bitgrid::io
