#include "character/gaze.hpp"

#include <utility>

#include "base/vectors.hpp"

namespace troupe {
namespace {

/// Eyes that attend still wander over their target by about this many degrees.
constexpr float wander_deg = 1.5F;
/// The head takes its whole share of a turn this wide.
constexpr float wide_turn_deg = 20;
/// A target that moves this far at once catches the attention.
constexpr float startling_deg = 10;

}  // namespace

GazeAngles direction_of(Vec3 step) {
  if (!is_finite(step)) return {};
  return {maths::degrees(maths::atan2(step.x, step.z)),
          maths::degrees(maths::atan2(step.y, length(Vec2{step.x, step.z})))};
}

Time saccade_time(Vec2 step) {
  // A person's takes 21 ms, and 2.2 ms for each degree.
  return 21_ms + Time{static_cast<std::int64_t>(2200 * length(step))};
}

Vec2 head_for(Vec2 sight, const Character::Data& character) {
  const float share =
      static_cast<float>(character.sheet.gaze.head_share) * std::min(length(sight) / wide_turn_deg, 1.0F);
  // It also takes whatever the eyes cannot reach.
  return limited(sight - limited(sight - sight * share, character.reach.eyes), character.reach.head);
}

Time draw_time(Between<Time> range, Random random) {
  return {random.integer(range.low.us, range.high.us)};
}

void Gaze::Glide::head_for(Vec2 goal, Time now, Time length) {
  if (goal == to_) return;
  Vec2 speed;
  if (now < end_) {
    const float part = part_at(now);
    speed = ((to_ - from_) * (6 * part * (1 - part)) + lead_ * ((1 - part) * (1 - 3 * part))) * per_us_;
  }
  from_ = at(now);
  lead_ = speed * static_cast<float>(length.us);
  to_ = goal;
  end_ = std::min(now + length, Time::endless());
  per_us_ = 1 / static_cast<float>(length.us);
}

void Gaze::start(const Character::Data& character, Random random, bool glances, Time now) {
  const GazeSettings& settings = character.sheet.gaze;
  random_ = random;
  attending_ = true;
  stray_ = {};
  next_notice_ = now;
  next_glance_ = glances ? now + draw_time(settings.glance_interval, random.at(0)) : Time::endless();
  next_affinity_ = glances ? now + draw_time(settings.affinity_interval, random.at(1)) : Time::endless();
}

void Gaze::look(std::optional<Vec2> target, Time now, const GazeSettings& settings) {
  target_ = target;
  next_notice_ = std::max(now, last_notice_ + settings.update_delay);
}

void Gaze::skip_to(Time time) {
  next_glance_ = std::max(next_glance_, time);
  next_affinity_ = std::max(next_affinity_, time);
}

float Gaze::step(const Character::Data& character, Time now) {
  const GazeSettings& settings = character.sheet.gaze;
  const Random random = random_.at(2).at(now.us);
  const auto after = [&](Between<Time> range, int key) {
    return std::min(now + draw_time(range, random.at(key)), Time::endless());
  };
  if (next_affinity_ <= now) {
    const bool attends = random.at(0).unit() < settings.affinity;
    if (attends != std::exchange(attending_, attends)) next_glance_ = now;
    next_affinity_ = after(settings.affinity_interval, 1);
  }
  if (next_glance_ <= now) {
    stray_ = {static_cast<float>(random.at(2).between(-1, 1)),
              static_cast<float>(random.at(3).between(-1, 1))};
    next_glance_ = after(settings.glance_interval, 4);
  }
  if (next_notice_ <= now) {
    const Vec2 target = target_.value_or(Vec2{});
    if (target_ && (!has_noticed_ || length(target - noticed_) > startling_deg) &&
        next_affinity_ != Time::endless()) {
      attending_ = true;
      next_affinity_ = after(settings.affinity_interval, 1);
    }
    if (target_ || has_noticed_) last_notice_ = now;
    noticed_ = target;
    has_noticed_ = target_.has_value();
    command_.head_for({has_noticed_ ? 1.0F : 0, 0}, now, has_noticed_ ? 100_ms : settings.head_time);
    next_notice_ = Time::endless();
  }

  const Vec2 glance{stray_.x * static_cast<float>(settings.glance_field.yaw_deg),
                    stray_.y * static_cast<float>(settings.glance_field.pitch_deg)};
  const Vec2 sight = limited(attending_ ? noticed_ + stray_ * wander_deg : glance,
                             character.reach.eyes + character.reach.head);
  const float jump = length(sight - sight_.goal());
  sight_.head_for(sight, now, saccade_time(sight - sight_.at(now)));
  head_.head_for(head_for(sight, character), now, settings.head_time);
  return jump;
}

}  // namespace troupe
