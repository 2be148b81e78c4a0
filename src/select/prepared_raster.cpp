#include "select/prepared_raster.hpp"

#include <cmath>

#include "bitgrid/detail/maps.hpp"
#include "formats/source.hpp"
#include "morphology/background.hpp"
#include "select/doubts.hpp"
#include "select/grey_copy.hpp"

namespace bitgrid::io {
namespace {

bool selects_values(const Selection& selection) {
  return selection.kind == Selection::Kind::values || selection.kind == Selection::Kind::nonzero;
}

// Runs the filters, and keeps what there is to say of them.
class Preparer {
 public:
  Preparer(GreyCopy& copy, const ReadOptions& options, bool is_by_otsu, Map& details)
      : copy_(copy), options_(options), is_by_otsu_(is_by_otsu), details_(details) {}

  void run(const Work& work) {
    if (copy_.looks_like_labels() && !is_for_a_way(options_)) {
      add_note(details_,
               {"it looks like labels or classes, which filters mix up; measure its blobs with ",
                Option{"by", "label"}, " or ", Option{"by", "value"}, " instead"},
               Note::Kind::hint);
    }
    if (options_.smooth > 0) {
      // Rounding hides what is left of a Gaussian's error, unless that is divided by little.
      const auto blur =
          copy_.will_be_rounded() && !copy_.has_nodata() ? smooth : smooth_within_range;
      blur(copy_.greys(), options_.smooth, work.part(0, 0.2));
      words = fmt::format(", smoothed by {:g}", options_.smooth);
    }
    if (options_.background > 0) return even_out(work.part(0.2, 1));
    if (is_by_otsu_) judge_threshold(work.part(0.2, 1));
  }

  std::string words;
  std::optional<Message> noise;

 private:
  double judge_threshold(const Work& work) {
    const Counts counts = copy_.sample(work);
    if (counts.size() < 2) return INFINITY;
    const Number threshold = otsu_threshold(counts);
    noise = doubt_on_prepared(counts, threshold);
    return static_cast<double>(threshold);
  }

  // Where the job would most likely go wrong by it.
  void hint_at_guess(bool is_dark) {
    if (noise || !options_.select.empty() || options_.invert) return;
    if (is_dark && is_for_a_way(options_)) {
      add_note(details_,
               {"its ground was taken to be dark; for a drawing on light paper, give ",
                Option{"ground", "light"}},
               Note::Kind::hint);
    } else if (!is_dark && options_.text_default == TextDefault::filled) {
      add_note(details_,
               {"its ground was taken to be light, and so is selected; for light objects on a dark "
                "one, give ",
                Option{"ground", "dark"}},
               Note::Kind::hint);
    }
  }

  void even_out(const Work& work) {
    const double radius = std::max(options_.background, 1.0);
    const bool guesses = options_.ground == GroundShade::guess;
    const bool is_dark =
        guesses ? has_dark_ground(copy_.greys(), radius, options_.colour_markers, work.part(0, 0.3))
                : options_.ground == GroundShade::dark;
    const double level = take_off_ground(copy_.greys(), is_dark, radius, work.part(0.3, 0.6));
    if (is_by_otsu_) {
      const double threshold = judge_threshold(work.part(0.6, 0.7));
      if (!noise) even_out_objects(copy_.greys(), threshold, radius, work.part(0.7, 1));
    }
    if (guesses) hint_at_guess(is_dark);
    words += fmt::format(", {} ground evened out", is_dark ? "dark" : "light");
    if (is_dark) return;
    for (float& grey : copy_.greys().values) grey = static_cast<float>(level - grey);
  }

  GreyCopy& copy_;
  const ReadOptions& options_;
  bool is_by_otsu_;
  Map& details_;
};

Option first_option(const ReadOptions& options) {
  return {options.smooth != 0 ? "smooth" : "background"};
}

}  // namespace

void check_preparation(const ReadOptions& options) {
  for (const auto& [name, size] :
       {std::pair("smooth", options.smooth), std::pair("background", options.background)}) {
    if (size >= 0 && std::isfinite(size)) continue;
    throw InvalidArgument(
        {Option{name}, fmt::format(" cannot be {}; give a size in cells, or 0 for none", size)});
  }
  if (options.ground != GroundShade::guess && options.background == 0)
    throw InvalidArgument(
        {Option{"ground"}, " says what ", Option{"background"}, " evens out; give that too"});
  if (!prepares(options)) return;
  if (options.by != By::selection) {
    throw InvalidArgument({first_option(options),
                           " would mix labels or classes, so it cannot go with ", Option{"by"}});
  }
  const Selection::Kind kind = Selection::parse(options.select).kind;
  if (kind == Selection::Kind::colour || kind == Selection::Kind::characters) {
    throw InvalidArgument({first_option(options), " prepares a picture for a threshold, so give ",
                           Option{"select"}, " as light, dark or values"});
  }
}

void refuse_to_prepare(const InputFile& file, const ReadOptions& options, std::string_view cause) {
  file.refuse(
      {first_option(options),
       fmt::format(" prepares a grey picture for its threshold, but {}; leave the option out",
                   cause)});
}

RasterSelection select_in_prepared(const InputFile& file, Raster& raster,
                                   const ReadOptions& options, Map& details, const Work& work) {
  const Layout& layout = raster.layout;
  if (layout.colours == Colours::palette && layout.content == Content::classes)
    refuse_to_prepare(file, options, "its values are classes");
  const Selection selection = Selection::parse(options.select);
  const bool is_by_otsu = !selects_values(selection) && !selection.threshold;
  CellValues values(raster, selects_values(selection) ? Quantity::value : Quantity::shade,
                    channel_of(file, layout, options));
  GreyCopy copy(
      values,
      CellSides::in_cells(details.transform ? &*details.transform : nullptr, layout.extent()),
      work.part(0, 0.1));
  if (copy.different_greys() == 2) refuse_to_prepare(file, options, "it has only two values");
  Preparer preparer(copy, options, is_by_otsu, details);
  if (copy.different_greys() > 2) preparer.run(work.part(0.1, 0.9));

  const std::shared_ptr<Raster> prepared = std::move(copy).to_raster();
  RasterSelection selected =
      select_in_raster(file, *prepared, {.select = options.select, .invert = options.invert}, true,
                       work.part(0.9, 1));
  selected.words += preparer.words;
  selected.blind_to_labels = false;
  selected.own_raster = prepared;
  if (preparer.noise) selected.notes = {*preparer.noise};
  // The notes on a file's colours and transparency can only come from the file itself.
  const bool is_plain =
      layout.colours == Colours::grey && layout.alpha < 0 && layout.transparent.empty();
  if (is_by_otsu && layout.content == Content::picture && !is_plain) {
    std::ranges::copy(select_in_raster(file, raster, options, false, work.part(1, 1)).notes,
                      std::back_inserter(selected.notes));
  }
  return selected;
}

}  // namespace bitgrid::io
