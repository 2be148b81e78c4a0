#include "bitgrid/detail/csv.hpp"
#include "bitgrid/detail/formats.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/detail/work.hpp"
#include "commands/commands.hpp"
#include "support/blob_images.hpp"
#include "support/blob_report.hpp"
#include "support/common_world.hpp"
#include "support/ends.hpp"
#include "support/inputs.hpp"
#include "support/job.hpp"

namespace bitgrid::cli {
namespace {

std::string features_help() {
  constexpr std::size_t names_in_a_line = 5;
  std::string help = "More columns: ";
  const std::vector<std::string> names = detail::feature_names(Connectivity::eight);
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
    command.choice("--by", Choices<By>{{"value", By::value}, {"label", By::label}}, filters_.by,
                   "A blob is a connected patch of one value, or all\ncells of one label; "
                   "by default, connected cells");
    command.choice("--connectivity", connectivities, filters_.connectivity, "Default 8");
    command.option("--at", "ROW,COL", at_, "Also give the area of the blob at this cell");
    command.flag("--fill-holes", filters_.fill_holes, "Select the holes in blobs");
    GivenEnd::add_repeated(command, "touching",
                           "Keep blobs that hold this cell or touch this side;\nagain for several",
                           touching_);
    command.flag("--clear-border", filters_.clear_border, "Drop blobs that touch the grid's edge");
    command.option("--min-area", "N", filters_.min_area, "Drop blobs of fewer cells");
    command.option("--max-area", "N", filters_.max_area, "Drop blobs of more cells");
    command.option("--world-min-area", "A", filters_.world_min_area, "The same in world units");
    command.option("--world-max-area", "A", filters_.world_max_area, "The same in world units");
    command.option("--largest", "K", filters_.largest, "Keep only the K largest");
    command.each(
        "--features", "LIST|all", [this](const std::string& list) { add_features(list); },
        features_help());
    images_.add_options(command);
    command.option("--labels", "OUT", labels_,
                   "Write each cell's label, as " + extensions_in_words(io::Written::labels));
    command.option("--mask", "OUT", mask_,
                   "Write the kept cells, as " + extensions_in_words(io::Written::mask));
    command.option("--outlines", "OUT.geojson", outlines_,
                   "Write each blob's outline, with its row of the table");
    Job::add_options(command);
  }

