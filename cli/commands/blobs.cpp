// Runs the blobs of many inputs side by side, and reports them in order.
#include "bitgrid/detail/exports.hpp"
#include "bitgrid/detail/work.hpp"
#include "commands/commands.hpp"
#include "support/blob_job.hpp"
#include "support/inputs.hpp"

namespace bitgrid::cli {
namespace {

class BlobBatch : public BlobJob {
 public:
  Status run() {
    settle();
    Inputs inputs = options.stack ? Inputs{{take_input(paths_)}} : inputs_among(paths_);
    files_ = std::move(inputs.files);
    several_ = !options.stack && (files_ != paths_ || files_.size() > 1);
    expect_a_volume_if_asked();
    images_.settle(*this, files_);
    const bool draws_images =
        !draw.empty() && filters_.by != By::selection && !images_.has_parents();
    if (!has_columns() && (!features_.empty() || (!images_.empty() && !draws_images))) {
      inputs.notes.push_back(
          {Note::Kind::note,
           "--features, --intensity and --within add columns to the table; write it with --table"});
    }
    list_runs();
    std::optional<io::TableWriter> shared;
    if (shares_table())
      shared.emplace(shared_table(), columns_of(widest_table(), runs_.front().part), several_);

    // Threads go to the files first, and what is left over to the bands within each.
    ProgressBar bar(quiet);
    ProgressBar no_bar(true);
    const Progress progress = runs_.size() > 1 ? bar.stage("Files") : Progress();
    const Work work(options.threads, &progress);
    const int workers = work.workers(std::ssize(runs_));
    filters_.threads = options.threads = work.workers(INT32_MAX) / workers;
    std::size_t failures = 0;
    Turnstile turn;
    run_tasks(std::ssize(runs_), workers, work, [&](const Task& task) {
      Outcome outcome = attempt(runs_[task.index], runs_.size() > 1 ? no_bar : bar);
      task.in_order(turn, [&] {
        bar.clear();
        if (!outcome.error.empty()) {
          ++failures;
          return complain(outcome.error);
        }
        if (shared)
          shared->add(columns_of(outcome.table, outcome.answer.part), outcome.answer.file);
        outcome.answer.add(std::exchange(inputs.notes, {}));
        report(std::move(outcome.answer));
      });
    });
    if (shared && failures < runs_.size()) shared->commit();
    return failures == 0 ? Status::answered : Status::error;
  }

 private:
  // One part of one input.
  struct Run {
    std::string file;
    Part part{};
    std::shared_ptr<detail::OpenFiles> open_files{};
    std::exception_ptr failure{};  // Of finding the parts.
  };

  [[nodiscard]] Job job_for(const Run& run) const {
    Job job = *this;
    job.choose(run.part);
    job.options.internal.open_files = run.open_files;
    return job;
  }

  void list_runs() {
    std::vector<std::pair<std::string, ReadOptions>> firsts;
    for (const std::string& file : files_) {
      // With several inputs, each would stay open until its turn.
      Run run{file,
              {options.page, options.time},
              parts.is_several() && !several_ ? io::keep_files_open() : nullptr};
      try {
        const std::vector<Part> all = parts.of(file, job_for(run).options);
        for (const Part& part : all) runs_.push_back({file, part, run.open_files});
        run.part = all.front();
      } catch (const Error&) {
        runs_.push_back({.file = file, .failure = std::current_exception()});
      }
      firsts.emplace_back(file, job_for(run).options);
    }
    check_outputs();
    const bool world_limits = filters_.world_min_area || filters_.world_max_area ||
                              limits_.world_min_volume || limits_.world_max_volume;
    if (shares_table() || (several_ && world_limits))
      world_ = CommonWorld(firsts, asks_for_volumes());
  }

  [[nodiscard]] bool asks_for_volumes() const {
    return (connectivity_ && detail::is_of_volumes(*connectivity_)) || limits_.min_volume ||
           limits_.max_volume || limits_.world_min_volume || limits_.world_max_volume;
  }

