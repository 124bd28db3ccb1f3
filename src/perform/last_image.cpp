#include "perform/last_image.hpp"

#include <algorithm>
#include <array>

#include "player/moment.hpp"
#include "robot/frame_counts.hpp"
#include "troupe/robot/hardware.hpp"

// Each `blank_for` says for at least how long something has drawn nothing, in its timeline's played time. It
// is negative while it draws, and endless if it never has.

namespace troupe {
namespace {

constexpr Time drawing = Time{} - 1_us;

bool is_clear(const SpriteKey& key) {
  return key.asset == SpriteKey::clear_asset;
}

bool is_clear(const Flipbook& /*flipbook*/) {
  return false;
}

template <class Item>
Time blank_for(const Lane<Item>& lane, const RepeatMap& repeats, Time elapsed) {
  const auto at = repeats.previous(lane.times, elapsed);
  if (!at) return Time::endless();
  const Item& item = lane.items[at->last - 1];
  if (is_clear(item)) return elapsed - at->played;
  const auto frames = robot::frame_count(item.extras);
  return frames ? elapsed - at->played - robot::tick * *frames : drawing;
}

Time since_last_jump(const RepeatMap& repeats, Time elapsed) {
  const Time cursor = repeats.written_at(elapsed);
  Time least;
  for (Time most = cursor; least < most;) {
    const Time middle = most - (most - least) / 2;
    if (repeats.written_at(elapsed - middle) == cursor - middle) {
      least = middle;
    } else {
      most = middle - 1_us;
    }
  }
  return least;
}

Time blank_for(const BoundCurve& curve, const RepeatMap& repeats, Time elapsed) {
  if (curve.part != part::face) return Time::endless();
  const Time cursor = repeats.written_at(elapsed);
  const std::array<Time, 2> span = {curve.times.first(), curve.times.last() + robot::tick};
  if (cursor >= span[0] && cursor < span[1]) return drawing;
  const auto passed = repeats.previous(span, elapsed);
  if (!passed) return Time::endless();
  return cursor < span[0] ? since_last_jump(repeats, elapsed) : elapsed - passed->played;
}

/// Only the launches that are over: the rest are scenes of their own.
Time blank_for(const LaunchLane& lane, const RepeatMap& repeats, Time elapsed) {
  Time blank = Time::endless();
  Time before = elapsed;
  for (int seen = 0; before >= Time{}; ++seen) {
    const auto at = repeats.previous(lane.times, before);
    if (!at || elapsed - at->played - lane.longest > blank) break;
    if (seen > 2 * limits::sounding_launches) return Time{};
    for (std::size_t i = at->first; i < at->last; ++i) {
      const Time over_for = elapsed - at->played - lane.items[i].length - 1_us;
      if (over_for >= Time{}) blank = std::min(blank, over_for);
    }
    before = at->played - 1_us;
  }
  return blank;
}

template <class Things>
Time all_blank_for(const Things& things, const RepeatMap& repeats, Time elapsed) {
  Time blank = Time::endless();
  for (const auto& thing : things) blank = std::min(blank, blank_for(thing, repeats, elapsed));
  return blank;
}

Time clip_blank_for(const Voice& voice, Time played) {
  const Clip::Data& clip = clip_of(voice);
  const Moment moment(clip, played);
  Time least = Time::endless();
  for (const Scene& scene : moment.scenes()) {
    if (has_active_face_key(voice, scene.section, scene.elapsed)) return drawing;
    if (!(scene.weight > 0)) continue;
    const Section& section = clip.sections[scene.section];
    Time blank = std::min({all_blank_for(section.sprite_boxes, section.repeats, scene.elapsed),
                           blank_for(section.flipbooks, section.repeats, scene.elapsed),
                           all_blank_for(section.timeline_launches, section.repeats, scene.elapsed)});
    if ((voice.locks & part::face) == 0) {
      blank = std::min(blank,
                       all_blank_for(voice.binding->sections[scene.section], section.repeats, scene.elapsed));
    }
    if (blank < Time{}) return drawing;
    const Time frozen_for = std::max(Time{} - scene.remaining, Time{});
    least = std::min(least, blank + frozen_for);
  }
  return least;
}

}  // namespace

bool has_active_face_key(const Voice& voice, std::uint32_t section, Time elapsed) {
  return (voice.locks & part::face) == 0 &&
         all_blank_for(voice.binding->sections[section], clip_of(voice).sections[section].repeats, elapsed) <
             Time{};
}

std::optional<Time> last_frame_drawn(const Voice& voice, Time played) {
  constexpr int most_changes = 1000;
  for (int changes = 0; changes < most_changes; ++changes) {
    const Time blank = clip_blank_for(voice, played);
    if (blank < Time{}) return played;
    if (blank >= played) break;
    played = clip_of(voice).frame_time(played - blank - 1_us);
  }
  return std::nullopt;
}

}  // namespace troupe
