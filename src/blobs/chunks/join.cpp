// Joins the blobs of all chunks. A *member* is a blob as one chunk sees it.
#include <map>

#include "bitgrid/detail/chunks.hpp"
#include "blobs/chunks/summary.hpp"
#include "blobs/label/filters.hpp"
#include "blobs/label/label_range.hpp"
#include "blobs/measure/intensities.hpp"
#include "blobs/measure/table.hpp"

namespace bitgrid {
namespace {

class Join {
 public:
  Join(std::span<const std::string_view> summaries, const BlobOptions& options)
      : options_(options), chunks_(summaries.size()) {
    std::ranges::transform(summaries, chunks_.begin(), ChunkSummary::from_bytes);
    for (const ChunkSummary& chunk : chunks_) {
      base_.push_back(std::ssize(first_));
      first_.insert(first_.end(), chunk.first_cells.begin(), chunk.first_cells.end());
      for (std::size_t i = 0; options.by != By::selection && i < chunk.totals.size(); ++i)
        values_.push_back(chunk.totals[i].value);
      size_ = {1, chunk.origin.row + chunk.rows, chunk.origin.col + chunk.cols};
      unsigned_ = chunk.unsigned_values;
    }
    check_options(options, size_, nullptr);
    sets_.reset(first_.size());
    options.by == By::label ? join_equal_values() : join_all_seams();
    number_blobs();
    sum_totals();
    if (detail::has_filters(options)) filter();
  }

  [[nodiscard]] detail::JoinedLabels labels(ValueType type) const {
    const bool by_label = options_.by == By::label;
    LabelRange range(options_.by, count_);
    for (const Totals& blob : totals_) range.add(blob, unsigned_);
    range.check_room(type);
    detail::JoinedLabels joined{count_};
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      Buffer<std::int64_t>& labels = joined.labels.emplace_back(chunks_[i].first_cells.size() + 1);
      for_each_kept(i, [&](std::size_t own, std::int64_t blob) {
        labels[own + 1] = by_label ? totals_[blob].value : blob + 1;
      });
    }
    return joined;
  }

  [[nodiscard]] BlobTable table(std::span<const std::string> names) const {
    BlobTable table = empty_table(totals_.size(), false);
    BasicsWriter writer(table, 0, Border(size_, {}));
    for (const Totals& blob : totals_) writer.add(blob);
    add_values(table, options_.by, unsigned_,
               [&](const auto& visit) { std::ranges::for_each(totals_, visit); });
    for (std::size_t image = 0; image < names.size(); ++image) {
      std::vector<Brightness> blobs(totals_.size());
      for (std::size_t i = 0; i < chunks_.size(); ++i) {
        for_each_kept(i, [&](std::size_t own, std::int64_t blob) {
          blobs[blob].add(chunks_[i].brightness.at(image * chunks_[i].totals.size() + own));
        });
      }
      const IntensityColumns columns(table, names[image]);
      for (std::size_t blob = 0; blob < blobs.size(); ++blob) columns.set(blob, blobs[blob]);
    }
    return table;
  }

 private:
  // The runs on both sides of a line between chunks.
  struct Seam {
    std::vector<LabelledRun> before, after;
  };

  // Calls visit(its place in the chunk, its blob) for each of a chunk's members.
  template <class Visit>
  void for_each_kept(std::size_t chunk, Visit&& visit) const {
    for (std::size_t own = 0; own < chunks_[chunk].first_cells.size(); ++own) {
      if (const std::int64_t blob = blob_of_[base_[chunk] + own]; blob >= 0) visit(own, blob);
    }
  }

  void append(std::vector<LabelledRun>& line, std::size_t chunk, ChunkSummary::Side side) const {
    for (const LabelledRun& run : chunks_[chunk].sides[side])
      line.push_back({run.start, run.stop, base_[chunk] + run.label - 1});
  }

  void join(const Seam& seam) {
    join_seam(seam.before, seam.after, options_.connectivity, sets_,
              [&](std::int64_t member) { return values_.empty() ? 0 : values_[member]; });
  }