  // One message, in place of one for each slice.
  void expect_a_volume_if_asked() const {
    const auto is_flat = [&](const std::string& file) {
      try {
        std::error_code ignored;
        return std::filesystem::is_regular_file(file, ignored) &&
               !io::header_of(file, options).is_volume;
      } catch (const Error&) {
        return false;  // It is reported when its turn comes.
      }
    };
    if (files_.size() > 1 && asks_for_volumes() && std::ranges::all_of(files_, is_flat))
      throw InvalidArgument(
          "the options are for volumes, but each of these files is 2D; if they are the planes of "
          "one volume, add --stack");
  }

  [[nodiscard]] std::string shared_table() const { return for_input(table, files_.front()); }

  // It has no rows, but every column that any of the files will have.
  [[nodiscard]] BlobTable widest_table() const {
    Map none{{.transform = world_.fullest()}};
    if (world_.is_of_volumes()) {
      none.internal.volume = detail::Extent::of_volume(0, 0, 0);
      if (none.transform) none.transform = {.unit = none.transform->unit, .cell_depth = 1};
    }
    const BlobOptions rule{
        .connectivity = connectivity_.value_or(detail::usual_connectivity(detail::extent_of(none))),
        .by = filters_.by};
    Measurements measurements = features_at(rule.connectivity);
    images_.add_widest(job_for(runs_.front()), files_, none, measurements);
    return measure(none, rule, measurements);
  }

  void check_outputs() {
    for (const Run& run : runs_) {
      outputs->add_input(run.file);
      for (const std::string& image : images_.files_for(job_for(run), run.file))
        outputs->add_input(image);
    }
    // Before any check, since an output with no name in it may share such a folder.
    for (const Run& run : runs_) {
      for (const std::string& pattern : {table, labels_, mask_, outlines_, draw, explain})
        job_for(run).make_folder_for(pattern, run.file);
    }
    if (shares_table()) outputs->add_table(shared_table());
    for (const Run& run : runs_) {
      if (run.failure) continue;
      Job job = job_for(run);
      const auto own = [&](const std::string& pattern) {
        return job.own_path_for(pattern, run.file);
      };
      if (!shares_table()) outputs->add_table(own(table));
      outputs->add(own(labels_), io::extensions_to_write(io::Written::labels));
      outputs->add(own(mask_), io::extensions_to_write(io::Written::mask));
      outputs->add(own(outlines_), io::outline_extensions);
      job.add_views(run.file);
    }
  }

  Outcome attempt(const Run& run, ProgressBar& bar) const {
    try {
      if (run.failure) std::rethrow_exception(run.failure);
      return analyse(job_for(run), run.file, bar);
    } catch (const std::exception&) {
      const io::Message error = current_error();
      return {.error = (several_ && error.file != run.file ? run.file + ": " : "") + error.text()};
    }
  }

  std::vector<std::string> files_;
  std::vector<Run> runs_;
};

}  // namespace

void add_blobs(Parser& parser) {
  parser.add<BlobBatch>(
      "blobs", "What is connected? Counts, filters and measures blobs",
      "  bitgrid blobs scan.png --select dark\n"
      "  bitgrid blobs images/ --smooth 1 --background 50 --fill-holes --split --min-area 15 \\\n"
      "      --features all --table nuclei.csv --draw 'checks/{name}.png'\n"
      "  bitgrid blobs landcover.tif --select 41..43 --world-min-area 10000 --mask forest.tif\n"
      "  bitgrid blobs masks/ --by label --intensity 'dapi=raw/{name}.png' --table nuclei.csv\n"
      "  bitgrid blobs landcover.tif --by value --outlines patches.geojson\n"
      "  bitgrid blobs rock.tif --select 0 --connectivity 6 --touching front --touching back\n"
      "  bitgrid blobs dem.tif --select '<1400' --touching 250,310 --mask flood.tif");
}

}  // namespace bitgrid::cli
