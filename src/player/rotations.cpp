#include "player/rotations.hpp"

#include "base/rotation.hpp"

namespace troupe {
namespace {

/// Exact at both ends, and quick there.
Quaternion towards(Quaternion from, Quaternion to, float part) {
  if (part == 0 || from == to) return from;
  return part == 1 ? to : slerp(from, to, part);
}

/// `turn` taken any number of times, whole or not.
Quaternion scaled(Quaternion turn_once, float times) {
  if (times >= 0 && times <= 1) return towards({}, turn_once, times);
  const Quaternion whole = aligned(turn_once, {});
  const Vec3 axis{whole.x, whole.y, whole.z};
  return turn(normalised(axis), 2 * maths::atan2(length(axis), whole.w) * times);
}

}  // namespace

void blend_rotations(const float* row, float progress, std::span<const std::uint32_t> targets, Blend blend,
                     float* channels) {
  const float* next = row + 4 * targets.size();
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (std::isnan(row[4 * i])) continue;
    const Quaternion value = towards(load_rotation(row + 4 * i), load_rotation(next + 4 * i), progress);
    const Quaternion beneath = load_rotation(channels + targets[i]);
    store_rotation(
        blend.keep == 1 ? beneath * scaled(value, blend.gain) : towards(beneath, value, blend.gain),
        channels + targets[i]);
  }
}

void take_rotations(const Body& body, float* voice, const float* reference, float part, bool additive,
                    float* channels) {
  for (const std::uint32_t first : body.data().rotations) {
    const Quaternion own = load_rotation(voice + first);
    const Quaternion from = load_rotation(reference + first);
    const Quaternion so_far = load_rotation(channels + first);
    if (additive && own == from) continue;
    store_rotation(additive ? so_far * scaled(inverse(from) * own, part) : towards(so_far, own, part),
                   channels + first);
    store_rotation(from, voice + first);
  }
}

}  // namespace troupe
