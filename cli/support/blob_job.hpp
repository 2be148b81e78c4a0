// The options of the blobs command, and what they do with one input.
#pragma once

#include "bitgrid/detail/csv.hpp"
#include "bitgrid/volume_blobs.hpp"
#include "support/blob_images.hpp"
#include "support/common_world.hpp"
#include "support/ends.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {

class BlobJob : protected Job {
 public:
  void add_options(Command& command);

 protected:
  struct Outcome {
    Answer answer{};
    BlobTable table{};
    std::string error{};
  };

  /// Checks the options against each other, before any input is opened.
  void settle();

  /// Answers one input, and writes all its outputs but a shared table. `job` has chosen its part.
  Outcome analyse(const Job& job, const std::string& path, ProgressBar& bar) const;

  [[nodiscard]] bool has_columns() const { return !table.empty() || !outlines_.empty(); }
  /// Whether the rows of several inputs, or of several parts, go into one table.
  [[nodiscard]] bool shares_table() const;
  [[nodiscard]] std::vector<io::Column> columns_of(const BlobTable& measured,
                                                   const Part& part) const;
  [[nodiscard]] Measurements features_at(Connectivity connectivity) const;

  std::vector<std::string> paths_;
  bool several_ = false;
  CommonWorld world_;
  BlobOptions filters_;
  VolumeBlobOptions limits_;
  std::optional<Connectivity> connectivity_;
  std::vector<std::int64_t> at_;
  std::vector<GivenEnd> touching_;
  BlobImages images_;
  std::vector<std::string> features_;
  std::string labels_, mask_, outlines_;

 private:
  void add_features(const std::string& list);
  [[nodiscard]] BlobOptions filters_for(const GridView& grid) const;
  void check_for(const GridView& grid, const BlobOptions& filters) const;
  void write_outputs(const Job& job, const MapFile& file, const Blobs& blobs,
                     const Measurements& wanted, const Outcome& outcome) const;
};

}  // namespace bitgrid::cli
