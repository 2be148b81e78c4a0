#pragma once

#include "support/job.hpp"

namespace bitgrid::cli {

/// Adds the counts to what every job says of its input; on the same line, if `briefly`.
void report_blobs(Answer& answer, const Blobs& blobs, const BlobOptions& options, bool briefly);

/// Adds the area of the blob at one cell.
void report_area_at(Answer& answer, const Blobs& blobs, std::span<const std::int64_t> cell);

}  // namespace bitgrid::cli
