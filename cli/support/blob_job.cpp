#include "support/blob_job.hpp"

#include "bitgrid/detail/exports.hpp"
#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/text.hpp"
#include "bitgrid/outlines.hpp"
#include "support/blob_report.hpp"

namespace bitgrid::cli {
namespace {

std::string features_help() {
  constexpr std::size_t names_in_a_line = 5;
  std::string help;
  for (const Connectivity kind : {Connectivity::eight, Connectivity::six}) {
    help += help.empty() ? "More columns: " : ";\nin a volume: ";
    const std::vector<std::string> names = detail::feature_names(kind);
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (i > 0) help += i % names_in_a_line == 0 ? ",\n" : ", ";
      help += names[i];
    }
  }
  return help;
}

std::vector<std::string> words_in(std::string list) {
  std::ranges::replace(list, ',', ' ');
  const std::vector<std::string_view> words = io::words_of(list);
  return {words.begin(), words.end()};
}

}  // namespace

void BlobJob::add_options(Command& command) {
  command.many("FILE|FOLDER", paths_, "The grids, or - for standard input");
  command.topic("What makes a blob");
  command.choice("--by", Choices<By>{{"value", By::value}, {"label", By::label}}, filters_.by,
                 "A blob is a connected patch of one value, or all\ncells of one label; "
                 "by default, connected cells");
  command.choice("--connectivity", connectivities, connectivity_,
                 "4 or 8 (default); in a volume 6, 18 or 26 (default)");
  command.each(
      "--wrap", "rows,cols,planes",
      [this](const std::string& list) {
        for (const std::string& axis : words_in(list)) detail::add_wrap(filters_.wrap, axis);
      },
      "The edges of these axes meet, and are no border");
  command.flag("--fill-holes", filters_.fill_holes, "Select the holes in blobs");
  command.flag("--split", filters_.split, "Part touching objects at their necks");
  command.option("--split-depth", "H", filters_.split_depth,
                 "Split only at a neck whose radius is H pixels less than\nthose on both sides; by "
                 "default, at any clear neck");
  command.topic("Which blobs to keep");
  GivenEnd::add_repeated(command, "touching",
                         "Keep blobs that hold this cell or touch this side;\nagain for several",
                         touching_);
  command.flag("--clear-border", filters_.clear_border, "Drop blobs that touch the grid's edge");
  command.option("--min-area", "N", filters_.min_area, "Drop blobs of fewer pixels");
  command.option("--max-area", "N", filters_.max_area, "Drop blobs of more pixels");
  command.option("--world-min-area", "A", filters_.world_min_area, "As --min-area, in world units");
  command.option("--world-max-area", "A", filters_.world_max_area, "As --max-area, in world units");
  command.option("--min-volume", "N", limits_.min_volume, "As --min-area, in a volume");
  command.option("--max-volume", "N", limits_.max_volume, "As --max-area, in a volume");
  command.option("--world-min-volume", "V", limits_.world_min_volume,
                 "As --min-volume, in world units");
  command.option("--world-max-volume", "V", limits_.world_max_volume,
                 "As --max-volume, in world units");
  command.option("--largest", "K", filters_.largest, "Keep only the K largest");
  command.topic("Measurements");
  command.option("--at", "[PLANE,]ROW,COL", at_, "Also give the area of the blob at this cell");
  command.each(
      "--features", "LIST|all", [this](const std::string& list) { add_features(list); },
      features_help());
  images_.add_options(command);
  command.topic(outputs_topic);
  command.option("--labels", "OUT", labels_,
                 "Write each cell's label, as " + extensions_in_words(io::Written::labels));
  command.option("--mask", "OUT", mask_,
                 "Write the kept cells, as " + extensions_in_words(io::Written::mask));
  command.option("--outlines", "OUT.geojson", outlines_,
                 "Write each blob's outline, with its row of the table");
  Job::add_options(command);
}

void BlobJob::settle() {
  const auto [rows, cols, planes] = filters_.wrap;
  expect_textbook(explain.empty() || (!detail::has_filters(filters_) && touching_.empty() &&
                                      !rows && !cols && !planes),
                  "has no filters or wrap");
  expect_textbook(explain.empty() || filters_.by == By::selection, "knows no labels or classes");
  options.by = filters_.by;
  counts_objects = true;
  io::check_preparation(options);
  detail::check_split(filters_);
  expect_neighbours(connectivity_);
}

void BlobJob::add_features(const std::string& list) {
  for (const std::string& name : words_in(list)) {
    std::ignore = features_named(name);
    features_.push_back(name);
  }
}

Measurements BlobJob::features_at(Connectivity connectivity) const {
  Measurements wanted;
  for (const std::string& name : features_)
    std::ranges::copy(features_named(name, connectivity), std::back_inserter(wanted.features));
  return wanted;
}