  void join_all_seams() {
    std::map<std::int64_t, Seam> across;
    std::size_t previous = chunks_.size();
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      const ChunkSummary& chunk = chunks_[i];
      if (chunk.rows == 0 || chunk.cols == 0) continue;
      if (chunk.origin.col > 0) {
        Seam down;
        append(down.before, previous, ChunkSummary::right);
        append(down.after, i, ChunkSummary::left);
        join(down);
      }
      // Seams between rows span the grid, which also joins the corners where four chunks meet.
      append(across[chunk.origin.row].after, i, ChunkSummary::top);
      append(across[chunk.origin.row + chunk.rows].before, i, ChunkSummary::bottom);
      previous = i;
    }
    for (const auto& [row, seam] : across) join(seam);
  }

  void join_equal_values() {
    ValueIndex index;
    std::vector<std::int64_t> first_member;
    for (std::int64_t member = 0; member < std::ssize(values_); ++member) {
      const std::int64_t number = index.add(values_[member]);
      if (number == std::ssize(first_member)) first_member.push_back(member);
      sets_.join(first_member[number], member);
    }
  }

  void number_blobs() {
    std::vector<std::int64_t> roots;
    for (std::int64_t i = 0; i < std::ssize(first_); ++i) {
      const std::int64_t root = sets_.root(i);
      first_[root] = std::min(first_[root], first_[i]);
      if (root == i) roots.push_back(i);
    }
    std::ranges::stable_sort(roots, [&](std::int64_t a, std::int64_t b) {
      if (options_.by != By::label) return first_[a] < first_[b];
      return as_number(values_[a], unsigned_) < as_number(values_[b], unsigned_);
    });
    blob_of_.resize(first_.size());
    for (const std::int64_t root : roots) blob_of_[root] = count_++;
    for (std::int64_t i = 0; i < std::ssize(first_); ++i) blob_of_[i] = blob_of_[sets_.root(i)];
  }

  void sum_totals() {
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      if (chunks_[i].totals.empty()) continue;
      totals_.resize(count_);
      for_each_kept(i, [&](std::size_t own, std::int64_t blob) {
        totals_[blob].add(chunks_[i].totals[own]);
        totals_[blob].value = chunks_[i].totals[own].value;
      });
    }
  }

  void filter() {
    const auto passes = [&](const Totals& blob) {
      return passes_filters(blob, options_, size_, nullptr);
    };
    std::vector<std::int64_t> areas;
    for (const Totals& blob : totals_) {
      if (passes(blob)) areas.push_back(blob.area);
    }
    AmongLargest is_large(std::move(areas), options_.largest.value_or(count_));
    std::vector<std::int64_t> renumbered(totals_.size(), -1);
    count_ = 0;
    for (std::size_t blob = 0; blob < totals_.size(); ++blob) {
      if (!passes(totals_[blob]) || !is_large(totals_[blob])) continue;
      totals_[count_] = totals_[blob];
      renumbered[blob] = count_++;
    }
    totals_.resize(count_);
    for (std::int64_t& blob : blob_of_) blob = renumbered[blob];
  }

  const BlobOptions& options_;
  std::vector<ChunkSummary> chunks_;
  Extent size_;
  bool unsigned_ = false;
  std::vector<std::int64_t> base_;  // For each chunk, its first member.
  DisjointSets sets_;
  // For each member. A blob counts from 0, and is -1 if it was dropped.
  std::vector<Cell> first_;
  std::vector<std::int64_t> values_, blob_of_;
  std::int64_t count_ = 0;
  std::vector<Totals> totals_;  // For each blob, if the summaries have any.
};

}  // namespace

detail::JoinedLabels detail::join_labels(std::span<const std::string_view> summaries,
                                         const BlobOptions& options, ValueType type) {
  return Join(summaries, options).labels(type);
}

BlobTable detail::join_tables(std::span<const std::string_view> summaries,
                              const BlobOptions& options,
                              std::span<const std::string> intensity_names) {
  return Join(summaries, options).table(intensity_names);
}

}  // namespace bitgrid
