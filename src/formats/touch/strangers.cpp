#include "formats/touch/strangers.hpp"

#include <unordered_set>
#include <utility>

#include "base/listing.hpp"
#include "base/text.hpp"
#include "formats/touch/importing.hpp"
#include "score/haptic_rules.hpp"
#include "score/place.hpp"

namespace troupe::touch {
namespace {

/// Whether the platform then lacks something of the track. One that is of no use is left with no items, so
/// that its mute and solo still count.
bool strip(Track& track, const std::unordered_set<std::string>& other_effects, const Platform& platform) {
  if (std::holds_alternative<Media>(track.content)) return !platform.holds_media;
  if (auto* launches = std::get_if<Launches>(&track.content))
    return std::erase_if(launches->items,
                         [&](const Launch& each) { return other_effects.contains(each.effect); }) > 0;
  if (is_control(track)) {
    const std::vector<std::string>& channels = std::get<Curve>(track.content).channels;
    return !std::all_of(channels.begin(), channels.end(), haptics::is_control);
  }
  track.content = Launches();
  return true;
}

}  // namespace

void keep_only_touch(Score& part, const Platform& platform, Report& report) {
  std::unordered_set<std::string> other_effects;
  for (const Effect& effect : part.effects) {
    if (!std::holds_alternative<Haptic>(effect.shape)) other_effects.insert(effect.name);
  }
  std::erase_if(part.effects, [&](const Effect& effect) { return other_effects.contains(effect.name); });

  const auto warn = [&](std::string cause) {
    report.warn(place_of(part.timelines[0].name), std::move(cause));
  };
  std::vector<std::string> dropped;
  std::vector<std::string> silent;
  std::size_t markers = 0;
  for (Timeline& timeline : part.timelines) {
    markers += std::exchange(timeline.markers, {}).size();
    const std::vector<const Track*> playing = playing_tracks(timeline);
    for (Track& track : timeline.tracks) {
      const bool is_lacking = strip(track, other_effects, platform);
      const bool plays = std::binary_search(playing.begin(), playing.end(), &track);
      if (is_lacking || !plays) (plays ? dropped : silent).push_back(track.name);
    }
  }
  if (!dropped.empty()) warn("what is not touch is left out: " + first_few(dropped, "and", in_quotes));
  if (!silent.empty()) warn("muted tracks are left out: " + first_few(silent, "and", in_quotes));
  if (markers > 0) warn("its markers are left out");
  for (const JsonMember& kept : part.timelines[0].extras) {
    if (kept.name != platform.format && kept.value.find(unplayed_member) != nullptr)
      warn("what was kept of its " + printable(kept.name) + " file, but is not played, is left out");
  }
}

}  // namespace troupe::touch
