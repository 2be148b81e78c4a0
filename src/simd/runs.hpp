// Labels one band of rows by its runs. A *piece* is a blob as far as that band can see.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/scratch.hpp"
#include "bitgrid/array.hpp"
#include "bitgrid/moves.hpp"

namespace bitgrid::simd {

/// Room for a row, in whole lines of the cache, with the zeros that vectors read beside it.
constexpr std::size_t padded(std::size_t words) { return words / 8 * 8 + 16; }

/// Two runs of equal value that touch.
struct Link {
  std::uint32_t above, below;
};

/// How the runs of a band's *strips* got their first labels, for relabel(). A strip is a row; or at
/// connectivity 8 a pair of rows laid over each other, whose cells are connected wherever their
/// columns are neighbours.
struct StripLog {
  /// For each strip: the number of its events; of its new labels, with those of its top row in the
  /// high half; and then the events.
  std::span<const std::uint64_t> strips;
  /// A bit for each label that was joined to an earlier one, if any was; and the pieces of those.
  std::span<const std::uint64_t> joined;
  std::span<const std::uint32_t> joined_pieces;
  std::uint32_t labels = 0, runs = 0;
  bool paired = false;
};

/// The runs of a band in reading order, and their pieces, numbered from 0 in reading order.
struct BandRuns {
  std::vector<std::uint32_t> row_begin;  ///< Row r holds runs [row_begin[r], row_begin[r + 1]).
  Scratch<std::uint32_t> edges;          ///< The start and the stop of each run in turn.
  Scratch<std::uint32_t> piece;
  std::uint32_t pieces = 0;

  /// Whether runs are told apart by their values, so that one may start where another stops.
  bool of_values = false;
  Scratch<std::int64_t> value;  ///< If so, that of each piece.
  /// Of values: a bit at each cell of a run, and at its first, row after row.
  Scratch<std::uint64_t> cells, starts;

  /// With Detail::links: the runs that share a side, in reading order, and those that share only a
  /// corner; and what `piece` and `pieces` would be at connectivity 4.
  std::span<const Link> links, corner_links;
  Scratch<std::uint32_t> part;
  std::uint32_t parts = 0;

  /// From label_band() with Detail::log.
  std::optional<StripLog> log;

  Scratch<std::uint64_t> edge_words;  ///< These are working space.
  Scratch<std::uint32_t> ranks;
  Scratch<std::uint32_t> lists, parents;
  Scratch<std::uint64_t> log_space, joined_space;
  std::array<Scratch<std::uint32_t>, 2> strip_labels;
  Scratch<Link> link_space, corner_space;

  [[nodiscard]] std::size_t rows() const { return row_begin.size() - 1; }
  [[nodiscard]] std::uint32_t size() const { return row_begin.back(); }
  [[nodiscard]] std::uint32_t start(std::size_t run) const { return edges[2 * run]; }
  [[nodiscard]] std::uint32_t stop(std::size_t run) const { return edges[2 * run + 1]; }
};

/// From the least to the most.
enum class Detail {
  seams,  ///< Only the first and the last layer need their edges.
  log,    ///< The same, but it will be painted: all runs need their pieces, or a StripLog.
  runs,
  links
};

/// Finds and joins the runs of `rows` packed rows. Rows × cells must fit 32 bits.
/// It keeps no links.
void label_band(const std::uint64_t* cells, std::size_t rows, std::size_t words_per_row,
                Connectivity connectivity, Detail detail, BandRuns& runs);

struct ValueRule {
  /// Without it, `piece` is left to the caller, as `value` always is.
  std::optional<Connectivity> connectivity{};
  Detail detail = Detail::runs;
  bool skips_zeros = false;
};

/// Finds the runs of equal value among `cells`, or in all cells if that is null, and joins those
/// that touch and are equal. The numbers of a row follow each other, and are compared by their
/// bits. If there is no data, all are equal.
void label_values(const ArrayView& values, const std::uint64_t* cells, const ValueRule& rule,
                  BandRuns& runs);

/// The same for whole planes of `plane_rows` rows, which are evenly spaced. It keeps no links.
void label_planes(const ArrayView& values, const std::uint64_t* cells, std::size_t plane_rows,
                  const ValueRule& rule, BandRuns& runs);

}  // namespace bitgrid::simd
