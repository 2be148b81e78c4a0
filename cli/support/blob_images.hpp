// The other images that blobs are measured on: intensities and parents.
#pragma once

#include "bitgrid/io.hpp"
#include "support/parser.hpp"
#include "support/reading.hpp"

namespace bitgrid::cli {

class BlobImages {
 public:
  void add_options(Command& command);

  /// Tells names from files, once the inputs are known.
  void settle(const Reading& reading, const std::vector<std::string>& inputs);

  [[nodiscard]] bool empty() const { return intensities_.empty() && within_.empty(); }

  [[nodiscard]] bool has_parents() const { return !within_.empty(); }

  /// Those that go with one input.
  [[nodiscard]] std::vector<std::string> files_for(const Reading& reading,
                                                   const std::string& input) const;

  /// Adds the input's images to `wanted`, and returns the notes on them.
  std::vector<Note> open(const Reading& reading, const std::string& input, const GridView& grid,
                         Measurements& wanted) const;

  /// Adds images of no cells that give every column that any input will have.
  void add_widest(const Reading& reading, const std::vector<std::string>& inputs,
                  const GridView& empty, Measurements& wanted) const;

 private:
  struct Named {
    std::string name;  // Empty if it has none.
    std::string pattern;
  };
  struct Channel {
    std::string name;
    std::optional<std::int64_t> number;
  };

  [[nodiscard]] ReadOptions intensity_options(const Reading& reading, const Named& image) const;
  [[nodiscard]] static std::string file_of(const Reading& reading, const Named& image,
                                           const std::string& input);
  [[nodiscard]] std::vector<Channel> channels_of(const Reading& reading, const Named& image,
                                                 const std::string& input) const;

  std::vector<Named> intensities_;
  std::string within_;
  std::optional<std::int64_t> page_, channel_;
  bool all_channels_ = false;
};

}  // namespace bitgrid::cli
