#include "production/rendering.hpp"

#include "base/text.hpp"
#include "production/feeling.hpp"
#include "production/media_paths.hpp"
#include "production/painter.hpp"
#include "production/take_assets.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::production {
namespace {

void tell_of(const Take& take, Report report, Listener& listener) {
  excuse_errors(report);
  listener.tell(report, take.picks()[0].document->path);
}

void warn_if_motionless(const Take& take, Report& report) {
  if (take.shows_robot() && !take.is_only_touch() &&
      !take.body().find(robot::vector_body().channels()[0].name))
    report.warn("", "nothing in this clip moves the robot", "`troupe sample` shows its channels");
}

/// Calls `use` with a painter for the take.
template <class Use>
Result<void> with_painter(const Take& take, const RenderArguments& arguments, Assets& assets, Report& report,
                          const Use& use) {
  const robot::SpriteLibrary sprites =
      take.shows_robot() ? sprites_of(take, arguments.image_map, assets, report) : robot::SpriteLibrary();
  auto painter = Painter::create(take, arguments, sprites, report);
  return painter ? use(*painter) : failure(painter.error());
}

Result<void> paint_frames(const Take& take, Painter& painter, const OnPicture& on_picture) {
  Result<void> taken;
  const auto flush = [&] {
    for (const Image& picture : painter.paint()) {
      if (taken) taken = on_picture(picture);
    }
  };
  take.run(Take::Visits::even_frames,
           [&](const Performer& performer, const Frame& frame, std::span<const Event> /*events*/) {
             painter.add(performer, frame);
             if (painter.is_full()) flush();
             return taken.has_value();
           });
  flush();
  return taken;
}

Result<void> write_pictures(const Take& take, const RenderArguments& arguments, media::FrameFormat format,
                            const fs::path& output, Assets& assets, Listener& listener, Report& report) {
  warn_if_motionless(take, report);
  media::FrameWriterOptions options{.format = format, .period = take.frame_time(1)};
  if (format == media::FrameFormat::mp4) options.sounds = sounds_of(take, assets, report);
  return with_painter(take, arguments, assets, report, [&](Painter& painter) -> Result<void> {
    const auto writer = media::FrameWriter::open(output, options, report);
    if (!writer) return failure(writer.error());
    const auto meter = listener.begin("Rendering " + output.string(), take.frame_count());
    const auto add = [&](const Image& picture) {
      meter->step(1);
      return (*writer)->add(picture);
    };
    return paint_frames(take, painter, add).and_then([&] { return (*writer)->finish(); });
  });
}

Result<void> write_wav(const Take& take, const RenderArguments& arguments, const fs::path& output,
                       Assets& assets, Listener& listener, Report& report) {
  const bool wants_touch = take.is_only_touch() || !arguments.play.touch.device.empty();
  if (arguments.signal ? arguments.signal != RenderArguments::Signal::sound : wants_touch) {
    if (take.actuators() == 0) report.warn({}, "nothing haptic is launched, so the signal is silent");
    return write_signal(take, arguments, output, listener, report);
  }
  if (!arguments.signal && take.actuators() != 0)
    report.note({}, "this is the clip's sound", "--signal drive writes its touch");
  return media::write_mix(output, sounds_of(take, assets, report), take.length(), report);
}

}  // namespace

Result<Medium> medium_of(const RenderArguments& arguments) {
  std::string name = arguments.format;
  if (name.empty())
    name = names_folder(arguments.output) ? "gif" : fs::path(arguments.output).extension().string();
  name = lower_case(name.substr(name.starts_with('.') ? 1 : 0));
  const std::optional<media::FrameFormat> pictures = media::frame_format_named(name);
  if (pictures || name == "wav") return Medium{name, pictures};
  return failure({},
                 name.empty() ? "the name " + in_quotes(arguments.output) + " does not tell the format"
                              : "nothing can be rendered as " + in_quotes(name),
                 "use .gif, .mp4, .wav or dir/%04d.png, or give --to");
}

Result<void> check_output(const RenderArguments& arguments, const Medium& medium, Listener& listener) {
  if (InputFiles(arguments.play.input).contains(arguments.output))
    return failure(is_an_input(arguments.output));
  Report naming;
  check_extension(arguments.output, medium.name, "." + medium.name, naming);
  listener.tell(naming);
  return {};
}

Result<void> write_take(const Take& take, const RenderArguments& arguments, const Medium& medium,
                        const fs::path& output, Assets& assets, Listener& listener) {
  for (const Pick& pick : take.picks()) {
    if (auto spared = spare_files(output, files_used_by(*pick.document)); !spared) return spared;
  }
  Report report;
  auto written = medium.pictures
                     ? write_pictures(take, arguments, *medium.pictures, output, assets, listener, report)
                     : write_wav(take, arguments, output, assets, listener, report);
  tell_of(take, std::move(report), listener);
  if (!written && written.error().file.empty()) written.error().file = output.string();
  return written;
}

Result<void> paint_take(const Take& take, const RenderArguments& arguments, Assets& assets,
                        Listener& listener, const OnPicture& on_picture) {
  Report report;
  warn_if_motionless(take, report);
  auto painted = with_painter(take, arguments, assets, report,
                              [&](Painter& painter) { return paint_frames(take, painter, on_picture); });
  tell_of(take, std::move(report), listener);
  return painted;
}

}  // namespace troupe::production
