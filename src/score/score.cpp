#include "troupe/score/score.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "score/visit.hpp"

namespace troupe {

SoundId SoundId::named(std::string_view name) {
  std::uint32_t hash = 2166136261;
  for (const unsigned char byte : lower_case(name)) hash = (hash * 16777619) ^ byte;
  return {hash, std::string(name)};
}

const Timeline* find_timeline(const Score& score, std::string_view name) {
  const auto found = std::find_if(score.timelines.begin(), score.timelines.end(),
                                  [&](const Timeline& timeline) { return timeline.name == name; });
  return found != score.timelines.end() ? &*found : nullptr;
}

std::size_t item_count(const Track& track) {
  return std::visit(Overloaded{[](const Media&) { return std::size_t{1}; },
                               [](const auto& content) { return content.items.size(); }},
                    track.content);
}

std::vector<const Track*> playing_tracks(const Timeline& timeline) {
  const bool any_solo = std::any_of(timeline.tracks.begin(), timeline.tracks.end(),
                                    [](const Track& track) { return track.solo; });
  std::vector<const Track*> playing;
  for (const Track& track : timeline.tracks) {
    if (!track.mute && (track.solo || !any_solo)) playing.push_back(&track);
  }
  return playing;
}

Score extract_timeline(const Score& score, std::string_view name) {
  Score part{.extras = score.extras};
  const Timeline* root = find_timeline(score, name);
  if (root == nullptr) return part;

  std::vector<const Timeline*> needed = {root};
  std::unordered_set<std::string_view> launched = {name};
  std::unordered_map<std::string_view, const Timeline*> timelines;  // Filled at the first launch.
  for (std::size_t i = 0; i < needed.size(); ++i) {
    part.timelines.push_back(*needed[i]);
    for (const Track& track : needed[i]->tracks) {
      for (const Launch& launch : launches_of(track)) {
        if (!launched.insert(launch.effect).second) continue;
        if (timelines.empty()) {
          for (const Timeline& timeline : score.timelines) timelines.emplace(timeline.name, &timeline);
        }
        if (const auto found = timelines.find(launch.effect); found != timelines.end()) {
          needed.push_back(found->second);
        }
      }
    }
  }
  for (const Effect& effect : score.effects) {
    if (launched.contains(effect.name)) part.effects.push_back(effect);
  }
  return part;
}

}  // namespace troupe
