#include "perform/screen_content.hpp"

#include <algorithm>

#include "base/maths.hpp"
#include "perform/last_image.hpp"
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

 private:
  void add_box(const Lane<SpriteKey>& box, const RepeatMap& repeats, Time elapsed, float opacity) {
    const auto at = repeats.previous(box.times, elapsed);
    if (!at) return;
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
};

Time frame_of(const Voice& voice, Time now) {
  return clip_of(voice).frame_time(played_at(voice, now));
}

/// Adds what one voice shows in its frame `played`.
void describe(const PlayerState& state, std::size_t index, Time played, robot::ScreenContent& content) {
  const Voice& voice = state.voices[index];
  const Clip::Data& clip = clip_of(voice);
  const Moment moment(clip, played);
  for (const Scene& scene : moment.scenes()) {
    const float opacity = share_of(state, index) * scene.weight;
    if (opacity > 0) SpriteFinder(content.sprites).add(clip.sections[scene.section], scene.elapsed, opacity);
    content.shows_eyes = content.shows_eyes || has_active_face_key(voice, scene.section, scene.elapsed);
  }
}

/// The voice that drew something most recently, and how far back in its clip that was.
struct LastImage {
  std::size_t voice = 0;
  Time age = Time::endless();
};

LastImage find_last_image(const PlayerState& state) {
  LastImage last;
  for (std::size_t i = 0; i < state.voice_count; ++i) {
    if (!(share_of(state, i) > 0)) continue;
    const Time present = frame_of(state.voices[i], state.now);
    const auto drawn = last_frame_drawn(state.voices[i], present);
    if (drawn && present - *drawn <= last.age) last = {i, present - *drawn};
  }
  return last;
}

}  // namespace

void find_sprites(const PlayerState& state, robot::ScreenContent& content) {
  const auto* voices = state.voices.data();
  if (std::none_of(voices, voices + state.voice_count,
                   [](const Voice& voice) { return clip_of(voice).has_sprites; })) {
    content.shows_eyes = true;
    return;
  }
  const LastImage last = content.profile == Profile::full ? LastImage{} : find_last_image(state);
  content.shows_eyes = last.age == Time::endless();
  if (last.age == Time{} || last.age == Time::endless()) {
    for (std::size_t i = 0; i < state.voice_count; ++i)
      describe(state, i, frame_of(voices[i], state.now), content);
    return;
  }
  const Time drawn = frame_of(voices[last.voice], state.now) - last.age;
  describe(state, last.voice, drawn, content);
  content.tick = drawn / robot::tick;  // So that the noise stands still too.
}

}  // namespace troupe
