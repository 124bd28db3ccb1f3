#include "robot/idle_face.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/maths.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::robot {
namespace {

struct BlinkKey {
  Time time;
  float scale_x;
  float scale_y;
};

constexpr std::array<BlinkKey, 8> blink_keys = {{{0_ms, 1.05F, 0.85F},
                                                 {33_ms, 1.2F, 0.6F},
                                                 {66_ms, 2.5F, 0.1F},
                                                 {99_ms, 5, 0.05F},
                                                 {132_ms, 2, 0.15F},
                                                 {165_ms, 1.2F, 0.7F},
                                                 {198_ms, 1, 0.9F},
                                                 {298_ms, 1, 1}}};

constexpr int dart_range_px = 15;

Time blink_interval(Random random) {
  return milliseconds(random.integer(3000, 10000));
}

Time dart_interval(Random random) {
  return milliseconds(random.integer(1000, 2250));
}

struct DartFrame {
  float progress = 1;
  float squash = 1;
};

/// Longer darts pass through one or two squashed frames.
DartFrame dart_frame(float distance_px, std::int64_t frame) {
  if (distance_px > 10 && frame < 2) return frame == 0 ? DartFrame{0.2F, 0.7F} : DartFrame{0.6F, 0.85F};
  if (distance_px > 5 && frame < 1) return {0.2F, 0.85F};
  return {};
}

void scale(float& value, float factor, float weight) {
  value *= maths::lerp(1.0F, factor, weight);
}

}  // namespace

IdleFace::IdleFace(Time start, Random random)
    : random_(random),
      start_(start),
      now_(start),
      steps_(2),
      next_blink_(start + blink_interval(random.at(0))),
      next_dart_(start + dart_interval(random.at(1))) {}

bool IdleFace::is_blinking(Time time) const {
  return time >= blink_ && time - blink_ < blink_keys.back().time;
}

void IdleFace::advance(Time now) {
  now_ = now;
  while (std::min(next_blink_, next_dart_) <= now) {
    const Random random = random_.at(steps_++);
    if (next_blink_ <= next_dart_) {
      blink_ = next_blink_;
      next_blink_ += blink_interval(random);
      continue;
    }
    if (!is_blinking(next_dart_)) {
      dart_ = next_dart_;
      from_ = target_;
      target_ = {static_cast<float>(random.at(0).integer(-dart_range_px, dart_range_px)),
                 static_cast<float>(random.at(1).integer(-dart_range_px, dart_range_px))};
    }
    next_dart_ += dart_interval(random);
  }
}

Face IdleFace::applied_to(Face face, float weight) const {
  if (now_ >= dart_) apply_dart(face, weight);
  if (is_blinking(now_)) apply_blink(face, weight);
  return face;
}

void IdleFace::apply_blink(Face& face, float weight) const {
  const Time elapsed = now_ - blink_;
  const auto* next = std::find_if(blink_keys.begin(), blink_keys.end(),
                                  [&](const BlinkKey& key) { return key.time > elapsed; });
  const BlinkKey& key = *(next - 1);
  const auto part = static_cast<float>(fraction(elapsed - key.time, next->time - key.time));
  for (Eye* values : {&face.left, &face.right}) {
    scale((*values)[eye::scale_x], maths::lerp(key.scale_x, next->scale_x, part), weight);
    scale((*values)[eye::scale_y], maths::lerp(key.scale_y, next->scale_y, part), weight);
  }
}

void IdleFace::apply_dart(Face& face, float weight) const {
  const Point way{target_.x - from_.x, target_.y - from_.y};
  const DartFrame frame = dart_frame(std::sqrt(way.x * way.x + way.y * way.y), (now_ - dart_) / tick);
  // One axis lags, so that the eyes travel on an arc.
  const float lagging = frame.progress < 1 ? frame.progress * 0.4F : 1;
  const float x = from_.x + way.x * (way.y > 0 ? lagging : frame.progress);
  const float y = from_.y + way.y * (way.y > 0 ? frame.progress : lagging);
  face.center_x += x * weight;
  face.center_y += y * weight;
  scale(face.scale_y, frame.squash, weight);

  const float nearer = 1 + 0.03F * std::min(1.0F, std::abs(x) / 10);
  const float raised = 0.9F + 0.15F * std::min(1.0F, 1 - (y + 10) / 20);
  const float inward = 2 * std::clamp(y / 10, 0.0F, 1.0F);
  const auto hot_spot = [](float position) {
    return std::clamp(1.5F * position / dart_range_px, -1.0F, 1.0F);
  };
  for (const float side : {-1.0F, 1.0F}) {
    Eye& values = side < 0 ? face.left : face.right;
    scale(values[eye::scale_y], (x * side > 0 ? nearer : 2 - nearer) * raised, weight);
    values[eye::center_x] -= side * inward * weight;
    values[eye::hot_spot_x] = maths::lerp(values[eye::hot_spot_x], hot_spot(target_.x), weight / 2);
    values[eye::hot_spot_y] = maths::lerp(values[eye::hot_spot_y], hot_spot(target_.y), weight / 2);
  }
}

}  // namespace troupe::robot
