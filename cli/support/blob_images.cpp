#include "support/blob_images.hpp"

#include "bitgrid/detail/maps.hpp"
#include "bitgrid/detail/text.hpp"
#include "support/outputs.hpp"
#include "support/report.hpp"

namespace bitgrid::cli {
namespace {

// The page and the channel of an intensity image have options of their own.
template <class Open>
auto as_intensity(const Open& open) try {
  return open();
} catch (const InvalidArgument& error) {
  io::Message message = error.internal();
  for (io::Message::Part& part : message.parts) {
    auto* option = std::get_if<io::Option>(&part);
    if (option != nullptr && (option->name == "page" || option->name == "channel"))
      option->name.insert(0, "intensity_");
  }
  throw InvalidArgument(message);
}

}  // namespace

void BlobImages::add_options(Command& command) {
  command.repeated(
      "--intensity", "[NAME=]FILE",
      [this](const std::string& text) { parse_value(text, intensities_.emplace_back().pattern); },
      "Add the mean, min, max, sum and std of this image;\nagain, with names, for several");
  command.option("--intensity-page", "N", page_, "Its page, if that is not --page");
  command.each(
      "--intensity-channel", "N|all",
      [this](const std::string& text) {
        all_channels_ = text == "all";
        if (!all_channels_) parse_value(text, channel_);
      },
      "Its channel, if that is not --channel");
  command.option("--within", "LABELS", within_,
                 "Add the label of this image that covers most of each blob");
}

void BlobImages::settle(const Reading& reading, const std::vector<std::string>& inputs) {
  if (all_channels_ && intensities_.empty()) intensities_.emplace_back();
  for (Named& image : intensities_) {
    const std::size_t sign = image.pattern.find_first_of("=/");
    const bool is_a_file = std::ranges::any_of(inputs, [&](const std::string& input) {
      std::error_code ignored;
      return std::filesystem::exists(for_input(image.pattern, input), ignored);
    });
    if (sign == std::string::npos || image.pattern[sign] != '=' || is_a_file) continue;
    if (sign == 0 || sign + 1 == image.pattern.size()) {
      throw InvalidArgument(
          fmt::format("--intensity: {} is not NAME=FILE", io::in_quotes(image.pattern)));
    }
    image = {image.pattern.substr(0, sign), image.pattern.substr(sign + 1)};
  }
  for (const std::string& file : files_for(reading, "{name}")) {
    if (std::error_code ignored; reading.options.stack ||
                                 !std::filesystem::is_directory(file, ignored) ||
                                 file != for_input(file, "any"))
      continue;
    const std::string example = std::filesystem::path(file) / "{name}.tif";
    throw InvalidArgument(
        fmt::format("{}: this is a folder; name each input's image, as in '{}'", file, example));
  }
}

ReadOptions BlobImages::intensity_options(const Reading& reading, const Named& image) const {
  ReadOptions own = reading.options;
  if (!image.pattern.empty()) own.slices.clear();
  own.by = By::selection;
  if (page_) own.page = page_;
  if (page_) own.time.reset();
  return own;
}

std::string BlobImages::file_of(const Reading& reading, const Named& image,
                                const std::string& input) {
  return image.pattern.empty() ? input : reading.path_for(image.pattern, input);
}

std::vector<std::string> BlobImages::files_for(const Reading& reading,
                                               const std::string& input) const {
  std::vector<std::string> files{reading.path_for(within_, input)};
  for (const Named& image : intensities_) files.push_back(file_of(reading, image, input));
  return files;
}

std::vector<BlobImages::Channel> BlobImages::channels_of(const Reading& reading, const Named& image,
                                                         const std::string& input) const {
  if (!all_channels_)
    return {{image.name.empty() ? "intensity" : image.name,
             channel_ ? channel_ : reading.options.channel}};
  const std::string file = file_of(reading, image, input);
  if (std::error_code ignored; file == "-" || std::filesystem::is_other(file, ignored))
    throw InvalidArgument("--intensity-channel all reads a file for each channel, so not a pipe");
  const ReadOptions own = intensity_options(reading, image);
  std::vector<Channel> channels(as_intensity([&] { return io::colour_channels_of(file, own); }));
  for (std::int64_t i = 0; i < std::ssize(channels); ++i)
    channels[i] = {fmt::format("{}{}channel{}", image.name, image.name.empty() ? "" : "_", i), i};
  return channels;
}

std::vector<Note> BlobImages::open(const Reading& reading, const std::string& input,
                                   const GridView& grid, Measurements& wanted) const {
  std::vector<Note> notes;
  std::vector<std::string> noted{input};
  const auto opened = [&](const std::string& file, ReadOptions options) {
    options.internal.dimensions =
        grid.internal.volume ? detail::Dimensions::three : detail::Dimensions::two;
    const io::Image image = io::open_image(file, options);
    reading.outputs->expect_not_written(image.companions);
    if (std::ranges::count(noted, file) == 0)
      notes.insert(notes.end(), image.notes.begin(), image.notes.end());
    noted.push_back(file);
    return image.grid;
  };
  for (const Named& image : intensities_) {
    for (const auto& [name, number] : channels_of(reading, image, input)) {
      const std::string file = file_of(reading, image, input);
      ReadOptions own = intensity_options(reading, image);
      own.channel = number;
      wanted.intensities.push_back({name, as_intensity([&] { return opened(file, own); })});
      std::error_code ignored;
      if (reading.options.by == By::label && own.page == reading.options.page &&
          own.channel == reading.options.channel &&
          std::filesystem::equivalent(file, input, ignored)) {
        notes.push_back({Note::Kind::hint,
                         "its intensity image is the label image itself; to pair a_masks.png with "
                         "a.png, write {name%_masks}"});
      }
    }
  }
  const std::string parents = reading.path_for(within_, input);
  ReadOptions of_labels = reading.options;
  of_labels.slices.clear();
  of_labels.by = By::label;
  if (!within_.empty()) wanted.within = opened(parents, of_labels);
  return notes;
}

void BlobImages::add_widest(const Reading& reading, const std::vector<std::string>& inputs,
                            const GridView& empty, Measurements& wanted) const {
  for (const Named& image : intensities_) {
    std::vector<Channel> most;
    for (const std::string& input : inputs) {
      try {
        if (auto own = channels_of(reading, image, input); own.size() > most.size())
          most = std::move(own);
      } catch (const Error&) {
        continue;  // It is reported when its turn comes.
      }
    }
    for (const Channel& channel : most) wanted.intensities.push_back({channel.name, empty});
  }
  if (!within_.empty()) wanted.within = empty;
}

}  // namespace bitgrid::cli
