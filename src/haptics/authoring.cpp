#include "haptics/authoring.hpp"

#include <fmt/core.h>

#include <map>

namespace troupe::haptics {

Names::Names(const Score& score) {
  for (const Effect& effect : score.effects) taken_.insert(effect.name);
  for (const Timeline& timeline : score.timelines) taken_.insert(timeline.name);
}

std::string Names::claim(const std::string& wanted) {
  std::string name = wanted;
  // Counting on from the number of names keeps very many of one name cheap.
  for (std::size_t copy = 2; !taken_.insert(name).second; copy = copy < 20 ? copy + 1 : copy + taken_.size())
    name = fmt::format("{} {}", wanted, copy);
  return name;
}

void add_contour(Contour contour, const std::string& track, Score& score) {
  const std::string name = Names(score).claim(score.timelines.back().name + " " + track);
  score.effects.push_back({name, Haptic{std::move(contour)}});
  score.timelines.back().tracks.push_back({track, Launches{{{.effect = name}}}});
}

void divide_long_timeline(Score& score) {
  std::map<std::int64_t, Timeline> parts;
  for (Track& track : score.timelines[0].tracks) {
    auto* launches = std::get_if<Launches>(&track.content);
    if (launches == nullptr) continue;
    std::map<std::int64_t, Launches> moved;
    for (Launch launch : launches->items) {
      if (launch.time <= latest_start) continue;
      const std::int64_t part = launch.time / latest_start;
      launch.time = launch.time % latest_start;
      moved[part].items.push_back(std::move(launch));
    }
    std::erase_if(launches->items, [](const Launch& launch) { return launch.time > latest_start; });
    for (auto& entry : moved) parts[entry.first].tracks.push_back({track.name, std::move(entry.second)});
  }
  if (parts.empty()) return;
  Names names(score);
  Launches later;
  for (auto& entry : parts) {
    entry.second.name =
        names.claim(fmt::format("{} from minute {}", score.timelines[0].name, 15 * entry.first));
    later.items.push_back({latest_start * entry.first, entry.second.name});
    score.timelines.push_back(std::move(entry.second));
  }
  score.timelines[0].tracks.push_back({"later", std::move(later)});
}

}  // namespace troupe::haptics
