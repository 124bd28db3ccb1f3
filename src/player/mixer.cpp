#include "player/mixer.hpp"

#include <algorithm>

#include "player/kernels.hpp"
#include "player/moment.hpp"
#include "player/rotations.hpp"
#include "player/wave.hpp"

namespace troupe {
namespace {

void add_effect(const Binding::Data& binding, const Sounding& sounding, float gain, Parts locks,
                Block* channels) {
  const PackedLaunch& launch = *sounding.launch;
  const PackedEffect& effect = binding.clip.data().effects[launch.target];
  const BoundEffect& bound = binding.effects[launch.target];
  if (!bound.curves.empty()) {
    const Wide stretched = Wide{sounding.elapsed.us} * effect.curve.times.last().us / launch.length.us;
    mix_curves(bound.curves, {static_cast<std::int64_t>(stretched)}, Blend::adding(gain), locks, channels);
    return;
  }
  const auto* wave = std::get_if<Wave>(&effect.shape);
  if (wave == nullptr) return;
  const float value = gain * wave_value(*wave, sounding.elapsed, launch.length, launch.period);
  for (const std::uint32_t channel : bound.channels) {
    if ((binding.body.data().channels[channel].part & locks) == 0) floats(channels)[channel] += value;
  }
}

/// Adds the voice's share of the change that it would make to `beneath`. `counted` is the share that
/// `channels` stands for so far, and `alone` is scratch.
void add_voice(const PlayerState& state, std::size_t index, float& counted, const Block* beneath,
               Block* channels, Block* alone) {
  const float share = share_of(state, index);
  const Voice& voice = state.voices[index];
  const std::vector<Block>& rest = state.body.data().rest;
  const Block* reference = voice.additive ? rest.data() : beneath;
  std::copy_n(reference, rest.size(), alone);
  apply_clip(*voice.binding, played_at(voice, state.now), voice.locks, alone);
  // Rotations are averaged one into the next, so that a cross-fade goes the short way between its two clips.
  if (!voice.additive) counted += share;
  take_rotations(state.body, floats(alone), floats(reference),
                 voice.additive || share == 0 ? share : share / counted, voice.additive, floats(channels));
  add_difference(channels, alone, reference, share, rest.size());
}

void mix_layer(const PlayerState& state, std::size_t first, std::size_t end, Block* channels,
               Block* scratch) {
  const Voice& only = state.voices[first];
  if (end == first + 1 && !only.additive) {
    const float share = share_of(state, first);
    const Time played = played_at(only, state.now);
    if (only.binding->plain) {
      mix_curves(only.binding->own_curves, played, Blend::replacing(share), only.locks, channels);
      return;
    }
    if (share == 1) {
      apply_clip(*only.binding, played, only.locks, channels);
      return;
    }
  }
  const std::size_t blocks = state.body.data().rest.size();
  Block* beneath = scratch + blocks;
  std::copy_n(channels, blocks, beneath);
  float counted = 1;
  for (std::size_t voice = first; voice < end; ++voice) {
    if (!state.voices[voice].additive) counted = std::max(counted - share_of(state, voice), 0.0F);
  }
  for (std::size_t voice = first; voice < end; ++voice)
    add_voice(state, voice, counted, beneath, channels, scratch);
}

}  // namespace

void apply_clip(const Binding::Data& binding, Time played, Parts locks, Block* channels) {
  const Clip::Data& clip = binding.clip.data();
  if (binding.plain) return mix_curves(binding.own_curves, played, Blend::replacing(1), locks, channels);
  Moment moment(clip, clip.frame_time(played));
  for (const Scene& scene : moment.scenes()) {
    const Time cursor = clip.sections[scene.section].repeats.written_at(scene.elapsed);
    mix_curves(binding.sections[scene.section], cursor, Blend::replacing(scene.weight), locks, channels);
  }
  if (clip.effects.empty()) return;
  SoundingList effects;
  moment.find_effects(effects);
  for (const Sounding& sounding : effects) {
    add_effect(binding, sounding, sounding.launch->magnitude * moment.scene_of(sounding).weight, locks,
               channels);
  }
}

void mix_voices(const PlayerState& state, std::size_t first, std::size_t end, Block* channels,
                Block* scratch) {
  for (; first < end; first = layer_end(state, first)) {
    mix_layer(state, first, layer_end(state, first), channels, scratch);
  }
}

}  // namespace troupe
