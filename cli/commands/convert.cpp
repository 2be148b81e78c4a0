#include "bitgrid/detail/formats.hpp"
#include "commands/commands.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

class ConvertJob : public Job {
 public:
  void add_options(Command& command) {
    command.option("IN", "", input_, "The grid, or - for standard input");
    command.option(
        "OUT", "", output_,
        "As " + extensions_in_words(io::Written::mask) + "; selected is white, true or 1");
    command.flag("--json", json, "Print one JSON object");
    Reading::add_options(command);
  }

  Status run() {
    input_ = take_input({input_});
    return run_parts(*this, input_);
  }

  void check() {
    output_ = own_path_for(output_, input_);
    outputs->add_input(input_);
    outputs->add(output_, io::extensions_to_write(io::Written::mask));
  }

  Status answer() {
    ProgressBar bar(quiet);
    const MapFile file = open(input_, TextDefault::ask, bar.stage("Reading"));
    write(output_, file, bar.stage("Writing"));
    bar.clear();
    report(describe(input_, file));
    return Status::answered;
  }

 private:
  std::string input_, output_;
};

}  // namespace

void add_convert(Parser& parser) {
  parser.add<ConvertJob>("convert", "Writes a file's selected cells in another format",
                         "  bitgrid convert maze.txt maze.png --select open\n"
                         "  bitgrid convert landcover.tif forest.tif --select 41..43");
}

}  // namespace bitgrid::cli
