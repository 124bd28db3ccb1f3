#include "show/presence.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "avatar/skeleton.hpp"
#include "troupe/cast/stock.hpp"

namespace troupe::show {
namespace {

constexpr int talk_layer = 0;
constexpr int walk_layer = 1;
constexpr double hip_heights_per_walk_loop = 1.1;
constexpr double fastest_walk_rate = 2.2;
constexpr Time speech_length = 20_ms;
constexpr Time longest_silence = 500_ms;
constexpr std::size_t mouth_size = viseme_names.size() + 2;
constexpr float full = 255;

}  // namespace

std::string mouth_bytes(const MouthFrame& frame) {
  std::string bytes;
  const auto put = [&](float level) { bytes.push_back(static_cast<char>(std::lround(level * full))); };
  for (const float weight : frame.weights) put(weight);
  put(frame.emphasis);
  put(frame.speaking ? 1 : 0);
  return bytes;
}

Presence::Presence(const Actor& actor, std::uint64_t seed) : performer_(actor.character, {.seed = seed}) {
  const auto* file = std::get_if<Gltf>(&actor.model);
  if (file == nullptr) return;
  const Skeleton skeleton(file->avatar());
  if (!skeleton.is_humanoid()) return;
  const std::array loops{stock::loop("talk", file->avatar()).value(),
                         stock::loop("walk", file->avatar()).value()};
  performer_ = Performer(actor.character.including(loops), {.seed = seed});
  for (const int layer : {talk_layer, walk_layer}) {
    [[maybe_unused]] const auto played =
        performer_.play(Binding(loops[layer], body()), {.layer = layer, .weight = 0, .loops = for_ever});
    assert(played && "the loop was bound to this body");
  }
  stride_per_second_ =
      hip_heights_per_walk_loop * skeleton.hips_height() / loops[walk_layer].duration().seconds();
}

const Frame& Presence::at(Time world) {
  if (!origin_) origin_ = world;
  performer_.advance(world - *origin_, frame_);
  if (performer_.now() - last_spoken_ > longest_silence) set_speaking(false);
  return frame_;
}

void Presence::emote(std::string_view name) {
  if (name == emote_) return;
  using Handling = EmoteOptions::Handling;
  [[maybe_unused]] const auto ended = performer_.emote(emote_, {.handling = Handling::one_way_off});
  emote_ = name;
  [[maybe_unused]] const auto begun = performer_.emote(emote_, {.handling = Handling::one_way_on});
}

void Presence::walk(double speed) {
  const double rate = stride_per_second_ > 0 ? speed / stride_per_second_ : 0;
  const bool is_walking = rate > 0.15;
  if (is_walking) performer_.set_rate(std::clamp(rate, 0.6, fastest_walk_rate), walk_layer);
  if (is_walking != is_walking_) performer_.set_weight(is_walking ? 1 : 0, walk_layer, 200_ms);
  is_walking_ = is_walking;
}

void Presence::speak(std::string_view mouth) {
  if (mouth.size() != mouth_size) return;
  const auto level = [&](std::size_t index) {
    return static_cast<float>(static_cast<unsigned char>(mouth[index])) / full;
  };
  VisemeWeights weights{};
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = level(i);
  performer_.speak(weights, speech_length / 2);
  if (level(weights.size()) > 0) performer_.emphasize(level(weights.size()));
  set_speaking(level(weights.size() + 1) > 0);
  last_spoken_ = performer_.now();
}

void Presence::set_speaking(bool is_speaking) {
  if (is_speaking == is_speaking_) return;
  is_speaking_ = is_speaking;
  performer_.set_speaking(is_speaking);
  performer_.set_weight(is_speaking ? 1 : 0, talk_layer, 600_ms);
}

}  // namespace troupe::show
