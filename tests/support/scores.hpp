#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "troupe/score/score.hpp"

// Short ways to write scores in tests.

namespace troupe::test {

/// A linear curve on one channel.
inline Curve curve_of(const std::string& channel, std::initializer_list<std::pair<Time, double>> keys) {
  Curve curve{{channel}, {}};
  for (const auto& key : keys) curve.items.push_back({key.first, {key.second}});
  return curve;
}

inline Timeline timeline_of(std::string name, std::vector<Track::Content> contents,
                            std::vector<Repeat> repeats = {}) {
  Timeline timeline{.name = std::move(name), .repeats = std::move(repeats)};
  for (Track::Content& content : contents) {
    timeline.tracks.push_back({"track " + std::to_string(timeline.tracks.size() + 1), std::move(content)});
  }
  return timeline;
}

/// One timeline, named "main".
inline Score score_of(std::vector<Track::Content> contents, std::vector<Repeat> repeats = {},
                      std::vector<Effect> effects = {}) {
  return {std::move(effects), {timeline_of("main", std::move(contents), std::move(repeats))}};
}

/// An effect that adds its magnitude to the channel "level" for as long as it lasts.
inline Effect steady(std::string name, Time duration, double magnitude = 1) {
  return {std::move(name), Wave{.channels = {"level"}, .form = Wave::Form::steady, .duration = duration},
          magnitude};
}

}  // namespace troupe::test
