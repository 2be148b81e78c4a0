// From the labels of runs to those of cells.
#pragma once

#include "simd/runs.hpp"

namespace bitgrid::simd {

/// paint_row reads this many labels before and after those of the row's runs.
inline constexpr std::size_t paint_margin = 8;

/// Writes the label of each of the strips' runs, from those of their pieces. Like paint_row(), it
/// needs a margin after both, and before `out`.
void relabel(const StripLog& log, const std::uint32_t* of_piece, Scratch<std::uint32_t>& space,
             std::uint32_t* out);

/// Writes labels[i] on the row's i-th run and 0 between runs. If `zeroed`, it may skip the zeros.
/// `starts` is null unless the runs are of values. Returns the number of runs.
std::size_t paint_row(const std::uint64_t* cells, const std::uint64_t* starts, std::size_t cols,
                      const std::uint32_t* labels, bool zeroed, std::uint32_t* out);

/// The same for the runs of a strip of two rows, whose cells follow each other.
std::size_t paint_pair(const std::uint64_t* cells, std::size_t cols, const std::uint32_t* labels,
                       bool zeroed, std::uint32_t* top, std::uint32_t* bottom);

}  // namespace bitgrid::simd
