#include <algorithm>

#include "base/text.hpp"
#include "console.hpp"
#include "feeling.hpp"
#include "made_scores.hpp"
#include "media_paths.hpp"
#include "painter.hpp"
#include "playable.hpp"
#include "take_assets.hpp"
#include "troupe/media/frame_writer.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::cli {
namespace {

/// Pictures in some format, or else a WAV.
using Kind = std::optional<media::FrameFormat>;

Result<void> write_pictures(const Take& take, Painter& painter, media::FrameWriter& writer,
                            const fs::path& output) {
  Progress progress("Rendering " + output.string(), take.frame_count());
  Result<void> written;
  const auto flush = [&] {
    for (const Image& picture : painter.paint()) {
      if (written) written = writer.add(picture);
      progress.step();
    }
  };
  take.run(Take::Visits::even_frames,
           [&](const Performer& performer, const Frame& frame, std::span<const Event> /*events*/) {
             painter.add(performer, frame);
             if (painter.is_full()) flush();
             return written.has_value();
           });
  flush();
  return written ? writer.finish() : written;
}

Result<void> write_wav(const Take& take, const RenderArguments& arguments, const fs::path& output,
                       Assets& assets, Report& report) {
  const bool wants_touch = take.is_only_touch() || !arguments.play.touch.device.empty();
  if (arguments.signal ? arguments.signal != RenderArguments::Signal::sound : wants_touch) {
    if (take.actuators() == 0) report.warn({}, "nothing haptic is launched, so the signal is silent");
    return write_signal(take, arguments, output, report);
  }
  if (!arguments.signal && take.actuators() != 0)
    report.note({}, "this is the clip's sound", "--signal drive writes its touch");
  return media::write_mix(output, sounds_of(take, assets, report), take.length(), report);
}

Result<void> write_take(const Take& take, const RenderArguments& arguments, Kind kind, const fs::path& output,
                        Assets& assets, Report& report) {
  if (!kind) return write_wav(take, arguments, output, assets, report);
  if (take.shows_robot() && !take.is_only_touch() &&
      !take.body().find(robot::vector_body().channels()[0].name))
    report.warn("", "nothing in this clip moves the robot", "`troupe sample` shows its channels");
  media::FrameWriterOptions options{.format = kind, .period = take.frame_time(1)};
  if (kind == media::FrameFormat::mp4) options.sounds = sounds_of(take, assets, report);
  const robot::SpriteLibrary sprites =
      take.shows_robot() ? sprites_of(take, arguments.image_map, assets, report) : robot::SpriteLibrary();
  auto painter = Painter::create(take, arguments, sprites, report);
  if (!painter) return failure(painter.error());
  const auto writer = media::FrameWriter::open(output, options, report);
  return writer ? write_pictures(take, *painter, **writer, output) : failure(writer.error());
}

Exit render_take(const Result<Take>& take, const RenderArguments& arguments, Kind kind,
                 const fs::path& output, Assets& assets) {
  if (!take) return refuse(take.error(), arguments.play.input);
  for (const Pick& pick : take->picks()) {
    if (const auto spared = spare_files(output, files_used_by(*pick.document)); !spared)
      return refuse(spared.error());
  }
  Report report;
  const auto written = write_take(*take, arguments, kind, output, assets, report);
  excuse_errors(report);
  tell(report, take->picks()[0].document->path);
  return written ? Exit::success : refuse(written.error(), output);
}

/// A folder gets a file, or a folder of frames, for each clip.
Exit render_into_folder(const Playable& playable, const RenderArguments& arguments, Kind kind,
                        const std::string& format, Assets& assets, Casting& casting) {
  OutputNames names;
  const auto render_as = [&](const Result<Take>& take, std::string_view name) {
    if (!take) return refuse(take.error(), arguments.play.input);
    const bool has_frames = kind == media::FrameFormat::png;
    Report renaming;
    fs::path output = names.claim(arguments.output, name, has_frames ? "" : "." + format,
                                  take->picks()[0].document->path, renaming);
    if (has_frames) output /= "%04d.png";
    tell(renaming);
    const Exit status = render_take(take, arguments, kind, output, assets);
    if (status == Exit::success) print(printable(output.string()) + "\n");
    return status;
  };
  const PlayArguments& play = arguments.play;
  if (!play.clip.empty() || !play.triggers.empty()) {
    return render_as(Take::of(playable.documents, play, assets, casting),
                     play.clip.empty() ? play.triggers[0] : play.clip);
  }
  Exit status = Exit::success;
  for (const Document& document : playable.documents) {
    for (const Timeline& timeline : document.score.timelines) {
      status = std::max(
          status, render_as(Take::of({&document, timeline.name}, play, assets, casting), timeline.name));
    }
  }
  return status;
}

std::string format_of(const RenderArguments& arguments) {
  std::string format = arguments.format;
  if (format.empty())
    format = names_folder(arguments.output) ? "gif" : fs::path(arguments.output).extension().string();
  return lower_case(format.substr(format.starts_with('.') ? 1 : 0));
}

bool can_render(const RenderArguments& arguments) {
  const std::string format = format_of(arguments);
  return media::frame_format_named(format) || format == "wav";
}

/// `made`, if given, stands in for what the input holds.
Exit render_from(const RenderArguments& arguments, std::optional<Document> made) {
  const bool to_folder = names_folder(arguments.output);
  const std::string format = format_of(arguments);
  const Kind kind = media::frame_format_named(format);
  if (!can_render(arguments)) {
    return wrong_usage(format.empty()
                           ? "the name " + in_quotes(arguments.output) + " does not tell the format"
                           : "nothing can be rendered as " + in_quotes(format),
                       "use .gif, .mp4, .wav or dir/%04d.png, or give --to");
  }

  if (InputFiles(arguments.play.input).contains(arguments.output))
    return refuse(is_an_input(arguments.output));
  Report naming;
  check_extension(arguments.output, format, "." + format, naming);
  tell(naming);
  const fs::path output = arguments.output == standard_output ? "/dev/stdout" : arguments.output;

  auto assets = Assets::open(arguments.play.input, arguments.play.assets);
  if (!assets) return refuse(assets.error());
  const Playable playable =
      made ? Playable{{std::move(*made)}, Exit::success} : read_playable(arguments.play, *assets);
  if (playable.documents.empty()) return playable.status;
  Casting casting(arguments.play.character, true);
  return std::max(playable.status,
                  to_folder ? render_into_folder(playable, arguments, kind, format, *assets, casting)
                            : render_take(Take::of(playable.documents, arguments.play, *assets, casting),
                                          arguments, kind, output, *assets));
}

}  // namespace

tl::expected<std::optional<FormatInfo>, Exit> format_to_make(const RenderArguments& arguments) {
  const std::optional<FormatInfo> format = output_format(arguments.output, arguments.format);
  // A WAV is rendered, since that can hold sound as well as touch.
  if (format && format->name != "wav") return format;
  if (can_render(arguments)) return std::nullopt;
  return tl::unexpected(refuse_format(arguments.output, arguments.format, ", gif, mp4 or dir/%04d.png"));
}

Exit render(const RenderArguments& arguments) {
  return render_from(arguments, std::nullopt);
}

Exit render_made(Document document, const RenderArguments& arguments) {
  return render_from(arguments, std::move(document));
}

}  // namespace troupe::cli
