#include "troupe/player/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "player/kernels.hpp"
#include "player/schedule.hpp"
#include "score/place.hpp"

namespace troupe {
namespace {

std::int64_t speed_of(double rate) {
  constexpr double fastest = 1000;
  return rate > 0 ? std::llround(std::min(rate, fastest) * normal_speed) : 0;
}

float clamped_weight(float weight) {
  return weight > 0 ? std::min(weight, 1.0F) : 0;
}

void ramp_weight(PlayerState& state, std::size_t voice, float weight, Time fade) {
  state.records[voice].weight = ramp_from(weight_of(state, voice), state.now, fade);
  state.voices[voice].weight = weight;
}

/// Applies `command(index)` to the layer's lead voice, if it has one.
template <class Command>
void command_layer(PlayerState& state, int layer, const Command& command) {
  if (const auto voice = lead_voice(state, layer)) {
    command(*voice);
    reschedule(state);
  }
}

/// Opens a place after the layer's other voices. If all are taken, the oldest of some cross-fade gives way.
std::size_t make_room(PlayerState& state, int layer) {
  static_assert(PlayerState::max_voices > layer_count, "a full player must hold a cross-fade");
  if (state.voice_count == PlayerState::max_voices) {
    std::size_t outgoing = 0;
    while (layer_end(state, outgoing) == outgoing + 1) ++outgoing;
    remove_voices(state, outgoing, outgoing + 1);
    state.records[outgoing].entry = {};
  }
  std::size_t index = state.voice_count++;
  if (index == state.records.size()) state.records.emplace_back();
  for (; index > 0 && state.voices[index - 1].layer > layer; --index) {
    state.voices[index] = state.voices[index - 1];
    state.records[index] = std::move(state.records[index - 1]);
  }
  return index;
}

}  // namespace

Player::Player(const Body& body, std::uint64_t seed) : state_{.body = body, .random = Random(seed)} {}

Result<void> Player::play(const Binding& binding, const PlayOptions& options) {
  const Clip::Data& clip = binding.clip().data();
  if (!begins_with(state_.body, binding.data()->body)) {
    return failure(place_of(binding.clip().name()), "it is bound to another body than the player's",
                   "make the binding and the player from the same Body");
  }
  if (options.layer < 0 || options.layer >= layer_count) {
    return failure(place_of(binding.clip().name()), fmt::format("there is no layer {}", options.layer),
                   fmt::format("layers run from 0 to {}", layer_count - 1));
  }

  if (const auto replaced = lead_voice(state_, options.layer)) state_.records[*replaced].leaving = true;
  const bool can_loop =
      clip.loop_period() > Time{} && clip.duration() != Time::endless() && options.loops >= 0;
  const std::size_t index = make_room(state_, options.layer);
  state_.voices[index] = {.binding = binding.data().get(),
                          .weight = clamped_weight(options.weight),
                          .locks = options.locks,
                          .layer = static_cast<std::uint8_t>(options.layer),
                          .additive = options.additive};
  state_.records[index] = {.owner = binding.data(),
                           .rate = speed_of(options.rate),
                           .loops = can_loop ? options.loops : 1,
                           .entry = ramp_from(0, state_.now, options.fade),
                           .serial = state_.plays++,
                           .hold = options.hold};
  jump(state_, index,
       options.start_includes_repeats ? options.start : binding.clip().first_played(options.start));
  reschedule(state_);
  return {};
}

void Player::stop(int layer, Time fade) {
  for (std::size_t i = 0; i < state_.voice_count; ++i) {
    if (state_.voices[i].layer != layer) continue;
    state_.records[i].leaving = true;
    ramp_weight(state_, i, 0, fade);
  }
  reschedule(state_);
}

void Player::pause(int layer) {
  command_layer(state_, layer, [&](std::size_t voice) {
    state_.records[voice].paused = true;
    retime(state_, voice);
  });
}

void Player::resume(int layer) {
  command_layer(state_, layer, [&](std::size_t voice) {
    state_.records[voice].paused = false;
    retime(state_, voice);
  });
}

void Player::seek(Time position, int layer) {
  command_layer(state_, layer, [&](std::size_t voice) { jump(state_, voice, position); });
}

void Player::set_rate(double rate, int layer) {
  command_layer(state_, layer, [&](std::size_t voice) {
    state_.records[voice].rate = speed_of(rate);
    retime(state_, voice);
  });
}

void Player::set_weight(float weight, int layer, Time fade) {
  command_layer(state_, layer,
                [&](std::size_t voice) { ramp_weight(state_, voice, clamped_weight(weight), fade); });
}

void Player::set_locks(Parts locks, int layer) {
  command_layer(state_, layer, [&](std::size_t voice) { state_.voices[voice].locks = locks; });
}

bool Player::release(std::string_view signal) {
  bool any = false;
  for (int layer = 0; layer < layer_count; ++layer) {
    if (!status(layer).is_waiting_for(signal)) continue;
    any = true;
    command_layer(state_, layer, [&](std::size_t voice) {
      state_.records[voice].waits_for = nullptr;
      retime(state_, voice);
    });
  }
  return any;
}

bool Player::cancel(std::string_view signal) {
  bool any = false;
  for (int layer = 0; layer < layer_count; ++layer) {
    if (!status(layer).is_waiting_for(signal)) continue;
    any = true;
    stop(layer);
  }
  return any;
}

LayerStatus Player::status(int layer) const {
  using State = LayerStatus::State;
  const auto voice = lead_voice(state_, layer);
  if (!voice) return {};
  const VoiceRecord& record = state_.records[*voice];
  LayerStatus status{State::playing, played_at(state_.voices[*voice], state_.now), record.loop};
  if (record.waiting()) {
    status.state = State::waiting;
    status.waits_for = *record.waits_for;
  } else if (record.ended) {
    status.state = State::ended;
  } else if (record.paused) {
    status.state = State::paused;
  }
  return status;
}

void Player::advance(Time now, Frame& frame) {
  advance_players({this, 1}, now, FrameWriter(frame, body(), 1));
}

Result<void> advance(std::span<Player> crowd, Time now, Frame& frame) {
  if (crowd.empty()) {
    FrameWriter::clear_events(frame);
    return {};
  }
  const std::size_t done = advance_players(crowd, now, FrameWriter(frame, crowd[0].body(), crowd.size()));
  if (done < crowd.size()) return odd_body(done);
  return {};
}

Result<void> odd_body(std::size_t character) {
  return failure(fmt::format("character {}", character),
                 "its body is not the first character's, so it and those after it were not advanced",
                 "make a slice's characters from one Body, or copies of it");
}

}  // namespace troupe
