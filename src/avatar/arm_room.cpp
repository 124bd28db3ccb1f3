#include "avatar/arm_room.hpp"

#include <algorithm>

#include "avatar/skeleton.hpp"
#include "base/rotation.hpp"
#include "character/channel_names.hpp"

namespace troupe {
namespace {

/// Wrists clear clothed hips when they are this many times as far apart as the hip joints.
constexpr float wrists_per_hips = 2.5F;
/// From the vertical: how a person's arms hang, and the furthest that still looks like hanging.
constexpr float usual_spread_deg = 13;
constexpr float widest_spread_deg = 40;

float needed_spread_deg(const Skeleton& skeleton) {
  const auto distance = [&](std::string_view from, std::string_view to) {
    return length(skeleton.rest_position(skeleton.find(to)->node) -
                  skeleton.rest_position(skeleton.find(from)->node));
  };
  const float overhang = (wrists_per_hips * distance("leftUpperLeg", "rightUpperLeg") -
                          distance("leftUpperArm", "rightUpperArm")) /
                         2;
  const float arm = distance("leftUpperArm", "leftLowerArm") + distance("leftLowerArm", "leftHand");
  const float sine = saturated(overhang / arm);
  return static_cast<float>(maths::degrees(maths::atan2(sine, std::sqrt(1 - sine * sine))));
}

void turn_keys(Curve& curve, std::string_view bone, Quaternion by) {
  const auto names = channel_names::parts_of(channel_names::bone(bone, "rotation"), "xyzw");
  const auto found = std::search(curve.channels.begin(), curve.channels.end(), names.begin(), names.end());
  if (found == curve.channels.end()) return;
  for (Key& key : curve.items) {
    if (key.values.size() != curve.channels.size()) continue;
    const auto values = key.values.begin() + (found - curve.channels.begin());
    std::array<float, 4> parts{};
    std::copy_n(values, parts.size(), parts.begin());
    store_rotation(by * load_rotation(parts.data()), parts.data());
    std::copy(parts.begin(), parts.end(), values);
  }
}

}  // namespace

void give_arms_room(Timeline& loop, const Avatar& avatar) {
  const Skeleton skeleton(avatar);
  if (!skeleton.is_humanoid()) return;
  const float extra_deg = std::min(needed_spread_deg(skeleton), widest_spread_deg) - usual_spread_deg;
  if (extra_deg <= 0) return;
  for (Track& track : loop.tracks) {
    if (auto* curve = std::get_if<Curve>(&track.content)) {
      turn_keys(*curve, "leftUpperArm", from_degrees({0, 0, extra_deg}));
      turn_keys(*curve, "rightUpperArm", from_degrees({0, 0, -extra_deg}));
    }
  }
}

}  // namespace troupe
