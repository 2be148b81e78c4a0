#include "bitgrid/detail/formats.hpp"
#include "commands/commands.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

class SieveJob : public Job {
 public:
  void add_options(Command& command) {
    command.option("IN", "", input_, "The classes, or - for standard input");
    command.option("OUT", "", output_, "As " + extensions_in_words(io::Written::classes));
    command.topic("Which patches are small");
    command.option("--min-area", "N", limits_.min_area, "A patch of fewer cells is small");
    command.option("--world-min-area", "A", limits_.world_min_area, "The same in world units");
    command.choice("--connectivity",
                   Choices<Connectivity>(connectivities.begin(), connectivities.begin() + 2),
                   limits_.connectivity, "Default 8");
    command.topic(outputs_topic);
    command.flag("--json", json, "Print one JSON object");
    add_file_options(command);
  }

  Status run() { return run_parts(*this, input_); }

  void check() {
    output_ = own_path_for(output_, input_);
    outputs->add_input(input_);
    outputs->add(output_, io::extensions_to_write(io::Written::classes));
  }

  Status answer() {
    ProgressBar bar(quiet);
    options.by = By::value;
    const MapFile file = open(input_, TextDefault::filled, bar.stage("Reading"));
    limits_.threads = options.threads;
    limits_.progress = bar.stage("Sieving");
    const SieveResult result = write_sieved(output_, file, limits_);
    bar.clear();
    report(summarise(file, result));
    return Status::answered;
  }

 private:
  [[nodiscard]] Answer summarise(const GridView& grid, const SieveResult& result) const {
    Answer answer{.file = input_, .part = {options.page, options.time}};
    answer.json.update({{"file", input_},
                        {"rows", grid.rows()},
                        {"cols", grid.cols()},
                        {"patches", result.patches},
                        {"small", result.small},
                        {"changed", result.changed}});
    answer.summary = fmt::format(
        "{}: {}, {}\n{} of {} {} small (connectivity {}); {} changed class\n", input_,
        counted(grid.rows(), "row"), counted(grid.cols(), "column"), grouped(result.small),
        grouped(result.patches), result.patches == 1 ? "patch is" : "patches are",
        static_cast<int>(limits_.connectivity), counted(result.changed, "cell"));
    answer.add(grid.internal.map->internal.notes);
    answer.add(result.notes);
    if (grid.transform() != nullptr) answer.unit = grid.transform()->unit;
    return answer;
  }

  std::string input_, output_;
  SieveOptions limits_;
};

}  // namespace

void add_sieve(Parser& parser) {
  parser.add<SieveJob>("sieve", "Gives each small patch the class of its largest neighbour",
                       "  bitgrid sieve landcover.tif clean.tif --world-min-area 10000\n"
                       "  bitgrid sieve classes.png clean.png --min-area 20 --connectivity 4");
}

}  // namespace bitgrid::cli
