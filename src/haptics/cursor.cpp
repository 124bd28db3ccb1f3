#include "haptics/cursor.hpp"

#include <cmath>

#include "base/maths.hpp"
#include "base/vectors.hpp"

namespace troupe::haptics {
namespace {

struct Controls {
  float gain = 1;
  float sharpness = 0;
};

/// As with any curves, a later track replaces an earlier one from its first key on.
Controls controls_of(const Section& section, Time elapsed) {
  Controls controls;
  const Time written = section.repeats.written_at(elapsed);
  for (const TouchControl& control : section.touch_controls) {
    const PackedCurve& curve = section.curves[control.curve];
    if (written < curve.times.first()) continue;
    const KeyTimes::Position at = curve.times.find(written);
    const std::size_t index = at.key * curve.channels.size() + control.column;
    const std::size_t next = at.progress != 0 ? index + curve.channels.size() : index;
    // A key is clamped, and then the way between two.
    const float low = control.is_gain ? 0 : -1;
    if (std::isnan(curve.values[index])) continue;
    const float value =
        maths::lerp(within(curve.values[index], low, 1), within(curve.values[next], low, 1), at.progress);
    (control.is_gain ? controls.gain : controls.sharpness) = within(value, low, 1);
  }
  return controls;
}

}  // namespace

void Cursor::find_launches(Time played) {
  scopes_.drop_front(scopes_.size());
  launches_.drop_front(launches_.size());
  from_ = played;
  until_ = next_cue(*clip_, &Section::host_cues, played + 1_us);
  has_controls_ = false;

  Moment moment(*clip_, played);
  const Scene* scenes = moment.scenes().begin();
  for (const Scene& scene : moment.scenes()) {
    int outer = static_cast<int>(scopes_.size()) - 1;
    while (outer >= 0 && scenes[outer].depth >= scene.depth) outer = scopes_[outer].outer;
    const Section& section = clip_->sections[scene.section];
    scopes_.push_back({&section, played - scene.elapsed, scene.weight, outer});
    has_controls_ = has_controls_ || !section.touch_controls.empty();
  }
  SoundingList effects;
  moment.find_effects(effects);
  for (const Sounding& sounding : effects) {
    const PackedLaunch& launch = *sounding.launch;
    const Time remaining = std::min(launch.length - sounding.elapsed, moment.scene_of(sounding).remaining);
    if (remaining <= Time{}) continue;
    until_ = std::min(until_, played + remaining);  // The end of any may make room for one that was dropped.
    if (const auto* haptic = std::get_if<Haptic>(&clip_->effects[launch.target].shape)) {
      launches_.push_back(
          {haptic, &launch, played - sounding.elapsed, played + remaining, static_cast<int>(sounding.scene)});
    }
  }
}

void Cursor::apply_scope(const Playing& playing, Time played, Strand& strand) const {
  const Scope* scopes = scopes_.begin();
  float gain = scopes[playing.scope].weight;
  // A tap keeps the values that it began with.
  const Time time = strand.kind == Strand::Kind::tap ? played - strand.elapsed : played;
  for (int scope = playing.scope; has_controls_ && scope >= 0; scope = scopes[scope].outer) {
    const Controls controls = controls_of(*scopes[scope].section, time - scopes[scope].start);
    gain *= controls.gain;
    strand.sharpness = saturated(strand.sharpness + controls.sharpness);
  }
  if (strand.kind == Strand::Kind::tap) strand.let_tap_die();
  strand.level *= gain;
  strand.gain *= gain;
  strand.remaining = std::min(strand.remaining, playing.end - played);
}

Time Cursor::next_corner(Time played) {
  move_to(played);
  Time corner = until_;
  for (const Playing& each : launches_)
    corner =
        std::min(corner, each.start + haptics::next_corner(*each.haptic, *each.launch, played - each.start));
  if (launches_.empty()) return corner;
  for (const Scope& scope : scopes_) {
    for (const TouchControl& control : scope.section->touch_controls) {
      if (const auto next = scope.section->repeats.next(control.corners, played - scope.start + 1_us))
        corner = std::min(corner, scope.start + next->played);
    }
  }
  return corner;
}

}  // namespace troupe::haptics
