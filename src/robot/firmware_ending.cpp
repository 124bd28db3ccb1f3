#include "robot/firmware_ending.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "robot/firmware_clock.hpp"
#include "score/repeat_map.hpp"
#include "score/rules.hpp"
#include "score/visit.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::robot {
namespace {

std::vector<std::string> lights_of(const Score& score) {
  std::set<std::string> lights;
  const auto add = [&](const auto& shape) {
    if constexpr (requires { shape.channels; }) {
      for (const std::string& name : shape.channels) {
        const auto index = vector_body().find(name);
        if (index && vector_body().channels()[*index].part == part::lights) lights.insert(name);
      }
    }
  };
  for (const Effect& effect : score.effects) std::visit(add, effect.shape);
  for (const Timeline& timeline : score.timelines) {
    for (const Track* track : playing_tracks(timeline)) {
      const auto* curve = std::get_if<Curve>(&track->content);
      if (curve != nullptr && !curve->items.empty()) add(*curve);
    }
  }
  return {lights.begin(), lights.end()};
}

/// Moves the end later, without starting anything that lay past it.
void prolong(Timeline& timeline, Time end, Time extra) {
  const auto erase_late = [&](auto& items) {
    std::erase_if(items, [&](const auto& item) { return item.time > end; });
  };
  std::erase_if(timeline.repeats, [&](const Repeat& repeat) { return repeat.end > end; });
  erase_late(timeline.markers);
  for (Track& track : timeline.tracks) {
    std::visit(Overloaded{[](Curve&) {}, [&](Media& media) { track.mute = track.mute || media.time > end; },
                          [&](auto& content) { erase_late(content.items); }},
               track.content);
  }
  timeline.end = std::min(end + extra, limits::timeline_length);
}

}  // namespace

void end_as_firmware(Score& score) {
  Timeline& root = score.timelines[0];
  const auto repeats = RepeatMap::build(root);
  if (!repeats) return;
  const std::vector<std::string> lights = lights_of(score);
  if (!root.end) {
    const auto lengths = played_lengths(score);
    if (!lengths || lengths->front() == Time::endless()) return;
    // A launched timeline still shows at the instant of its end, and would keep its lights on.
    const Time margin = !lights.empty() && score.timelines.size() > 1 ? 1_us : Time{};
    const Time end = repeats->written_at(next_tick(lengths->front() + margin));
    if (end > limits::timeline_length) return;
    root.end = end;
  }
  if (lights.empty()) return;

  const Time length = repeats->first_played(*root.end);
  const Time last_frame = length - length % tick;
  Time dark = repeats->written_at(last_frame);
  // A key inside a repeat would darken every pass, so the clip gets one more frame.
  if (repeats->first_played(dark) != last_frame) {
    prolong(root, *root.end, next_tick(length) - length);
    dark = *root.end;
  }
  root.tracks.push_back({.content = Curve{lights, {{dark, std::vector<double>(lights.size(), 0)}}}});
}

}  // namespace troupe::robot
