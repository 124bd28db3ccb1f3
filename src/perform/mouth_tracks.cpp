#include "perform/mouth_tracks.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "base/rounding.hpp"
#include "base/thinning.hpp"
#include "character/character_data.hpp"
#include "character/loudness_rules.hpp"
#include "score/controls.hpp"

namespace troupe {
namespace {

Track track_of(std::string_view viseme, std::vector<Key> keys) {
  return {"mouth " + std::string(viseme),
          Curve{{std::string(controls::viseme_prefix).append(viseme)}, std::move(keys)}};
}

class WeightKeys {
 public:
  WeightKeys(std::span<const MouthFrame> frames, std::size_t viseme) : frames_(frames), viseme_(viseme) {}

  std::vector<Key> keys() && {
    constexpr std::size_t longest_stretch = 200;  // Frames. It bounds the cost of dividing one.
    for (std::size_t kept = 0, frame = 0; frame < frames_.size(); ++frame) {
      const double value = at(frame);
      const bool is_extreme = value == 0 || value == 1;
      const bool is_inside = frame > 0 && frame + 1 < frames_.size();
      const bool is_level = is_inside && at(frame - 1) == value && at(frame + 1) == value;
      if (is_inside && (is_extreme ? is_level : frame - kept < longest_stretch)) continue;
      divide(kept, frame);
      keep(kept = frame);
    }
    const auto shows = [](const Key& key) { return key.values[0] > tolerance; };
    return std::any_of(keys_.begin(), keys_.end(), shows) ? std::move(keys_) : std::vector<Key>();
  }

 private:
  static constexpr double tolerance = 0.04;

  [[nodiscard]] double at(std::size_t frame) const { return hundredths(frames_[frame].weights[viseme_]); }

  void keep(std::size_t frame) { keys_.push_back({frames_[frame].time, {at(frame)}}); }

  void divide(std::size_t first, std::size_t last) {
    keep_corners(
        first, last, tolerance, [](std::size_t frame) { return static_cast<double>(frame); },
        [&](std::size_t frame) { return at(frame); }, [&](std::size_t frame) { keep(frame); });
  }

  std::span<const MouthFrame> frames_;
  std::size_t viseme_;
  std::vector<Key> keys_;
};

/// Sets off for `target` at `time`, cutting short a move that is under way.
void head_for(std::vector<Key>& keys, Time time, double target, const Controller& pace) {
  if (keys.empty() ? target == 0 : target == keys.back().values[0]) return;
  if (keys.empty() || keys.back().time < time) {
    keys.push_back({time, {keys.empty() ? 0 : keys.back().values[0]}});
  } else if (keys.back().time > time) {
    const Key& from = keys[keys.size() - 2];
    const double part = ease(from.easing, fraction(time - from.time, keys.back().time - from.time));
    keys.back() = {time, {hundredths(maths::lerp(from.values[0], keys.back().values[0], part))}};
  }
  keys.back().easing = pace.easing;
  keys.push_back({time + std::max(1_ms, target == 0 ? pace.timing.off : pace.timing.on), {target}});
}

}  // namespace

std::vector<Track> mouth_tracks(std::span<const MouthFrame> frames) {
  std::vector<Track> tracks;
  for (std::size_t viseme = 0; viseme < viseme_names.size(); ++viseme) {
    std::vector<Key> keys = WeightKeys(frames, viseme).keys();
    if (!keys.empty()) tracks.push_back(track_of(viseme_names[viseme], std::move(keys)));
  }
  return tracks;
}

std::vector<Track> mouth_tracks(std::span<const LoudnessPulse> pulses, const LoudnessSettings& settings,
                                const Character& character) {
  const Layer& visemes = character.data().visemes;
  std::vector<Track> tracks;
  for (const BakedExpression& viseme : visemes.expressions) {
    if (visemes.controllers_of(viseme).empty()) continue;
    std::vector<Key> keys;
    for (const LoudnessPulse& pulse : pulses) {
      float target = 0;
      for (const LoudnessPulse::Shape& shape : pulse.shapes)
        target += trigger_viseme(settings, shape.trigger) == viseme.name ? shape.strength : 0;
      head_for(keys, pulse.time, hundredths(target), visemes.controllers_of(viseme)[0]);
    }
    if (!keys.empty()) tracks.push_back(track_of(viseme.name, std::move(keys)));
  }
  return tracks;
}

}  // namespace troupe
