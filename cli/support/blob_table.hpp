#pragma once

#include "bitgrid/io.hpp"
#include "export/csv.hpp"

namespace bitgrid::cli {

/// The blobs of one or more files as one CSV table.
class BlobCsv {
 public:
  /// The world columns are those that `transform` gives; a file that lacks one leaves it blank.
  BlobCsv(const std::string& path, bool with_file, const std::optional<Transform>& transform,
          const std::vector<Feature>& features, bool with_intensity);

  void add(const std::string& file, BlobTable& table);
  void commit() { csv_.commit(); }

 private:
  io::CsvWriter csv_;
  bool with_file_;
  std::vector<std::string> names_;
};

/// One that gives every world column that any of the files has.
std::optional<Transform> fullest_transform(const std::vector<std::string>& files,
                                           const ReadOptions& options);

}  // namespace bitgrid::cli
