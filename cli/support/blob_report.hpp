#pragma once

#include "support/job.hpp"

namespace bitgrid::cli {

/// Adds the counts to what every job says of its input; on the same line, if `briefly`.
void report_blobs(Answer& answer, const Blobs& blobs, const BlobOptions& options, bool briefly);

/// Adds a line of features to the summary for each blob, if there are only a few.
void report_features(Answer& answer, const Blobs& blobs, const std::vector<Feature>& features);

/// Adds the area of the blob at one cell.
void report_area_at(Answer& answer, const Blobs& blobs, std::span<const std::int64_t> cell);

}  // namespace bitgrid::cli
