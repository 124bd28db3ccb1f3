#include "robot/sound_parameters.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "base/maths.hpp"
#include "player/clip_data.hpp"
#include "score/visit.hpp"

namespace troupe::robot {
namespace {

struct Change {
  Time time;
  const SoundParameter* parameter;
};

/// The nearest easings to the sound engine's nine curves, whose exact shapes are not published.
Easing ramp_shape(int curve) {
  using Shape = Easing::Shape;
  using End = Easing::End;
  constexpr std::array<Easing, 9> shapes = {{{Shape::linear},
                                             {Shape::sine, End::in_out},
                                             {Shape::bezier, End::in, {0, 0.5, 1, 0.5}},
                                             {Shape::sine, End::out},
                                             {Shape::sine, End::in},
                                             {Shape::quad, End::in},
                                             {Shape::cubic, End::in},
                                             {Shape::quad, End::out},
                                             {Shape::cubic, End::out}}};
  return curve >= 0 && curve < static_cast<int>(shapes.size()) ? shapes[curve] : shapes[0];
}

std::vector<Key> keys_of(const std::vector<Change>& changes) {
  // A ramp is drawn as straight pieces, so that the next change can cut it short anywhere.
  constexpr int pieces = 16;
  std::vector<Key> keys;
  double value = 0;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const SoundParameter& change = *changes[i].parameter;
    const Time start = changes[i].time;
    const Time run =
        std::min(change.time, i + 1 < changes.size() ? changes[i + 1].time - start : change.time);
    const double from = value;
    for (int piece = change.time > Time{} ? 0 : pieces; piece <= pieces; ++piece) {
      const Time elapsed = run * piece / pieces;
      const double part =
          change.time > Time{} ? ease(ramp_shape(change.curve), fraction(elapsed, change.time)) : 1;
      value = maths::lerp<double>(from, channel_value(change.value), part);
      keys.push_back(
          {start + elapsed, {value}, {piece < pieces ? Easing::Shape::linear : Easing::Shape::step}});
    }
  }
  return keys;
}

}  // namespace

std::vector<Track> sound_parameter_curves(const Timeline& timeline) {
  std::map<std::uint32_t, std::vector<Change>> by_id;
  for (const Track* track : playing_tracks(timeline)) {
    for_each_item(*track, Overloaded{[&](const SoundCue& cue) {
                                       for (const SoundParameter& change : cue.parameters) {
                                         by_id[change.parameter.id].push_back({cue.time, &change});
                                       }
                                     },
                                     [](const auto&) {}});
  }
  std::vector<Track> tracks;
  for (auto& [id, changes] : by_id) {
    sort_by_time(changes);
    const std::string& name = changes[0].parameter->parameter.name;
    const std::string channel =
        std::string(sound_parameter_prefix) + (name.empty() ? std::to_string(id) : name);
    tracks.push_back({channel, Curve{{channel}, keys_of(changes)}});
  }
  return tracks;
}

}  // namespace troupe::robot
