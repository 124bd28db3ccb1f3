#include "avatar/stance.hpp"

#include "base/rotation.hpp"

namespace troupe {
namespace {

constexpr Vec3 leftward{1, 0, 0};
constexpr Vec3 upward{0, 1, 0};
constexpr Vec3 forward{0, 0, 1};

struct Figure {
  const BoneNodes& bones;
  std::span<const Vec3> positions;

  /// Zero if it lacks either.
  [[nodiscard]] Vec3 step(const std::string& from, const std::string& to) const {
    return bones.contains(from) && bones.contains(to) ? positions[bones.at(to)] - positions[bones.at(from)]
                                                      : Vec3{};
  }

  [[nodiscard]] Vec3 to_left() const {
    return step("rightUpperLeg", "leftUpperLeg") + step("rightUpperArm", "leftUpperArm");
  }
  [[nodiscard]] Vec3 to_eyes() const { return step("head", "leftEye") + step("head", "rightEye"); }
};

/// Models are built square to the axes, so a small slant is posture.
Vec3 squared_up(Vec3 direction) {
  constexpr float near = 0.966F;  // 15°.
  direction = normalised(direction);
  for (const Vec3 axis : {leftward, upward, forward})
    for (const float sign : {1.0F, -1.0F})
      if (dot(direction, axis * sign) > near) return axis * sign;
  return direction;
}

/// The turn about a unit axis that brings `from` nearest to `to`, which is square to the axis.
Quaternion roll(Vec3 axis, Vec3 from, Vec3 to) {
  const float sine = dot(cross(from, to), axis);
  const float cosine = dot(from, to);
  return std::abs(sine) + std::abs(cosine) > 0 ? normalised(turn(axis, maths::atan2(sine, cosine)))
                                               : Quaternion{};
}

/// `so_far`, and then the least turn that points `along` to `goal`.
Quaternion aimed(Quaternion so_far, Vec3 along, Vec3 goal) {
  const Vec3 direction = normalised(rotated(so_far, along));
  return direction == Vec3{} ? so_far : normalised(turn_between(direction, goal) * so_far);
}

}  // namespace

Quaternion facing_of(const BoneNodes& bones, std::span<const Vec3> positions) {
  const Figure figure{bones, positions};
  if (figure.to_left() == Vec3{}) {
    // Eyes are sometimes named from the viewer's side, so they are believed only if that puts them in front.
    const Quaternion by_eyes = roll(upward, squared_up(figure.step("rightEye", "leftEye")), leftward);
    const Vec3 to_eyes = figure.to_eyes();
    return rotated(by_eyes, to_eyes).z > 0.1F * length(to_eyes) ? by_eyes : Quaternion{};
  }
  const Vec3 up = squared_up(figure.step("leftFoot", "head") + figure.step("rightFoot", "head"));
  const Quaternion standing = aimed({}, up, upward);
  return roll(upward, rotated(standing, squared_up(figure.to_left())), leftward) * standing;
}

bool faces_backwards(const BoneNodes& bones, std::span<const Vec3> positions) {
  const Figure figure{bones, positions};
  const Vec3 toes = normalised(figure.step("leftFoot", "leftToes") + figure.step("rightFoot", "rightToes"));
  return toes.z < -0.5F && figure.to_eyes().z <= 0;
}

bool has_sides_swapped(const BoneNodes& bones, std::span<const Vec3> positions) {
  return normalised(Figure{bones, positions}.to_left()).x < -0.5F;
}

bool has_level_arms(const BoneNodes& bones, std::span<const Vec3> positions) {
  const Figure figure{bones, positions};
  return std::abs(normalised(figure.step("leftUpperArm", "leftHand")).y) < 0.2F &&
         std::abs(normalised(figure.step("rightUpperArm", "rightHand")).y) < 0.2F;
}

float rise_to_t_pose(const BoneNodes& bones, std::span<const Vec3> positions) {
  const Figure figure{bones, positions};
  float rise = 0;
  for (const std::string side : {"left", "right"}) {
    for (const Vec3 bone :
         {figure.step(side + "UpperLeg", side + "LowerLeg"), figure.step(side + "LowerLeg", side + "Foot")})
      rise += (length(bone) + bone.y) / 2;
  }
  return std::isfinite(rise) ? rise : 0;
}

BoneTurns turns_to_t_pose(const BoneNodes& bones, std::span<const Vec3> positions) {
  const Figure figure{bones, positions};
  BoneTurns turns;
  const auto straighten = [&](Quaternion so_far, const std::array<std::string, 3>& chain, Vec3 goal) {
    for (std::size_t i = 0; i < 2; ++i)
      so_far = turns[chain[i]] = aimed(so_far, figure.step(chain[i], chain[i + 1]), goal);
    return so_far;
  };
  for (const std::string side : {"left", "right"}) {
    straighten({}, {side + "UpperLeg", side + "LowerLeg", side + "Foot"}, upward * -1);
    turns[side + "Foot"] = {};  // It rests flat on the ground, however the leg slants.

    const Vec3 outward = leftward * (side == "left" ? 1 : -1);
    const auto fingers = std::span(finger_names).subspan(1);
    Quaternion hand = straighten({}, {side + "UpperArm", side + "LowerArm", side + "Hand"}, outward);
    const Vec3 across = figure.step(side + "LittleProximal", side + "IndexProximal");
    if (across != Vec3{}) {
      Vec3 along;
      for (const std::string_view finger : fingers)
        along += figure.step(side + "Hand", finger_bones(side, finger)[0]);
      hand = aimed(hand, along, outward);
      hand = roll(outward, rotated(hand, across), forward) * hand;
    }
    turns[side + "Hand"] = hand;
    for (const std::string_view finger : fingers) straighten(hand, finger_bones(side, finger), outward);
  }
  return turns;
}

}  // namespace troupe
