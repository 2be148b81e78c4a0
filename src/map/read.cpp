#include "formats/source.hpp"
#include "grid/bits.hpp"
#include "select/colour_markers.hpp"
#include "select/raster_selection.hpp"
#include "select/text_cells.hpp"
#include "simd/pack.hpp"

namespace bitgrid {
namespace io {
namespace {

constexpr std::int64_t most_cells_in_memory = std::int64_t{1} << 28;

// A raster's rows, as a selection has them.
class SelectedRows : public RowSource {
 public:
  SelectedRows(RasterSelection selection, bool invert, const Transform* place)
      : selection_(std::move(selection)),
        invert_(invert != selection_.outside),
        transform_(place),
        valid_(words_for(selection_.values.layout().cols)) {}

  [[nodiscard]] std::int64_t rows() const override { return selection_.values.layout().rows; }
  [[nodiscard]] std::int64_t cols() const override { return selection_.values.layout().cols; }
  [[nodiscard]] bool has_nodata() const override { return selection_.values.has_nodata(); }
  [[nodiscard]] const Transform* transform() const override { return transform_; }

  void read_row(std::int64_t row, std::span<Word> selected, std::span<Word> valid) override {
    selection_.values.read(row);
    selection_.values.pack(selection_.intervals, selected.data());
    if (invert_) invert_row(selected.data(), cols());
    if (has_nodata()) {
      if (valid.empty()) valid = valid_;
      selection_.values.pack_valid(valid.data());
      for (std::size_t w = 0; w < valid.size(); ++w) selected[w] &= valid[w];
    }
    so_far_ = (row == 0 ? 0 : so_far_) + simd::popcount(selected.data(), selected.size());
    if (row == rows() - 1) count_ = so_far_;
  }

  std::int64_t count() {
    std::vector<Word> selected(valid_.size());
    for (std::int64_t r = 0; count_ < 0; ++r) read_row(r, selected, {});
    return count_;
  }

 private:
  RasterSelection selection_;
  bool invert_;
  const Transform* transform_;
  std::vector<Word> valid_;
  std::int64_t so_far_ = 0;
  std::int64_t count_ = -1;
};

std::string in_words(const std::string& selection, const ReadOptions& options) {
  return options.invert ? "not " + selection : selection;
}

void describe(Map& details, const RasterSelection& selection, const ReadOptions& options) {
  details.selection = in_words(selection.words, options);
  for (const Message& note : selection.notes) add_note(details, note);
}

void read_raster(Map& map, const Source& source, const ReadOptions& options) {
  const Work work = Work::of(options);
  RasterSelection selection = select_in_raster(*source.file, *source.raster, options, true, work);
  describe(map, selection, options);
  if (selection.cells) {
    map.grid = std::move(*selection.cells);
    if (options.invert) map.grid.invert();
    return;
  }
  const bool declared = selection.values.declares_nodata();
  SelectedRows rows(std::move(selection), options.invert, nullptr);
  map.grid = Grid(rows.rows(), rows.cols());
  Grid valid(rows.rows(), rows.has_nodata() ? rows.cols() : 0);
  Pulse pulse(work, static_cast<double>(rows.rows() * map.grid.words_per_row()));
  for (std::int64_t r = 0; r < rows.rows() && rows.cols() > 0;
       ++r, pulse.step(map.grid.words_per_row())) {
    rows.read_row(r, map.grid.row(r), valid.row(r));
  }
  if (declared || valid.count() < valid.rows() * valid.cols()) map.valid = std::move(valid);
}

// Null if the source should be read into memory. Otherwise `details` must outlive the rows.
std::unique_ptr<SelectedRows> stream(const Source& source, const ReadOptions& options,
                                     Map& details) {
  const Raster* raster = source.raster.get();
  if (raster == nullptr || source.own_rule || options.colour_markers ||
      raster->layout.rows * raster->layout.cols <= most_cells_in_memory) {
    return nullptr;
  }
  details = source.details(options);
  RasterSelection selection =
      select_in_raster(*source.file, *source.raster, options, false, Work::of(options));
  describe(details, selection, options);
  return std::make_unique<SelectedRows>(std::move(selection), options.invert,
                                        details.transform ? &*details.transform : nullptr);
}

bool asks_for_open_or_filled(const ReadOptions& options) {
  using enum Selection::Kind;
  const Selection::Kind kind = Selection::parse(options.select).kind;
  return kind == unsaid || kind == open || kind == filled;
}

}  // namespace

Map read_map(const Source& source, const ReadOptions& options) {
  Map map = source.details(options);
  if (!source.raster) {
    channel_of(*source.file, {}, options);
    select_in_text(*source.file, source.grid, options, map);
    map.selection = in_words(map.selection, options);
  } else if (source.own_rule && asks_for_open_or_filled(options)) {
    const bool flipped =
        (Selection::parse(options.select).kind == Selection::Kind::filled) != options.invert;
    std::vector<Message> notes;
    map.grid = source.own_rule->open_cells(*source.raster, notes);
    for (const Message& note : notes) add_note(map, note);
    if (flipped) map.grid.invert();
    map.selection = (flipped ? "not " : "") + source.own_rule->words;
  } else {
    read_raster(map, source, options);
    if (options.colour_markers) map.markers = find_colour_markers(*source.raster);
    for (const auto* cells : {&map.markers.start, &map.markers.goal}) {
      for (const Cell cell : *cells) map.grid.set(cell);
    }
  }
  return map;
}

std::int64_t count_selected(const Source& source, const ReadOptions& options, Map& details) {
  if (const std::unique_ptr<SelectedRows> rows = stream(source, options, details))
    return rows->count();
  details = read_map(source, options);
  return details.grid.count();
}

}  // namespace io

Map read(const std::filesystem::path& path, const ReadOptions& options) {
  const io::Source source(path, options);
  source.expect_one_page(options);
  return io::read_map(source, options);
}

struct MapFile::State {
  State(const std::filesystem::path& path, const ReadOptions& options) : source(path, options) {
    source.expect_one_page(options);
    rows = io::stream(source, options, map);
    if (!rows) map = io::read_map(source, options);
  }

  io::Source source;
  Map map;
  std::unique_ptr<io::SelectedRows> rows;
};

MapFile::MapFile(const std::filesystem::path& path, const ReadOptions& options)
    : state_(std::make_shared<State>(path, options)) {}
MapFile::MapFile(MapFile&&) noexcept = default;
MapFile& MapFile::operator=(MapFile&&) noexcept = default;
MapFile::~MapFile() = default;

MapFile::operator GridView() const {
  GridView view = state_->rows ? GridView(*state_->rows) : GridView(state_->map);
  view.internal.owner = state_;
  view.internal.map = &state_->map;
  return view;
}
const MapDetails& MapFile::details() const { return state_->map; }
std::int64_t MapFile::selected() const {
  return state_->rows ? state_->rows->count() : state_->map.grid.count();
}

const io::Source& MapFileAccess::source(const MapFile& file) { return file.state_->source; }

}  // namespace bitgrid
