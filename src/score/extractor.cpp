#include "score/extractor.hpp"

#include <algorithm>
#include <unordered_set>

#include "score/visit.hpp"

namespace troupe {

Extractor::Extractor(const Score& score) : score_(score) {
  for (const Effect& effect : score.effects) effects_.emplace(effect.name, &effect);
}

void Extractor::index_timelines() {
  if (!timelines_.empty()) return;
  for (const Timeline& timeline : score_.timelines) timelines_.emplace(timeline.name, &timeline);
}

Score Extractor::part_for(const Timeline& root) {
  Score part;
  std::vector<const Timeline*> needed = {&root};
  std::unordered_set<std::string_view> launched = {root.name};
  for (std::size_t i = 0; i < needed.size(); ++i) {
    part.timelines.push_back(*needed[i]);
    for (const Track& track : needed[i]->tracks) {
      for (const Launch& launch : launches_of(track)) {
        if (!launched.insert(launch.effect).second) continue;
        index_timelines();
        const auto found = timelines_.find(launch.effect);
        if (found != timelines_.end()) needed.push_back(found->second);
      }
    }
  }
  std::vector<const Effect*> effects;
  for (const std::string_view name : launched) {
    const auto [first, last] = effects_.equal_range(name);
    for (auto effect = first; effect != last; ++effect) effects.push_back(effect->second);
  }
  std::sort(effects.begin(), effects.end());
  for (const Effect* effect : effects) part.effects.push_back(*effect);
  return part;
}

}  // namespace troupe
