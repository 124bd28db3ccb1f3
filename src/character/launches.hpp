#pragma once

#include "base/vectors.hpp"
#include "character/character_data.hpp"
#include "player/moment.hpp"
#include "player/voice.hpp"

namespace troupe {

/// One launch of an emote or a look that is under way.
struct Launched {
  const Voice& voice;
  const VoiceRecord& record;
  const PackedLaunch& launch;
  Time played;  ///< Of its clip.
  Time elapsed;
  Time length;  ///< Cut to the end of its timeline, so that it has gone by then and never jumps.
  float weight;

  /// The voice's position when it began.
  [[nodiscard]] Time start() const { return voice.loop_start + played - elapsed; }

  /// Null if the character has no such emote.
  [[nodiscard]] const BakedExpression* emote(const Character::Data& character) const {
    const std::vector<std::uint32_t>& channels = voice.binding->effects[launch.target].channels;
    const std::int32_t index = channels.empty() ? -1 : character.emote_of_channel[channels[0]];
    return index < 0 ? nullptr : &character.emotes.expressions[static_cast<std::size_t>(index)];
  }

  /// A pose is held to fill the launch. A gesture keeps its own pace, unless it must hurry.
  [[nodiscard]] Timing timing_of(const BakedExpression& emote, const Controller& controller) const {
    if (controller.gesture == Time{}) return controller.timing.launched(length, emote.length);
    return length < controller.gesture ? controller.timing.scaled(fraction(length, controller.gesture))
                                       : controller.timing;
  }
};

/// A clip in the robot's profile shows one frame for a whole tick.
enum class Clock { of_frames, exact };

/// Calls `visit(shape, launched)` for each launch of this kind whose part is not locked, oldest first.
template <class Shape, class Visit>
void for_each_launch(const PlayerState& state, Parts part, Clock clock, const Visit& visit) {
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    const Voice& voice = state.voices[i];
    if (!voice.binding->directs || (voice.locks & part) != 0) continue;
    const Clip::Data& clip = clip_of(voice);
    const Time exact = played_at(voice, state.now);
    const Time played = clock == Clock::exact ? exact : clip.frame_time(exact);
    Moment moment(clip, played);
    SoundingList effects;
    moment.find_effects(effects);
    for (const Sounding& sounding : effects) {
      const PackedLaunch& launch = *sounding.launch;
      const Scene& scene = moment.scene_of(sounding);
      const auto* shape = std::get_if<Shape>(&clip.effects[launch.target].shape);
      if (shape == nullptr || scene.remaining <= Time{}) continue;
      visit(*shape, Launched{voice, state.records[i], launch, played, sounding.elapsed,
                             std::min(launch.length, sounding.elapsed + scene.remaining),
                             saturated(launch.magnitude) * scene.weight * share_of(state, i)});
    }
  }
}

}  // namespace troupe
