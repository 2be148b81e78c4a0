#include "bitgrid/detail/exports.hpp"
#include "bitgrid/distance_transform.hpp"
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
    command.topic(outputs_topic);
    command.flag("--distance-transform", distances_,
                 "Write each selected cell's distance to the nearest\nunselected one, as " +
                     extensions_in_words(io::Written::reals));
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
    outputs->add(output_, io::extensions_to_write(written()));
  }

  Status answer() {
    ProgressBar bar(quiet);
    const MapFile file = open(input_, TextDefault::ask, bar.stage("Reading"));
    if (distances_) {
      io::check_volume_format(output_, written(), file);
      const Buffer<float> distances =
          distance_transform(file, {options.threads, bar.stage("Measuring")});
      io::write_distance_transform(output_, {distances.data(), distances.size()}, file);
    } else {
      write(output_, file, bar.stage("Writing"));
    }
    bar.clear();
    Answer answer = describe(input_, file);
    if (distances_) {
      const Transform* world = GridView(file).transform();
      const bool in_cells = world == nullptr || world->degrees;
      const std::string unit = in_cells ? " cells" : unit_of(file);
      answer.summary += fmt::format("Their distances are in{}\n",
                                    unit.empty() ? " the unit of the cell size" : unit);
      answer.add(detail::notes_on_distance_transform(file));
    }
    report(std::move(answer));
    return Status::answered;
  }

 private:
  [[nodiscard]] io::Written written() const {
    return distances_ ? io::Written::reals : io::Written::mask;
  }

  std::string input_, output_;
  bool distances_ = false;
};

}  // namespace

void add_convert(Parser& parser) {
  parser.add<ConvertJob>("convert", "Writes a file's selected cells in another format",
                         "  bitgrid convert maze.txt maze.png --select open\n"
                         "  bitgrid convert landcover.tif forest.tif --select 41..43\n"
                         "  bitgrid convert rock.tif pores.tif --select 0 --distance-transform");
}

}  // namespace bitgrid::cli
