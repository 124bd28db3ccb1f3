#include "formats/immersion/immersion.hpp"

#include <map>
#include <set>

#include "base/text.hpp"
#include "formats/immersion/immersion_formats.hpp"
#include "formats/touch/importing.hpp"
#include "formats/touch/ordering.hpp"
#include "formats/xml/xml.hpp"
#include "score/haptic_rules.hpp"
#include "score/names.hpp"
#include "score/place.hpp"

namespace troupe {
namespace immersion {

void make_tracks(std::vector<Launch> launches, Timeline& timeline) {
  std::map<std::string, std::size_t> tracks;
  std::vector<std::vector<std::size_t>> places;
  for (std::size_t i = 0; i < launches.size(); ++i) {
    const auto [entry, is_new] = tracks.emplace(launches[i].effect, places.size());
    if (is_new) {
      timeline.tracks.push_back({launches[i].effect, Launches{}});
      places.emplace_back();
    }
    std::get<Launches>(timeline.tracks[entry->second].content).items.push_back(std::move(launches[i]));
    places[entry->second].push_back(i);
  }
  std::vector<std::size_t> in_tracks;
  for (const auto& track : places) in_tracks.insert(in_tracks.end(), track.begin(), track.end());
  // It also marks the timeline as Immersion's.
  touch::keep(timeline.extras, format, "order", touch::order_of(in_tracks));
}

Result<Score> finish_reading(Score score, Report& report) {
  std::set<std::string> without_period;
  for (const Effect& effect : score.effects) {
    if (haptics::kind_in<haptics::Periodic>(effect) == nullptr) without_period.insert(effect.name);
  }
  std::set<std::string> launched;
  for (Timeline& timeline : score.timelines) {
    for (Track& track : timeline.tracks) {
      for (Launch& launch : std::get<Launches>(track.content).items) {
        launched.insert(launch.effect);
        if (!launch.period || !without_period.contains(launch.effect)) continue;
        report.note(place_of(timeline.name, track.name, launch.time),
                    in_quotes(launch.effect) + " has no period, so the override does nothing");
        touch::keep(launch.extras, format, "period_ms", launch.period->ms());
        launch.period.reset();
      }
    }
  }
  FreshNames names(score);
  for (Effect& effect : score.effects) {
    if (effect.name.empty() || launched.contains(effect.name)) continue;
    Timeline& alone = score.timelines.emplace_back(Timeline{.name = effect.name});
    effect.name = names.claim(effect.name + " effect");
    alone.tracks = {{alone.name, Launches{{{.effect = effect.name}}}}};
    touch::keep(alone.extras, format, "is_effect", true);
  }
  return touch::keep_playable(std::move(score), report);
}

}  // namespace immersion

const Format ivs_format{
    .name = "ivs",
    .extension = ".ivs",
    .touch_only = true,
    .recognises = [](const Source& source) { return xml::root_name(source.bytes) == "ivs-file"; },
    .read = immersion::read_ivs,
    .write = immersion::write_ivs,
};

const Format ivt_format{.name = "ivt",
                        .extension = ".ivt",
                        .touch_only = true,
                        .recognises = immersion::is_ivt,
                        .read = immersion::read_ivt};

}  // namespace troupe
