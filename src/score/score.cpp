#include "troupe/score/score.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "score/extractor.hpp"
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
  const Timeline* root = find_timeline(score, name);
  Score part = root != nullptr ? Extractor(score).part_for(*root) : Score{};
  part.extras = score.extras;
  return part;
}

}  // namespace troupe
