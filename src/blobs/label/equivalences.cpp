#include "blobs/label/equivalences.hpp"

#include <algorithm>
#include <span>

namespace bitgrid {

void Equivalences::extend_to(ProvisionalLabel end) {
  for (; end_ < end; ++end_) entries_.push_back({end_, end_});
}

std::size_t Equivalences::search(ProvisionalLabel label, std::size_t entries) const {
  const std::span<const Entry> among(entries_.data(), entries);
  return std::ranges::upper_bound(among, label, {}, &Entry::first) - among.begin() - 1;
}

// A parent comes before its children, so its own entry already names the root.
void Equivalences::compact() {
  std::size_t kept = 0;
  for (Entry entry : entries_) {
    const ProvisionalLabel last_root = kept == 0 ? -1 : entries_[kept - 1].parent;
    if (entry.parent != entry.first && entry.parent != last_root)
      entry.parent = entries_[search(entry.parent, kept)].parent;
    if (entry.parent != last_root) entries_[kept++] = entry;
  }
  entries_.resize(kept);
  first_single_ = end_;
}

void Equivalences::set_final(ProvisionalLabel root, std::int64_t label) {
  finals_.resize(entries_.size());
  finals_[index_of(root)] = label;
}

void Equivalences::spread_finals() {
  finals_.resize(entries_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) finals_[i] = final_of(entries_[i].parent);
}

}  // namespace bitgrid
