#include "perform/screen_content.hpp"

#include <algorithm>

#include "base/maths.hpp"
#include "player/moment.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe {
namespace {

class SpriteFinder {
 public:
  explicit SpriteFinder(std::vector<robot::SpriteDraw>& sprites) : sprites_(sprites) {}

  void add(const Section& section, Time elapsed, float opacity) {
    for (const Lane<SpriteKey>& box : section.sprite_boxes) add_box(box, section.repeats, elapsed, opacity);
    const auto at = section.repeats.previous(section.flipbooks.times, elapsed);
    if (!at) return;
    any_begun_ = true;
    const Flipbook& flipbook = section.flipbooks.items[at->last - 1];
    sprites_.push_back(
        {.box = "SpriteBox_40",
         .asset = flipbook.sequence,
         .layer = 10,
         .frame = (elapsed - at->played) / robot::tick,
         .width = robot::screen_width,
         .height = robot::screen_height,
         .opacity = opacity,
         .scanline_opacity = static_cast<float>(std::clamp(flipbook.scanline_opacity, 0.0, 1.0))});
  }

  /// Even if it has since been cleared.
  [[nodiscard]] bool any_begun() const { return any_begun_; }

 private:
  void add_box(const Lane<SpriteKey>& box, const RepeatMap& repeats, Time elapsed, float opacity) {
    const auto at = repeats.previous(box.times, elapsed);
    if (!at) return;
    any_begun_ = true;
    const SpriteKey& key = box.items[at->last - 1];
    if (key.asset == SpriteKey::clear_asset) return;

    const auto next = repeats.next(box.times, elapsed + 1_us);
    const SpriteKey& goal = next ? box.items[next->first] : key;
    const double part = next ? fraction(elapsed - at->played, next->played - at->played) : 0;
    const auto unit_opacity = [](const SpriteKey& of) {
      return std::clamp(of.opacity_percent / 100, 0.0, 1.0);
    };
    sprites_.push_back(
        {.box = key.box,
         .asset = key.asset,
         .layer = key.layer,
         .tinted = key.tinted,
         .ending = key.ending,
         .frame = (elapsed - at->played) / robot::tick,
         .x = static_cast<int>(maths::lerp<double>(key.x, goal.x, part)),
         .y = static_cast<int>(maths::lerp<double>(key.y, goal.y, part)),
         .width = key.width,
         .height = key.height,
         .opacity = opacity * static_cast<float>(maths::lerp(unit_opacity(key), unit_opacity(goal), part))});
  }

  std::vector<robot::SpriteDraw>& sprites_;
  bool any_begun_ = false;
};

/// A face key is active until the next, and the last for one tick.
bool has_active_face_key(const std::vector<BoundCurve>& curves, Time cursor) {
  return std::any_of(curves.begin(), curves.end(), [&](const BoundCurve& curve) {
    return curve.part == part::face && cursor >= curve.times.first() &&
           cursor < curve.times.last() + robot::tick;
  });
}

}  // namespace

void find_sprites(const PlayerState& state, robot::ScreenContent& content) {
  SpriteFinder finder(content.sprites);
  bool face_is_active = false;
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    const Voice& voice = state.voices[i];
    const Clip::Data& clip = clip_of(voice);
    const Moment moment(clip, clip.frame_time(played_at(voice, state.now)));
    for (const Scene& scene : moment.scenes()) {
      const Section& section = clip.sections[scene.section];
      const float opacity = share_of(state, i) * scene.weight;
      if (opacity > 0) finder.add(section, scene.elapsed, opacity);
      const bool keyed = has_active_face_key(voice.binding->sections[scene.section],
                                             section.repeats.written_at(scene.elapsed));
      face_is_active = face_is_active || (keyed && (voice.locks & part::face) == 0);
    }
  }
  // Until a sprite has been drawn, the image that the firmware keeps is the eyes, so there is nothing to
  // hide.
  content.shows_eyes = content.profile == Profile::full || face_is_active || !finder.any_begun();
}

}  // namespace troupe
