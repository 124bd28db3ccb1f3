#include "studio/stage/posing.hpp"

#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "studio/stage/posing_face.hpp"
#include "studio/stage/posing_keys.hpp"
#include "studio/stage/posing_motors.hpp"
#include "studio/stage/staging_json.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::studio {
namespace {

float coordinate(const Call& call, std::string_view name) {
  constexpr double farthest = 1e9;
  return static_cast<float>(std::clamp(call.number(name), -farthest, farthest));
}

Vec3 point_in(const Call& call, std::string_view name) {
  const Call point(call.json(name), {});
  return {coordinate(point, "x"), coordinate(point, "y"), coordinate(point, "z")};
}

Json describe_handle(const FaceHandle& handle, const robot::Face& face) {
  return Json::Object{{"name", handle.name},
                      {"tool", handle.tool},
                      {"role", name_of(handle.role)},
                      {"place", to_json(place_of(handle, face))},
                      {"guide", to_json(guide_of(handle, face))}};
}

Json describe_handle(const MotorHandle& handle, float value) {
  const Channel& channel = robot::vector_body().channels()[handle.channel];
  return Json::Object{{"name", handle.name},
                      {"unit", handle.unit},
                      {"value", std::round(value)},
                      {"min", channel.min},
                      {"max", channel.max},
                      {"place", to_json(place_of(handle, value))},
                      {"guide", to_json(path_of(handle))}};
}

}  // namespace

Posing::Posing(Commands& commands, Editor& editor, const Playback& playback) : playback_(playback) {
  // Each of these says whether there is a pose to key.
  const auto offer = [&](const std::string& name, const auto& change) {
    commands[name] = [this, change](Call& call) {
      change(call);
      return Json(!changes_.empty());
    };
  };
  // A drag is measured from where its gesture began.
  offer("pose.begin", [this](Call&) { before_gesture_ = changes_; });
  offer("pose.drag_face", [this](Call& call) { drag_face(call); });
  offer("pose.drag_motor", [this](Call& call) { drag_motor(call); });
  offer("pose.cancel", [this](Call&) { changes_ = before_gesture_; });
  offer("pose.drop", [this](Call&) { changes_ = before_gesture_ = {}; });
  offer("pose.rest_face", [this](Call&) {
    std::vector<float> values = posed(changes_);
    robot::store_face(robot::resting_face(), values);
    hold(values);
  });
  commands["pose.handles"] = [this](Call&) { return handles(); };

  editor.offer("key_pose", [this](edit::Draft& draft, Call& call) {
    key_pose(draft, call.time("time_ms"), played(), posed(changes_), call.report);
    return Result<void>();
  });
}

void Posing::show(robot::Pose& pose, robot::ScreenContent& content) const {
  if (changes_.empty()) return;
  const std::vector<float> values = posed(changes_);
  pose.head_deg = values[robot::channel::head];
  pose.lift_mm = values[robot::channel::lift];
  content.face = robot::face_of(values);
  content.shows_eyes = content.shows_eyes || changes_.begin()->first < robot::channel::lights;
}

std::vector<float> Posing::played() const {
  const std::span<const Channel> channels = robot::vector_body().channels();
  const std::span<const float> frame = playback_.frame().channels();
  const bool is_robot = frame.size() >= channels.size() &&
                        playback_.performer().body().find(channels.back().name) == channels.size() - 1;
  std::vector<float> values(channels.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = is_robot ? frame[i] : channels[i].rest;
  return values;
}

std::vector<float> Posing::posed(const Changes& changes) const {
  std::vector<float> values = played();
  for (const auto& [channel, value] : changes) values[channel] = value;
  return values;
}

Json Posing::handles() const {
  const std::vector<float> values = posed(changes_);
  const robot::Face face = robot::face_of(values);
  Json::Array on_face;
  for (const FaceHandle& handle : face_handles()) on_face.push_back(describe_handle(handle, face));
  Json::Array on_motors;
  for (const MotorHandle& handle : motor_handles())
    on_motors.push_back(describe_handle(handle, values[handle.channel]));
  return Json::Object{{"screen", Json::Array{robot::screen_width, robot::screen_height}},
                      {"face", std::move(on_face)},
                      {"motors", std::move(on_motors)}};
}

void Posing::drag_face(const Call& call) {
  const FaceHandle& handle = face_handles()[call.index("handle", face_handles().size())];
  const Vec2 by{coordinate(call, "x"), coordinate(call, "y")};
  std::vector<float> values = posed(before_gesture_);
  robot::store_face(dragged(robot::face_of(values), handle, by, call.flag("mirrored")), values);
  hold(values);
}

void Posing::drag_motor(const Call& call) {
  const MotorHandle& handle = motor_handles()[call.index("handle", motor_handles().size())];
  const Channel& channel = robot::vector_body().channels()[handle.channel];
  const float value = call.has("value")
                          ? std::round(coordinate(call, "value"))
                          : value_along(handle, point_in(call, "eye"), point_in(call, "direction"));
  std::vector<float> values = posed(before_gesture_);
  values[handle.channel] = within(value, channel.min, channel.max);
  hold(values);
}

void Posing::hold(const std::vector<float>& values) {
  constexpr float rounding = 1e-4F;
  const std::vector<float> beneath = played();
  changes_.clear();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::abs(values[i] - beneath[i]) > rounding) changes_[i] = values[i];
  }
}

}  // namespace troupe::studio
