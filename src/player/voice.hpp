#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "player/binding_data.hpp"
#include "troupe/player/player.hpp"

// A voice's clock and fades, as functions of the player's time.

namespace troupe {

using detail::PlayerState;
using detail::Ramp;
using detail::Voice;
using detail::VoiceRecord;

struct detail::Access {
  template <class SomePlayer>
  static auto& state(SomePlayer& player) {
    return player.state_;
  }
};

inline PlayerState& state_of(Player& player) {
  return detail::Access::state(player);
}
inline const PlayerState& state_of(const Player& player) {
  return detail::Access::state(player);
}

__extension__ using Wide = __int128;

inline constexpr int speed_bits = 32;
inline constexpr std::int64_t normal_speed = std::int64_t{1} << speed_bits;

inline const Clip::Data& clip_of(const Voice& voice) {
  return voice.binding->clip.data();
}

/// Counted from the start of the first loop, and running on past the end.
inline Time position_at(const Voice& voice, Time now) {
  const Time elapsed = now - voice.anchor;
  if (voice.speed == normal_speed) [[likely]]
    return std::min(voice.anchor_position + elapsed, Time::endless());
  const Wide position = voice.anchor_position.us + (Wide{elapsed.us} * voice.speed >> speed_bits);
  return {static_cast<std::int64_t>(std::min<Wide>(position, Time::endless().us))};
}

/// The first time at which the voice is at or past `position`; endless if it never will be.
inline Time time_of(const Voice& voice, Time position) {
  const Time ahead = position - voice.anchor_position;
  if (ahead <= Time{}) return voice.anchor;
  if (voice.speed == 0 || position >= Time::endless()) return Time::endless();
  if (voice.speed == normal_speed) return std::min(voice.anchor + ahead, Time::endless());
  const Wide time = voice.anchor.us + ((Wide{ahead.us} << speed_bits) + voice.speed - 1) / voice.speed;
  return {static_cast<std::int64_t>(std::min<Wide>(time, Time::endless().us))};
}

/// Within the present loop, stopping at its end.
inline Time played_at(const Voice& voice, Time now) {
  return std::min(position_at(voice, now) - voice.loop_start, voice.binding->duration);
}

inline Ramp ramp_from(float from, Time now, Time length) {
  return {now, std::min(now + std::clamp(length, Time{}, longest_play), Time::endless()), from};
}

inline float value_at(const Ramp& ramp, float goal, Time now) {
  if (now >= ramp.end) return goal;
  return ramp.from +
         (goal - ramp.from) * static_cast<float>(fraction(now - ramp.start, ramp.end - ramp.start));
}

inline float weight_of(const PlayerState& state, std::size_t voice) {
  return value_at(state.records[voice].weight, state.voices[voice].weight, state.now);
}

/// How far the voice has faded in over those before it in its layer.
inline float entry_of(const PlayerState& state, std::size_t voice) {
  return value_at(state.records[voice].entry, 1, state.now);
}

/// One past the last voice in the layer of the voice `first`.
inline std::size_t layer_end(const PlayerState& state, std::size_t first) {
  std::size_t end = first + 1;
  while (end < state.voice_count && state.voices[end].layer == state.voices[first].layer) ++end;
  return end;
}

/// The voice's part in the result: its weight, less what cross-fades have yet to give it or have taken away.
inline float share_of(const PlayerState& state, std::size_t voice) {
  if (state.steady) return state.voices[voice].weight;  // The records lie in another cache line.
  float share = weight_of(state, voice) * entry_of(state, voice);
  for (std::size_t newer = voice + 1; newer < layer_end(state, voice); ++newer)
    share *= 1 - entry_of(state, newer);
  return share;
}

/// The voice that takes a layer's commands, if it has one.
inline std::optional<std::size_t> lead_voice(const PlayerState& state, int layer) {
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    if (state.voices[i].layer == layer && !state.records[i].leaving) return i;
  }
  return std::nullopt;
}

/// The source of every draw in one loop of one play.
inline Random random_of(const PlayerState& state, std::uint32_t serial, std::int64_t loop) {
  return state.random.at(serial).at(loop);
}

}  // namespace troupe
