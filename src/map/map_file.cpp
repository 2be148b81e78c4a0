#include "map/read.hpp"

namespace bitgrid {

struct MapFile::State {
  State(const std::filesystem::path& path, const ReadOptions& options) : source(path, options) {
    rows = io::stream(source, options, map);
    if (!rows) map = io::read_map(source, options, io::kept_open(source, options));
  }

  io::Source source;
  Map map;
  std::shared_ptr<io::SelectedRows> rows;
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
  view.internal.volume = state_->map.internal.volume;
  if (state_->rows) view.internal.values = state_->rows;
  return view;
}
const MapDetails& MapFile::details() const { return state_->map; }
std::int64_t MapFile::selected() const {
  return state_->rows ? state_->rows->count() : state_->map.grid.count();
}

const io::Source& MapFileAccess::source(const MapFile& file) { return file.state_->source; }

}  // namespace bitgrid
