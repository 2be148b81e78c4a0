#include "bitgrid/generate.hpp"

#include "bitgrid/detail/exports.hpp"
#include "commands/commands.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

class GenerateJob {
 public:
  void add_options(Command& command) {
    command.choice(
        "PATTERN",
        Choices<Pattern>{
            {"maze", Pattern::maze}, {"noise", Pattern::noise}, {"blobs", Pattern::blobs}},
        pattern_, "");
    command.option("OUT", "", output_, "As " + extensions_in_words(io::Written::mask));
    command.topic("The grid");
    command.option("--size", "R,C", size_, "Rows and columns (required)");
    command.option("--seed", "N", seed_, "The same seed gives the same grid (default 0)");
    command.option("--density", "P", density_,
                   "The share of selected cells (default 0.5; not for a maze)");
  }

  Status run() {
    if (size_.row < 1 || size_.col < 1)
      throw InvalidArgument("give --size R,C: rows and columns, each from 1 up");
    Outputs outputs;
    outputs.add(output_, io::extensions_to_write(io::Written::mask));
    for (const Note& note : outputs.take_notes()) complain(to_text(output_, note));
    ProgressBar bar(false);
    Grid grid = generate(pattern_, size_.row, size_.col,
                         {static_cast<std::uint64_t>(seed_), density_, bar.stage("Making")});
    // In text, a maze's corridors are the zeros.
    if (pattern_ == Pattern::maze && io::is_written_as_text(output_)) grid.invert();
    write(output_, grid, bar.stage("Writing"));
    return Status::answered;
  }

 private:
  Pattern pattern_ = Pattern::maze;
  std::string output_;
  Cell size_;
  std::int64_t seed_ = 0;
  double density_ = GenerateOptions{}.density;
};

}  // namespace

void add_generate(Parser& parser) {
  parser.add<GenerateJob>("generate", "Writes a random maze, noise or blobs",
                          "  bitgrid generate maze maze.txt --size 21,41 --seed 1\n"
                          "  bitgrid generate noise noise.png --size 4096,4096 --density 0.3");
}

}  // namespace bitgrid::cli
