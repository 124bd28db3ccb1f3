#include "perform/robot_rig.hpp"

#include <algorithm>
#include <array>

#include "perform/screen_content.hpp"
#include "player/kernels.hpp"
#include "player/mixer.hpp"
#include "troupe/player/player.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe {

namespace channel = robot::channel;

RobotRig::RobotRig(const Body& body, bool idles) : base_(body.data().rest), idles_(idles) {}

bool RobotRig::suits(const Body& body) {
  return begins_with(body, robot::vector_body());
}

std::vector<Block> RobotRig::pose_up_to(int layer, const PlayerState& state) {
  follow(state);
  std::vector<Block> pose(base_.size() * (1 + FrameWriter::scratch_sets));
  mix_base(state.now, pose.data());
  mix_layers(state, layer, pose.data(), pose.data() + base_.size());
  confine(state.body, pose.data());
  return pose;
}

void RobotRig::settle(const std::vector<Block>& pose, bool keeps_face, Ramp fade) {
  std::vector<Block> before(base_.size());
  mix_base(fade.start, before.data());
  old_base_ = std::move(before);
  base_fade_ = fade;
  float* base = floats(base_.data());
  const float* values = floats(pose.data());
  robot::store_face(keeps_face ? robot::face_of({values, channel::count}) : robot::resting_face(),
                    {base, channel::count});
  base[channel::head] = values[channel::head];
  base[channel::lift] = values[channel::lift];
  if (ground_) {
    // Its moves end here, and are not among what fades out.
    for (const std::size_t joint : {channel::head, channel::lift})
      floats(old_base_.data())[joint] = base[joint];
    parked_ = ground_->parked_chassis();
  }
  ground_.reset();
}

void RobotRig::start(int layer, const std::vector<Block>& pose, const PlayerState& state) {
  idle_until_ = std::min(idle_until_, state.now);
  const std::size_t voice = lead_voice(state, layer).value_or(0);
  const Clip::Data& clip = clip_of(state.voices[voice]);
  if (layer == 0) profile_ = clip.profile;
  if (clip.moved == 0) return;

  const float* from = floats(state.voices[voice].additive ? state.body.data().rest.data() : pose.data());
  const MotorReplay replay(state, voice, robot::Motors(from[channel::head], from[channel::lift], parked_));
  if (layer == 0) {
    ground_ = replay;
  } else {
    upper_.push_back(replay);
  }
}

void RobotRig::halt(int layer, Parts parts, const PlayerState& state) {
  follow(state);
  const auto voice = lead_voice(state, layer);
  if (!voice) return;
  if (ground_ && ground_->voice_in(state) == voice) ground_->halt(parts);
  for (MotorReplay& replay : upper_) {
    if (replay.voice_in(state) == voice) replay.halt(parts);
  }
}

void RobotRig::follow(const PlayerState& state) {
  if (ground_) ground_->follow(state);
  std::erase_if(upper_, [&](const MotorReplay& replay) { return !replay.voice_in(state); });
  for (MotorReplay& replay : upper_) replay.follow(state);
  follow_idle_face(state);
}

void RobotRig::extend(const Body& body) {
  std::vector<Block> base = body.data().rest;
  std::copy_n(floats(base_.data()), channel::count, floats(base.data()));
  base_ = old_base_ = std::move(base);
}

void RobotRig::lay_base(const PlayerState& state, Block* channels) {
  follow(state);
  mix_base(state.now, channels);
}

void RobotRig::mix(const PlayerState& state, Block* channels, Block* scratch) const {
  mix_layers(state, layer_count - 1, channels, scratch);
  if (!idle_face_) return;
  const std::span<float> own(floats(channels), channel::count);
  const double faded =
      state.now < idle_until_ ? 0 : fraction(state.now - idle_until_, robot::IdleFace::fade_out);
  robot::store_face(idle_face_->applied_to(robot::face_of(own), static_cast<float>(1 - faded)), own);
}

void RobotRig::mix_base(Time now, Block* channels) const {
  std::copy(base_.begin(), base_.end(), channels);
  if (now < base_fade_.end)
    add_difference(channels, old_base_.data(), channels, 1 - value_at(base_fade_, 1, now), base_.size());
}

void RobotRig::mix_layers(const PlayerState& state, int top_layer, Block* channels, Block* scratch) const {
  if (ground_ && !ground_->voice_in(state)) {
    // Its clip ended without holding, but a motor stays where it was left.
    if ((ground_->moved() & part::head) != 0)
      floats(channels)[channel::head] = channel_value(ground_->head_deg());
    if ((ground_->moved() & part::lift) != 0)
      floats(channels)[channel::lift] = channel_value(ground_->lift_mm());
  }
  const robot::FloorPose floor = ground_ ? ground_->floor() : parked_.pose_at({});
  float* out = floats(channels) + channel::floor;
  for (const double value :
       {floor.x_mm, floor.y_mm, floor.heading_deg, floor.left_tread_mm, floor.right_tread_mm}) {
    *out++ = channel_value(value);
  }
  for (std::size_t first = 0; first < state.voice_count && state.voices[first].layer <= top_layer;) {
    const std::size_t end = layer_end(state, first);
    mix_motors(state, first, end, floats(channels));
    mix_voices(state, first, end, channels, scratch);
    first = end;
  }
}

/// The head and lift of the voices [first, end), which are one layer, beneath that layer's curves.
void RobotRig::mix_motors(const PlayerState& state, std::size_t first, std::size_t end,
                          float* channels) const {
  const std::array<double, 2> beneath = {channels[channel::head], channels[channel::lift]};
  const auto add = [&](const MotorReplay& replay) {
    const auto voice = replay.voice_in(state);
    if (!voice || *voice < first || *voice >= end) return;
    // A move starts from wherever the motor is, so on layer 0, where nothing else is fading out, it needs no
    // fade.
    const double share = state.voices[*voice].layer == 0 ? weight_of(state, *voice) : share_of(state, *voice);
    const auto add_joint = [&](Parts part, std::size_t index, double value, double under) {
      if ((replay.moved() & part) == 0) return;
      const double reference = state.voices[*voice].additive ? state.body.channels()[index].rest : under;
      channels[index] = static_cast<float>(channels[index] + (value - reference) * share);
    };
    add_joint(part::head, channel::head, replay.head_deg(), beneath[0]);
    add_joint(part::lift, channel::lift, replay.lift_mm(), beneath[1]);
  };
  if (ground_) add(*ground_);
  for (const MotorReplay& replay : upper_) add(replay);
}

void RobotRig::follow_idle_face(const PlayerState& state) {
  if (!idles_) return;
  if (state.quiet_since == Time::endless()) idle_until_ = std::min(idle_until_, state.now);
  if (state.now - idle_until_ >= robot::IdleFace::fade_out) idle_face_.reset();

  const Time start = state.quiet_since + robot::IdleFace::delay;
  if (state.now >= start && (!idle_face_ || idle_face_->start() != start)) {
    idle_face_.emplace(start, state.random.at(~std::uint64_t{0}).at(start.us));
    idle_until_ = Time::endless();
  }
  if (idle_face_) idle_face_->advance(std::min(state.now, idle_until_));
}

void RobotRig::describe_screen(const PlayerState& state, robot::ScreenContent& content) const {
  content.profile = profile_;
  content.tick = state.now / robot::tick;
  content.shows_eyes = true;
  content.sprites.clear();
  const bool idling = idle_face_ && state.now < idle_until_;
  if (!idling) find_sprites(state, content);
}

}  // namespace troupe
