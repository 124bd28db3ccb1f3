#include "haptics/authoring.hpp"

#include <fmt/core.h>

#include <map>

#include "score/names.hpp"

namespace troupe::haptics {

void add_contour(Contour contour, const std::string& track, Score& score) {
  const std::string name = FreshNames(score).claim(score.timelines.back().name + " " + track);
  score.effects.push_back({name, Haptic{std::move(contour)}});
  score.timelines.back().tracks.push_back({track, Launches{{{.effect = name}}}});
}

Score score_of_sound(Contour contour, const std::string& name, const Media& sound, Report& report) {
  if (contour.amplitude.empty()) report.warn({}, "it is silent, so there is nothing to feel");
  Score score{.timelines = {{.name = name}}};
  if (!sound.path.empty()) score.timelines[0].tracks.push_back({"sound", sound});
  add_contour(std::move(contour), "touch", score);
  return score;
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
  FreshNames names(score);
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