bool BlobJob::shares_table() const {
  if (table.empty() || (parts.is_several() && PartChoice::named(table, {0, 0}) != table))
    return false;
  return several_ ? for_input(table, "") == table : parts.is_several();
}

std::vector<io::Column> BlobJob::columns_of(const BlobTable& measured, const Part& part) const {
  std::vector<io::Column> columns = io::columns_of(measured);
  if (parts.all_pages) columns.push_back({"page", std::to_string(part.page.value_or(0))});
  if (parts.all_times || part.time)
    columns.push_back({"time", std::to_string(part.time.value_or(0))});
  return columns;
}

BlobOptions BlobJob::filters_for(const GridView& grid) const {
  const detail::Extent extent = detail::extent_of(grid);
  BlobOptions filters = filters_;
  filters.connectivity = connectivity_.value_or(detail::usual_connectivity(extent));
  detail::take_limits(filters, limits_, extent);
  world_.to_own_unit(filters, grid);
  for (const GivenEnd& given : touching_) {
    if (const std::optional<End> end = given.on(grid)) filters.touching.push_back(*end);
  }
  return filters;
}

// What can be seen to fail for this grid, before the work.
void BlobJob::check_for(const GridView& grid, const BlobOptions& filters) const {
  check_views(grid);
  if (shares_table() && grid.internal.volume.has_value() != world_.is_of_volumes())
    throw InvalidArgument(
        "one table cannot hold both 2D grids and volumes; put {name} into its name, or choose "
        "between them with --connectivity");
  if (!at_.empty()) std::ignore = detail::extent_of(grid).cell_of(at_, "--at");
  if (!labels_.empty()) io::check_volume_format(labels_, io::Written::labels, grid);
  if (!mask_.empty()) io::check_volume_format(mask_, io::Written::mask, grid);
  if (outlines_.empty()) return;
  detail::check_outlines(grid, filters);
  io::check_outline_place(grid);
}

BlobJob::Outcome BlobJob::analyse(const Job& job, const std::string& path, ProgressBar& bar) const {
  const MapFile file = job.open(path, TextDefault::filled, bar.stage("Reading"));
  BlobOptions filters = filters_for(file);
  check_for(file, filters);
  Measurements wanted = features_at(filters.connectivity);
  const std::vector<Note> image_notes = images_.open(job, path, file, wanted);
  detail::check_measurements(file, filters, wanted);
  io::OutputBatch batch;
  if (!explain.empty()) {
    const auto at = at_.empty() ? std::nullopt : std::optional(Cell{at_[0], at_[1]});
    io::write_file(job.path_for(explain, path),
                   textbook::explain_blobs(file, at, filters.connectivity, {path}));
  }
  filters.progress = bar.stage("Labelling");
  const Blobs blobs(file, filters);
  if (!labels_.empty()) io::check_label_room(job.path_for(labels_, path), blobs);

  Outcome outcome{job.describe(path, file)};
  report_blobs(outcome.answer, blobs, filters, several_ || parts.is_several());
  if (!at_.empty()) report_area_at(outcome.answer, blobs, at_);
  outcome.answer.add(notes_on(blobs));
  outcome.answer.add(image_notes);
  outcome.answer.add(notes_on(file, wanted));
  outcome.answer.add(world_.notes_on(file, shares_table()));

  bar.stage("Measuring");
  if (has_columns()) outcome.table = blobs.table(wanted);
  if (!has_columns() && !json) report_features(outcome.answer, blobs, wanted.features);
  if (shares_table()) world_.to_common_unit(outcome.table, file);
  bar.stage("Writing");
  write_outputs(job, file, blobs, wanted, outcome);
  batch.commit();
  return outcome;
}

void BlobJob::write_outputs(const Job& job, const MapFile& file, const Blobs& blobs,
                            const Measurements& wanted, const Outcome& outcome) const {
  const std::string& path = outcome.answer.file;
  if (!labels_.empty()) write_labels(job.path_for(labels_, path), blobs);
  if (!mask_.empty()) write_mask(job.path_for(mask_, path), blobs);
  if (!outlines_.empty()) write_outlines(job.path_for(outlines_, path), blobs, outcome.table);
  DrawOptions under{path, &file};
  if (!wanted.intensities.empty()) under.image = wanted.intensities.front().image;
  if (!draw.empty()) draw_blobs(blobs, under).save(job.path_for(draw, path));
  if (table.empty() || shares_table()) return;
  const std::vector<io::Column> columns = columns_of(outcome.table, outcome.answer.part);
  io::TableWriter csv(job.path_for(table, path), columns, several_);
  csv.add(columns, path);
  csv.commit();
}

}  // namespace bitgrid::cli
