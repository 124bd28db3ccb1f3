#pragma once

#include <cstdint>
#include <optional>

#include "character/character_data.hpp"
#include "troupe/base/random.hpp"

// Directions here are degrees of yaw (x) and pitch (y).

namespace troupe {

/// Where a character looks, and where its head points.
struct Aim {
  Vec2 sight;
  Vec2 head;
};

/// Of a step in the character's own space.
GazeAngles direction_of(Vec3 step);

/// How long the eyes take to jump this far.
Time saccade_time(Vec2 step);

/// Where the head comes to rest for this line of sight.
Vec2 head_for(Vec2 sight, const Character::Data& character);

inline Vec2 limited(Vec2 angles, Vec2 reach) {
  return {within(angles.x, -reach.x, reach.x), within(angles.y, -reach.y, reach.y)};
}

/// A time from this range.
Time draw_time(Between<Time> range, Random random);

/// Attention: the look target, glances away from it, and the movements between them.
class Gaze {
 public:
  /// With `glances` false, the eyes leave straight ahead only for a target.
  void start(const Character::Data& character, Random random, bool glances, Time now);

  void look(std::optional<Vec2> target, Time now, const GazeSettings& settings);

  /// Puts off any glance that is due before `time`.
  void skip_to(Time time);

  [[nodiscard]] Time next_change() const { return std::min({next_notice_, next_glance_, next_affinity_}); }

  /// Makes the changes that are due at `next_change`, and returns how many degrees the eyes set off to jump.
  float step(const Character::Data& character, Time now);

  [[nodiscard, gnu::always_inline]] Aim aim_at(Time now) const { return {sight_.at(now), head_.at(now)}; }

  /// 1 while it has a target, easing from and to 0.
  [[nodiscard]] float command_at(Time now) const { return command_.at(now).x; }

 private:
  /// A move that ends at rest, and begins at whatever speed the one before had reached.
  class Glide {
   public:
    [[nodiscard, gnu::always_inline]] Vec2 at(Time now) const {
      if (now >= end_) return to_;
      const float part = part_at(now);
      return mix(from_, to_, part * part * (3 - 2 * part)) + lead_ * (part * (1 - part) * (1 - part));
    }
    [[nodiscard]] Vec2 goal() const { return to_; }
    void head_for(Vec2 goal, Time now, Time length);

   private:
    [[nodiscard]] float part_at(Time now) const { return 1 - static_cast<float>((end_ - now).us) * per_us_; }

    Time end_;
    float per_us_ = 0;
    Vec2 from_;
    Vec2 lead_;  // How far the starting speed would carry it in the move's time.
    Vec2 to_;
  };

  Glide sight_;
  Glide head_;
  Glide command_;
  std::optional<Vec2> target_;
  Vec2 noticed_;
  Vec2 stray_;  // From −1 to 1: the present glance, within its field.
  Time last_notice_ = Time{} - Time::endless();
  Time next_notice_ = Time::endless();
  Time next_glance_ = Time::endless();
  Time next_affinity_ = Time::endless();
  Random random_;
  bool attending_ = true;
  bool has_noticed_ = false;
};

}  // namespace troupe
