#include "haptics/frame_levels.hpp"

#include "haptics/cursor.hpp"

namespace troupe::haptics {

float felt_share(const PlayerState& state, std::size_t voice) {
  const Voice& playing = state.voices[voice];
  const bool is_felt =
      clip_of(playing).actuators != 0 && playing.speed != 0 && (playing.locks & part::touch) == 0;
  return is_felt ? share_of(state, voice) : 0;
}

void write_levels(const PlayerState& state, float gain, std::optional<float> interpolant, float* channels) {
  std::array<Mix, actuator_count> mixes;
  std::array<const std::vector<std::uint32_t>*, actuator_count> targets{};
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    const float share = felt_share(state, i) * gain;
    if (share == 0) continue;
    const Voice& voice = state.voices[i];
    Cursor(clip_of(voice))
        .for_each_strand(played_at(voice, state.now), interpolant, [&](const Strand& strand) {
          const std::vector<std::uint32_t>& bound = voice.binding->effects[strand.launch->target].channels;
          if (bound.size() < 2) return;  // The body lacks this actuator.
          targets[strand.actuator] = &bound;
          mixes[strand.actuator].add(share * strand.pulsed_level(), strand.sharpness);
        });
  }
  for (std::size_t actuator = 0; actuator < actuator_count; ++actuator) {
    if (targets[actuator] == nullptr) continue;
    channels[targets[actuator]->front()] = mixes[actuator].level();
    channels[targets[actuator]->back()] = mixes[actuator].sharpness();
  }
}

}  // namespace troupe::haptics
