#include "bitgrid/detail/checks.hpp"
#include "bitgrid/detail/csv.hpp"
#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/work.hpp"
#include "commands/commands.hpp"
#include "support/common_world.hpp"
#include "support/inputs.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

std::string features_help() {
  constexpr std::size_t names_in_a_line = 5;
  std::string help = "More columns: ";
  const std::vector<std::string> names = detail::feature_names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) help += i % names_in_a_line == 0 ? ",\n" : ", ";
    help += names[i];
  }
  return help;
}

class BlobsJob : Job {
 public:
  void add_options(Command& command) {
    command.many("FILE|FOLDER", paths_, "The grids, or - for standard input");
    command.choice("--connectivity",
                   Choices<Connectivity>{{"4", Connectivity::four}, {"8", Connectivity::eight}},
                   filters_.connectivity, "Default 8");
    command.option("--at", "ROW,COL", at_, "Also give the area of the blob at this cell");
    command.flag("--fill-holes", filters_.fill_holes, "Select the holes in blobs");
    command.flag("--clear-border", filters_.clear_border, "Drop blobs that touch the grid's edge");
    command.option("--min-area", "N", filters_.min_area, "Drop blobs of fewer cells");
    command.option("--max-area", "N", filters_.max_area, "Drop blobs of more cells");
    command.option("--world-min-area", "A", filters_.world_min_area, "The same in world units");
    command.option("--world-max-area", "A", filters_.world_max_area, "The same in world units");
    command.option("--largest", "K", filters_.largest, "Keep only the K largest");
    command.each(
        "--features", "LIST|all", [this](const std::string& list) { add_features(list); },
        features_help());
    command.option("--intensity", "FILE", intensity_,
                   "Add the mean, min, max and sum of this image");
    command.option("--intensity-page", "N", intensity_page_, "Its page, if that is not --page");
    command.option("--intensity-channel", "N", intensity_channel_,
                   "Its channel, if that is not --channel");
    command.option("--labels", "OUT", labels_,
                   "Write each cell's label, as " + extensions_in_words(io::Written::labels));
    command.option("--mask", "OUT", mask_,
                   "Write the kept cells, as " + extensions_in_words(io::Written::mask));
    Job::add_options(command);
  }

  Status run() {
    expect_textbook(explain.empty() || !detail::has_filters(filters_), "has no filters");
    Inputs inputs = inputs_among(paths_);
    files_ = std::move(inputs.files);
    several_ = files_ != paths_ || files_.size() > 1;
    check_outputs();
    if (table.empty() && (!features_.empty() || !intensity_.empty())) {
      inputs.notes.push_back(
          {Note::Kind::note,
           "--features and --intensity add columns to the table; write it with --table"});
    }
    if (shares_table() || (several_ && (filters_.world_min_area || filters_.world_max_area)))
      world_ = {files_, options};
    std::optional<io::TableWriter> shared;
    if (shares_table()) shared.emplace(table, io::columns_of(widest_table()), true);

    // Threads go to the files first, and what is left over to the bands within each.
    ProgressBar bar(quiet);
    ProgressBar no_bar(true);
    const Progress progress = files_.size() > 1 ? bar.stage("Files") : Progress();
    const Work work(options.threads, &progress);
    const int workers = work.workers(std::ssize(files_));
    filters_.threads = options.threads = work.workers(INT32_MAX) / workers;
    std::size_t failures = 0;
    Turnstile turn;
    run_tasks(std::ssize(files_), workers, work, [&](const Task& task) {
      Outcome outcome = attempt(files_[task.index], files_.size() > 1 ? no_bar : bar);
      task.in_order(turn, [&] {
        bar.clear();
        if (!outcome.error.empty()) {
          ++failures;
          return complain(outcome.error);
        }
        if (shared) shared->add(io::columns_of(outcome.table), outcome.answer.file);
        outcome.answer.add(std::exchange(inputs.notes, {}));
        report(std::move(outcome.answer));
      });
    });
    if (shared && failures < files_.size()) shared->commit();
    return failures == 0 ? Status::answered : Status::error;
  }

 private:
  struct Outcome {
    Answer answer{};
    BlobTable table{};
    std::string error{};
  };

  void add_features(std::string list) {
    std::ranges::replace(list, ',', ' ');
    for (const std::string_view name : io::words_of(list))
      std::ranges::copy(features_named(name), std::back_inserter(features_));
  }

  [[nodiscard]] bool shares_table() const {
    return several_ && !table.empty() && for_input(table, "") == table;
  }

  // It has no rows, but every column that any of the files will have.
  [[nodiscard]] BlobTable widest_table() const {
    Measurements measurements{features_};
    if (!intensity_.empty()) measurements.intensity = ArrayView{};
    return measure(Map{{.transform = world_.fullest()}}, {}, measurements);
  }

