#include "production/hearing.hpp"

#include "character/expression_names.hpp"
#include "character/loudness_rules.hpp"

namespace troupe::production {
namespace {

/// The usual triggers are all among the fifteen.
MouthFrame frame_of(const LoudnessPulse& pulse) {
  const LoudnessPulse::Shape& shape = pulse.shapes[0];
  const std::string_view name = shape.strength > 0 ? trigger_viseme({}, shape.trigger) : "";
  return {.time = pulse.time, .viseme = viseme_named(name).value_or(0), .level = 1};
}

Result<Score> score_by_loudness(Recording& recording, const Character& character,
                                const VoiceOptions& options) {
  const LoudnessSettings settings = loudness_for(character.sheet());
  Result<LoudnessSync> sync = LoudnessSync::create(settings, recording.format(), options.seed);
  if (!sync) return failure(sync.error());
  std::vector<LoudnessPulse> pulses;
  return recording.hear_loudness(*sync, [&](const LoudnessPulse& pulse) { pulses.push_back(pulse); })
      .and_then([&] { return score_of(pulses, settings, recording.duration(), character, options); });
}

Result<SpokenLine> hear_live(Recording& recording) {
  std::vector<MouthFrame> frames;
  return recording.hear_live([&](const MouthFrame& frame) { frames.push_back(frame); }).map([&] {
    return SpokenLine{recording.duration(), std::move(frames)};
  });
}

}  // namespace

Result<void> hear_mouth(Recording& recording, const ListeningArguments& how,
                        const std::optional<Transcript>& transcript, const Recording::OnFrame& on_frame) {
  if (how.loudness) {
    return LoudnessSync::create({}, recording.format()).and_then([&](LoudnessSync&& sync) {
      return recording.hear_loudness(sync, [&](const LoudnessPulse& pulse) { on_frame(frame_of(pulse)); });
    });
  }
  if (how.live) return recording.hear_live(on_frame);
  return recording.hear_offline(transcript).map([&](const SpokenLine& line) {
    for (const MouthFrame& frame : line.frames) on_frame(frame);
  });
}

void warn_if_mouthless(const Actor& actor, Listener& listener) {
  if (!expression_names(actor.character.sheet(), Expression::Kind::viseme).empty()) return;
  listener.tell({Severity::warning, actor.source, "",
                 "the character has no visemes, so its speech does not show",
                 "`troupe rig` says what it lacks"});
}

Result<Score> score_of_voice(Recording& recording, const Character& character,
                             const ListeningArguments& listening, const fs::path& place,
                             const VoiceOptions& options, Report& report) {
  if (listening.loudness || speaks_by_loudness(character.sheet())) {
    if (listening.text) report.warn({}, "the character's mouth follows loudness, so --text is not used");
    return score_by_loudness(recording, character, options);
  }
  return Transcripts::open(listening, report)
      .and_then([&](const Transcripts& transcripts) {
        return listening.live ? hear_live(recording) : recording.hear_offline(transcripts.of(place, report));
      })
      .and_then([&](const SpokenLine& line) { return score_of(line, character, options); });
}

}  // namespace troupe::production