  Status run() {
    expect_textbook(explain.empty() || (!detail::has_filters(filters_) && touching_.empty()),
                    "has no filters");
    expect_textbook(explain.empty() || filters_.by == By::selection, "knows no labels or classes");
    options.by = filters_.by;
    Inputs inputs = inputs_among(paths_);
    files_ = std::move(inputs.files);
    several_ = files_ != paths_ || files_.size() > 1;
    images_.settle(files_, options);
    check_outputs();
    if (!has_columns() && (!features_.empty() || !images_.empty())) {
      inputs.notes.push_back(
          {Note::Kind::note,
           "--features, --intensity and --within add columns to the table; write it with --table"});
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

  [[nodiscard]] bool has_columns() const { return !table.empty() || !outlines_.empty(); }

  [[nodiscard]] bool shares_table() const {
    return several_ && !table.empty() && for_input(table, "") == table;
  }

  // It has no rows, but every column that any of the files will have.
  [[nodiscard]] BlobTable widest_table() const {
    Measurements measurements{features_};
    images_.add_widest(files_, measurements);
    return measure(Map{{.transform = world_.fullest()}}, {.by = filters_.by}, measurements);
  }

  void check_outputs() {
    for (const std::string& file : files_) {
      outputs.add_input(file);
      for (const std::string& image : images_.files_for(file)) outputs.add_input(image);
    }
    if (shares_table()) outputs.add_table(table);
    for (const std::string& file : files_) {
      if (!shares_table()) outputs.add_table(for_input(table, file));
      outputs.add(for_input(labels_, file), io::extensions_to_write(io::Written::labels));
      outputs.add(for_input(mask_, file), io::extensions_to_write(io::Written::mask));
      outputs.add(for_input(outlines_, file), io::outline_extensions);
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

  [[nodiscard]] BlobOptions filters_for(const GridView& grid) const {
    BlobOptions filters = filters_;
    world_.to_own_unit(filters, grid);
    for (const GivenEnd& given : touching_) {
      if (const std::optional<End> end = given.on(grid)) filters.touching.push_back(*end);
    }
    return filters;
  }

  Outcome analyse(const std::string& path, ProgressBar& bar) const {
    const MapFile file = open(path, TextDefault::filled, bar.stage("Reading"));
    Measurements wanted{features_};
    const std::vector<Note> image_notes = images_.open(path, wanted);
    detail::check_measurements(file, filters_, wanted);
    if (!outlines_.empty()) io::check_outline_place(file);
    io::OutputBatch batch;
    if (!explain.empty())
      io::write_file(for_input(explain, path),
                     textbook::explain_blobs(file, at_, filters_.connectivity, {path}));
    BlobOptions filters = filters_for(file);
    filters.progress = bar.stage("Labelling");
    const Blobs blobs(file, filters);
    if (!labels_.empty()) io::check_label_room(for_input(labels_, path), blobs);
    Outcome outcome{describe(path, file)};
    report_blobs(outcome.answer, blobs, filters, several_);
    if (at_) report_area_at(outcome.answer, blobs, *at_);
    outcome.answer.add(notes_on(blobs));
    outcome.answer.add(image_notes);
    outcome.answer.add(notes_on(file, wanted));
    outcome.answer.add(world_.notes_on(file, shares_table()));
    bar.stage("Measuring");
    if (has_columns()) outcome.table = blobs.table(wanted);
    if (shares_table()) world_.to_common_unit(outcome.table, file);
    bar.stage("Writing");
    write_outputs(path, file, blobs, outcome.table);
    batch.commit();
    return outcome;
  }

  void write_outputs(const std::string& path, const MapFile& file, const Blobs& blobs,
                     const BlobTable& measured) const {
    if (!labels_.empty()) write_labels(for_input(labels_, path), blobs);
    if (!mask_.empty()) write_mask(for_input(mask_, path), blobs);
    if (!outlines_.empty()) write_outlines(for_input(outlines_, path), blobs, measured);
    if (!draw.empty()) draw_blobs(blobs, {path, &file}).save(for_input(draw, path));
    if (table.empty() || shares_table()) return;
    const std::vector<io::Column> columns = io::columns_of(measured);
    io::TableWriter csv(for_input(table, path), columns, several_);
    csv.add(columns, path);
    csv.commit();
  }

  std::vector<std::string> paths_, files_;
  bool several_ = false;
  CommonWorld world_;
  BlobOptions filters_;
  std::optional<Cell> at_;
  std::vector<GivenEnd> touching_;
  BlobImages images_;
  std::vector<Feature> features_;
  std::string labels_, mask_, outlines_;
};

}  // namespace

void add_blobs(Parser& parser) {
  parser.add<BlobsJob>(
      "blobs", "What is connected? Counts, filters and measures blobs",
      "  bitgrid blobs scan.png --select dark\n"
      "  bitgrid blobs plates/ --fill-holes --min-area 30 --features all --table nuclei.csv\n"
      "  bitgrid blobs plates/ --draw 'checks/{name}.png'\n"
      "  bitgrid blobs landcover.tif --select 41..43 --world-min-area 10000 --mask forest.tif\n"
      "  bitgrid blobs masks/ --by label --intensity 'dapi=raw/{name}.png' --table nuclei.csv\n"
      "  bitgrid blobs landcover.tif --by value --outlines patches.geojson\n"
      "  bitgrid blobs dem.tif --select '<1400' --touching 250,310 --mask flood.tif");
}

}  // namespace bitgrid::cli