  void check_outputs() {
    for (const std::string& file : files_) {
      outputs.add_input(file);
      outputs.add_input(for_input(intensity_, file));
    }
    if (shares_table()) outputs.add_table(table);
    for (const std::string& file : files_) {
      if (!shares_table()) outputs.add_table(for_input(table, file));
      outputs.add(for_input(labels_, file), io::extensions_to_write(io::Written::labels));
      outputs.add(for_input(mask_, file), io::extensions_to_write(io::Written::mask));
      add_views(file);
    }
  }

  Outcome attempt(const std::string& path, ProgressBar& bar) const {
    try {
      return analyse(path, bar);
    } catch (const std::exception&) {
      const io::Message error = current_error();
      return {.error = (several_ && error.file != path ? path + ": " : "") + error.text()};
    }
  }

  [[nodiscard]] io::NotedValues open_intensity(const std::string& path,
                                               const GridView& grid) const {
    if (intensity_.empty()) return {};
    const std::string name = for_input(intensity_, path);
    ReadOptions own = options;
    if (intensity_page_) own.page = intensity_page_;
    if (intensity_channel_) own.channel = intensity_channel_;
    io::NotedValues image = io::open_noted_values(name, own);
    if (name == path) image.notes.clear();
    check_same_size(io::Message("the intensity image").about(name), image.values->rows(),
                    image.values->cols(), grid.rows(), grid.cols());
    return image;
  }

  Outcome analyse(const std::string& path, ProgressBar& bar) const {
    const MapFile file = open(path, TextDefault::filled, bar.stage("Reading"));
    const io::NotedValues intensity = open_intensity(path, file);
    io::OutputBatch batch;
    if (!explain.empty())
      io::write_file(for_input(explain, path),
                     textbook::explain_blobs(file, at_, filters_.connectivity, {path}));
    BlobOptions filters = filters_;
    world_.to_own_unit(filters, file);
    filters.progress = bar.stage("Labelling");
    const Blobs blobs(file, filters);
    if (!labels_.empty()) io::check_label_room(for_input(labels_, path), blobs.count());
    Outcome outcome{summarise(path, file, blobs)};
    outcome.answer.add(intensity.notes);
    outcome.answer.add(world_.notes_on(file, shares_table()));
    bar.stage("Measuring");
    if (!table.empty())
      outcome.table =
          blobs.table({.features = features_, .intensity_rows = intensity.values.get()});
    if (shares_table()) world_.to_common_unit(outcome.table, file);
    bar.stage("Writing");
    if (!labels_.empty()) write_labels(for_input(labels_, path), blobs);
    if (!mask_.empty()) write_mask(for_input(mask_, path), blobs);
    if (!draw.empty()) draw_blobs(blobs, {path, &file}).save(for_input(draw, path));
    if (!table.empty() && !shares_table()) {
      const std::vector<io::Column> columns = io::columns_of(outcome.table);
      io::TableWriter csv(for_input(table, path), columns, several_);
      csv.add(columns, path);
      csv.commit();
    }
    batch.commit();
    return outcome;
  }

  [[nodiscard]] Answer summarise(const std::string& path, const MapFile& file,
                                 const Blobs& blobs) const {
    Answer answer = describe(path, file);
    answer.json.update(
        {{"count", blobs.count()}, {"area", blobs.area()}, {"largest_area", blobs.largest_area()}});
    answer.summary.back() = several_ ? ';' : '\n';
    answer.summary +=
        fmt::format("{}{}{} (connectivity {})", several_ ? " " : "", counted(blobs.count(), "blob"),
                    detail::has_filters(filters_) ? " after the filters" : "",
                    static_cast<int>(filters_.connectivity));
    if (blobs.count() > 0)
      answer.summary += fmt::format(": {} in all, {} in the largest", counted(blobs.area(), "cell"),
                                    grouped(blobs.largest_area()));
    answer.summary += '\n';
    if (at_) {
      const std::int64_t area = blobs.area_at(*at_);
      answer.json["area_at"] = area;
      answer.summary +=
          fmt::format("The blob at {} has {}\n", to_text(*at_), counted(area, "cell"));
      try {
        check_inside(*at_, blobs.grid().rows(), blobs.grid().cols(), "--at");
      } catch (const InvalidArgument& outside) {
        answer.notes.push_back({Note::Kind::warning, outside.what()});
      }
    }
    answer.add(notes_on(blobs));
    return answer;
  }

  std::vector<std::string> paths_, files_;
  bool several_ = false;
  CommonWorld world_;
  BlobOptions filters_;
  std::optional<Cell> at_;
  std::optional<std::int64_t> intensity_page_, intensity_channel_;
  std::vector<Feature> features_;
  std::string intensity_, labels_, mask_;
};

}  // namespace

void add_blobs(Parser& parser) {
  parser.add<BlobsJob>(
      "blobs", "What is connected? Counts, filters and measures blobs",
      "  bitgrid blobs scan.png --select dark\n"
      "  bitgrid blobs plates/ --fill-holes --min-area 30 --features all --table nuclei.csv\n"
      "  bitgrid blobs plates/ --draw 'checks/{name}.png'\n"
      "  bitgrid blobs landcover.tif --select 41..43 --world-min-area 10000 --mask forest.tif");
}

}  // namespace bitgrid::cli
