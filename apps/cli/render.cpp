#include <algorithm>

#include "base/text.hpp"
#include "console.hpp"
#include "made_scores.hpp"
#include "production/outputs.hpp"
#include "production/playable.hpp"
#include "production/rendering.hpp"

namespace troupe::cli {
namespace {

Exit render_take(const Result<Take>& take, const RenderArguments& arguments, const Medium& medium,
                 const fs::path& output, Assets& assets) {
  if (!take) return refuse(take.error(), arguments.play.input);
  const auto written = write_take(*take, arguments, medium, output, assets, terminal());
  return written ? Exit::success : refuse(written.error());
}

/// A folder gets a file, or a folder of frames, for each clip.
Exit render_into_folder(const Playable& playable, const RenderArguments& arguments, const Medium& medium,
                        Assets& assets, Casting& casting) {
  OutputNames names;
  const auto render_as = [&](const Result<Take>& take, std::string_view name) {
    if (!take) return refuse(take.error(), arguments.play.input);
    const bool has_frames = medium.pictures == media::FrameFormat::png;
    Report renaming;
    fs::path output = names.claim(arguments.output, name, has_frames ? "" : "." + medium.name,
                                  take->picks()[0].document->path, renaming);
    if (has_frames) output /= "%04d.png";
    tell(renaming);
    const Exit status = render_take(take, arguments, medium, output, assets);
    if (status == Exit::success) print(printable(output.string()) + "\n");
    return status;
  };
  const PlayArguments& play = arguments.play;
  if (!play.clip.empty() || !play.triggers.empty()) {
    return render_as(Take::of(playable.documents, play, assets, casting, terminal()),
                     play.clip.empty() ? play.triggers[0] : play.clip);
  }
  Exit status = Exit::success;
  for (const Document& document : playable.documents) {
    for (const Timeline& timeline : document.score.timelines) {
      status = std::max(
          status,
          render_as(Take::of({&document, timeline.name}, play, assets, casting, terminal()), timeline.name));
    }
  }
  return status;
}

/// `made`, if given, stands in for what the input holds.
Exit render_from(const RenderArguments& arguments, std::optional<Document> made) {
  const bool to_folder = names_folder(arguments.output);
  const Result<Medium> medium = medium_of(arguments);
  if (!medium) return wrong_usage(medium.error());

  if (const auto checked = check_output(arguments, *medium, terminal()); !checked)
    return refuse(checked.error());
  const fs::path output = arguments.output == standard_output ? "/dev/stdout" : arguments.output;

  auto assets = Assets::open(arguments.play.input, arguments.play.assets, terminal());
  if (!assets) return refuse(assets.error());
  const Playable playable =
      made ? Playable{{std::move(*made)}} : read_playable(arguments.play, *assets, terminal());
  if (playable.documents.empty()) return status_of(playable.has_faults);
  Casting casting(arguments.play.character, true, terminal());
  return std::max(
      status_of(playable.has_faults),
      to_folder ? render_into_folder(playable, arguments, *medium, *assets, casting)
                : render_take(Take::of(playable.documents, arguments.play, *assets, casting, terminal()),
                              arguments, *medium, output, *assets));
}

}  // namespace

tl::expected<std::optional<FormatInfo>, Exit> format_to_make(const RenderArguments& arguments) {
  const std::optional<FormatInfo> format = output_format(arguments.output, arguments.format);
  // A WAV is rendered, since that can hold sound as well as touch.
  if (format && format->name != "wav") return format;
  if (medium_of(arguments)) return std::nullopt;
  return tl::unexpected(
      wrong_usage(no_such_format(arguments.output, arguments.format, ", gif, mp4 or dir/%04d.png")));
}

Exit render(const RenderArguments& arguments) {
  return render_from(arguments, std::nullopt);
}

Exit render_made(Document document, const RenderArguments& arguments) {
  return render_from(arguments, std::move(document));
}

}  // namespace troupe::cli
