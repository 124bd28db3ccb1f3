#include "perform/soundings.hpp"

#include <algorithm>

#include "player/clip_data.hpp"
#include "troupe/player/player.hpp"

namespace troupe {
namespace {

/// A sound cue that began longer ago than this is taken to be over.
constexpr Time longest_cue = 30'000_ms;

}  // namespace

void for_each_event(const Clip& clip, Time from, Time to, std::uint64_t seed,
                    const std::function<void(const Event&, Time)>& visit) {
  if (to <= from) return;
  const Body body;
  Player player(body, seed);
  if (!player.play(Binding(clip, body), {.start = from})) return;
  Frame frame;
  for (;;) {
    // The player's clock runs on through a wait, while its position does not.
    const Time origin = from - player.now();
    player.advance(to - 1_us - origin, frame);
    for (const Event& event : frame.events()) visit(event, origin + event.time);
    const LayerStatus status = player.status();
    if (status.state != LayerStatus::State::waiting) return;
    from = status.position;
    player.release(status.waits_for);
  }
}

std::vector<FileSounding> soundings_of(const Clip& clip, Time from, Time to, bool with_begun,
                                       std::uint64_t seed) {
  std::vector<FileSounding> found;
  const auto add_cue = [&](const Event& event, Time played) {
    if (event.kind == Event::Kind::sound)
      found.push_back({{}, {event.id, std::string(event.name)}, played - event.offset, event.value});
  };
  if (with_begun && !sounds_cued_in(clip).empty())
    for_each_event(clip, std::max(from - longest_cue, Time{}), from, seed, add_cue);
  for_each_event(clip, from, to, seed, [&](const Event& event, Time played) {
    add_cue(event, played);
    if (event.kind == Event::Kind::media && (with_begun || event.offset == Time{}))
      found.push_back({std::string(event.name), {}, played - event.offset, event.value});
  });
  return found;
}

std::vector<SoundId> sounds_cued_in(const Clip& clip) {
  std::vector<SoundId> sounds;
  for (const Section& section : clip.data().sections) {
    for (const Cue& cue : section.host_cues.items) {
      const auto* cued = std::get_if<SoundCue>(&cue);
      if (cued == nullptr) continue;
      for (const std::vector<SoundChoice>& group : cued->groups) {
        for (const SoundChoice& choice : group) sounds.push_back(choice.sound);
      }
    }
  }
  return sounds;
}

}  // namespace troupe
