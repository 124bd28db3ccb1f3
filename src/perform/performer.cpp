#include "troupe/perform/performer.hpp"

#include "perform/robot_rig.hpp"
#include "player/schedule.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {

class Acting {};

Performer::Performer(const Body& body, const PerformerOptions& options) : Player(body, options.seed) {
  if (RobotRig::suits(body)) robot_ = std::make_unique<RobotRig>(body, options.idle_face);
}

Performer::Performer(const Performer& other)
    : Player(other), robot_(other.robot_ ? std::make_unique<RobotRig>(*other.robot_) : nullptr) {}

Performer& Performer::operator=(const Performer& other) {
  return *this = Performer(other);
}

Performer::Performer(Performer&& other) noexcept = default;
Performer& Performer::operator=(Performer&& other) noexcept = default;
Performer::~Performer() = default;

Result<void> Performer::play(const Binding& binding, const PlayOptions& options) {
  if (!robot_) return Player::play(binding, options);
  const auto pose = robot_->pose_up_to(options.layer, state_of(*this));
  auto played = Player::play(binding, options);
  if (!played) return played;
  if (options.layer == 0) robot_->settle(pose, true, ramp_from(0, now(), options.fade));
  robot_->start(options.layer, pose, state_of(*this));
  return {};
}

void Performer::stop(int layer, Time fade) {
  const LayerStatus::State state = status(layer).state;
  if (robot_ && layer == 0 && state != LayerStatus::State::empty) {
    robot_->settle(robot_->pose_up_to(0, state_of(*this)), state == LayerStatus::State::ended,
                   ramp_from(0, now(), fade));
  }
  Player::stop(layer, fade);
}

void Performer::seek(Time position, int layer) {
  if (robot_) robot_->follow(state_of(*this));
  Player::seek(position, layer);
  if (robot_) robot_->follow(state_of(*this));
}

void Performer::set_locks(Parts locks, int layer) {
  if (robot_) robot_->halt(layer, locks, state_of(*this));
  Player::set_locks(locks, layer);
}

bool Performer::cancel(std::string_view signal) {
  const bool stops_ground = status(0).is_waiting_for(signal);
  if (stops_ground) stop(0);
  return Player::cancel(signal) || stops_ground;
}

void Performer::advance(Time now, Frame& frame, std::span<const float> /*pose*/) {
  const FrameWriter writer(frame, body(), 1);
  if (robot_) {
    catch_up(state_of(*this), now, writer.events(), 0);
    robot_->mix(state_of(*this), writer);
  } else {
    Player::advance(now, frame);
  }
  confine(body(), writer.channels());
}

void Performer::screen(const Frame& frame, robot::ScreenContent& content) const {
  if (!robot_ || frame.channels().size() < robot::channel::count) {
    content = {};
    return;
  }
  content.face = robot::face_of(frame.channels());
  robot_->describe_screen(state_of(*this), content);
}

robot::Pose pose_of(const Frame& frame) {
  namespace channel = robot::channel;
  const auto values = frame.channels();
  if (values.size() < channel::count) return {};
  const float* floor = &values[channel::floor];
  robot::Pose pose{
      values[channel::head], values[channel::lift], {floor[0], floor[1], floor[2], floor[3], floor[4]}};
  const float* colour = &values[channel::lights];
  for (robot::Light& light : pose.lights) {
    for (float& level : light) level = *colour++;
  }
  return pose;
}

}  // namespace troupe
