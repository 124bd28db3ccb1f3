#include "troupe/perform/performer.hpp"

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "character/acting.hpp"
#include "haptics/ranges.hpp"
#include "perform/robot_rig.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {
namespace {

template <class Part>
std::unique_ptr<Part> copy_of(const std::unique_ptr<Part>& part) {
  return part ? std::make_unique<Part>(*part) : nullptr;
}

Result<void> no_character() {
  return failure({}, "the performer has no character", "make it from a Character, not a Body");
}

}  // namespace

Performer::Performer(const Character& character, const PerformerOptions& options)
    : Performer(character.body(), options) {
  // The player's own draws are named by small numbers, and the idle face's by the largest.
  acting_ =
      std::make_unique<Acting>(character, Random(options.seed).at(~std::uint64_t{1}), options.spontaneous);
}

Performer::Performer(const Body& body, const PerformerOptions& options) : Player(body, options.seed) {
  if (RobotRig::suits(body)) robot_ = std::make_unique<RobotRig>(body, options.idle_face);
}

Performer::Performer(const Performer& other)
    : Player(other),
      haptic_gain_(other.haptic_gain_),
      interpolant_(other.interpolant_),
      acting_(copy_of(other.acting_)),
      robot_(copy_of(other.robot_)) {}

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

Result<void> Performer::emote(std::string_view name, const EmoteOptions& options) {
  return acting_ ? acting_->emote(name, options, now()) : no_character();
}

void Performer::relax() {
  if (acting_) acting_->relax(now());
}

void Performer::emphasize(float level) {
  if (acting_) acting_->emphasize(level, now());
}

Result<void> Performer::enable_pool(std::string_view name, bool enabled) {
  return acting_ ? acting_->enable_pool(name, enabled, now()) : no_character();
}

void Performer::speak(const VisemeWeights& weights, Time glide) {
  if (acting_) acting_->speak(weights, glide, now());
}

Result<void> Performer::show_viseme(std::string_view name, float strength) {
  return show_visemes(std::array{ShownViseme{name, strength}});
}

Result<void> Performer::show_visemes(std::span<const ShownViseme> visemes, Time hold) {
  return acting_ ? acting_->show_visemes(visemes, hold, now()) : no_character();
}

void Performer::set_speaking(bool speaking) {
  if (acting_) acting_->set_speaking(speaking, now());
}

void Performer::blink() {
  if (acting_) acting_->blink(now());
}

void Performer::look(std::optional<GazeAngles> target) {
  if (acting_) acting_->look(target, now());
}

void Performer::look_at(Vec3 point) {
  if (acting_) look(direction_of(point - acting_->character().sheet.gaze.eye_position));
}

void Performer::set_haptic_gain(float gain) {
  haptic_gain_ = haptics::gain_in_range(gain);
}

void Performer::set_interpolant(std::optional<float> interpolant) {
  interpolant_ = interpolant;
}

Result<void> Performer::recast(const Character& character) {
  if (!acting_) return no_character();
  if (character.data().anatomy != acting_->character().anatomy || !begins_with(character.body(), body())) {
    return failure("character " + in_quotes(character.sheet().name),
                   "it was not revised from the performer's",
                   "make it with `revised`, or make a new performer");
  }
  acting_->recast(character, now());
  state_of(*this).body = character.body();
  if (robot_) robot_->extend(body());
  return {};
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
