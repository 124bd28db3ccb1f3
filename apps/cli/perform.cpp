#include "base/text.hpp"
#include "console.hpp"
#include "disk/disk.hpp"
#include "made_scores.hpp"
#include "production/casting.hpp"
#include "production/hearing.hpp"
#include "production/outputs.hpp"

namespace troupe::cli {
namespace {

/// The way to the recording from its own folder. Empty if the output has no use for it, or it will be gone.
std::string media_path(const fs::path& input, const Recording& recording,
                       const std::optional<FormatInfo>& format, Report& report) {
  const bool is_score = format && (format->name == "troupe" || format->name == "ahap");
  const bool is_passing = input.native() == standard_input || recording.copy();
  if (!format)
    return is_passing ? recording.copy().value_or("/dev/stdin").string() : input.filename().string();
  if (is_score && as_utf8(input.filename().native()) != input.filename().native())
    report.warn({}, "its name is not UTF-8, so the score will not find it", "rename it");
  if (is_score && !is_passing) return input.filename().string();
  report.note({},
              is_score ? "the score has no track for the voice, which is not in a file"
                       : "this format does not hold the voice",
              is_score ? "add a media track" : "play the recording beside it, from the same moment");
  return {};
}

/// Takes out what was not asked for, so that the export does not list it as lost.
void fit_to(const FormatInfo& format, Score& score) {
  Timeline& timeline = score.timelines[0];
  if (format.name != "troupe") timeline.markers.clear();
  if (!format.touch_only) return;
  timeline.end.reset();
  std::erase_if(timeline.tracks, [](const Track& track) {
    return track.name != "touch" && !std::holds_alternative<Media>(track.content);
  });
}

}  // namespace

Exit perform(const VoiceArguments& arguments) {
  RenderArguments out = arguments.render;
  const fs::path input = out.play.input;
  const auto chosen = format_to_make(out);
  if (!chosen) return chosen.error();
  const std::optional<FormatInfo>& format = *chosen;
  const bool is_touch = format && format->touch_only;
  if (is_touch && arguments.no_touch)
    return wrong_usage("this format holds only touch, which --no-touch leaves out");
  if (is_folder(input)) return wrong_usage("a performance is made of one recording, not a folder");
  const ListeningArguments& listening = arguments.listening;
  const auto spared = spare_inputs(
      out.output, {input, listening.text.value_or(""), listening.dictionary, out.play.character.source});
  if (!spared) return refuse(spared.error());

  CharacterArguments& who = out.play.character;
  if (who.source.empty()) who.source = format && format->name.starts_with("vector") ? "vector" : "head";
  Report loading;
  const Result<Actor> actor = load_actor(disk(), who.source, who.idle, loading);
  if (!actor) return refuse(actor.error(), who.source);
  const std::string source = who.source;
  // Every other output loads the character again, and tells what that has to say.
  const bool is_score = format && format->name == "troupe";
  if (is_score || is_touch) {
    tell(loading, source);
    who = {};
  }

  Report report;
  std::optional<Progress> progress(std::in_place, "Listening", 100);
  Result<Recording> recording = Recording::open(input, false, report, percentages_for(*progress));
  if (!recording) return refuse(recording.error());
  const VoiceOptions options{
      .name = input.native() == standard_input ? "voice" : clip_name_for(input),
      .media_path = media_path(input, *recording, format, report),
      .mood = arguments.mood,
      .seed = out.play.seed,
      .touch = !arguments.no_touch &&
               (is_score || is_touch || (!format && out.view == RenderArguments::View::stage))};
  Result<Score> score =
      score_of_voice(*recording, actor->character, listening, input.filename(), options, report);
  progress.reset();
  if (!score) return refuse(score.error(), source);
  tell(report, name_of_input(input));
  if (format && !is_touch) warn_if_mouthless(*actor, terminal());
  if (format) fit_to(*format, *score);
  Document document{input, "troupe", std::move(*score)};
  if (!format) return render_made(std::move(document), out);
  return convert_made(
      std::move(document),
      {.input = input.string(), .output = out.output, .character = who, .seed = out.play.seed}, *format);
}

}  // namespace troupe::cli
