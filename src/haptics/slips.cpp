#include "haptics/slips.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "score/haptic_rules.hpp"
#include "score/place.hpp"

namespace troupe::haptics {
namespace {

constexpr std::array controls{gain_channel, sharpness_channel};

void check_channels(const std::vector<std::string>& channels, bool is_track, const std::string& place,
                    Report& report) {
  for (const std::string& channel : channels) {
    const std::string guess = is_control(channel) ? "" : did_you_mean(channel, controls);
    if ((guess.empty() && !channel.starts_with("haptic.")) || (is_track && is_control(channel))) continue;
    report.warn(place, "keying " + in_quotes(channel) + " here makes no vibration",
                guess.empty()
                    ? R"(shape a haptic effect with a curve track on "haptic.gain" or "haptic.sharpness")"
                    : guess);
  }
}

void check_control(const Curve& curve, const std::string& place, Report& report) {
  for (std::size_t column = 0; column < curve.channels.size(); ++column) {
    const double low = curve.channels[column] == gain_channel ? 0 : -1;
    const auto is_outside = [&](const Key& key) {
      return key.values[column] < low || key.values[column] > 1;
    };
    const auto key = std::find_if(curve.items.begin(), curve.items.end(), is_outside);
    if (!is_control(curve.channels[column]) || key == curve.items.end()) continue;
    report.warn(place + ", " + to_string(key->time),
                fmt::format("the {} of {} is clamped to {}", curve.channels[column], key->values[column],
                            std::clamp(key->values[column], low, 1.0)));
  }
}

/// A member that its kind has is never among the extras.
void check_members(const Extras& extras, const std::string& place, Report& report) {
  for (const std::string_view name :
       {"amplitude", "intensity", "sharpness", "duration_ms", "period_ms", "frequency_hz", "form", "style",
        "attack_ms", "attack_level", "fade_ms", "fade_level", "transients"}) {
    if (find(extras, name) == nullptr) continue;
    report.warn(place, fmt::format("its kind has no \"{}\", so that has no effect", name),
                name == "amplitude" || name == "intensity" ? R"(its strength is its "magnitude")" : "");
  }
}

void check_effect(const Effect& effect, const Haptic& haptic, Report& report) {
  const std::string place = place_of_effect(effect.name);
  check_members(effect.extras, place, report);
  if (const auto* blend = kind_in<Interpolated>(effect)) {
    for (const Interpolated::Frame& frame : blend->frames) check_members(frame.extras, place, report);
  }
  // Real files have effects of whole milliseconds, however short.
  if (const Time length = length_of(haptic); length < 3_ms && length % 1_ms != Time{})
    report.warn(place, fmt::format("it lasts {}, which is too short to feel", to_string(length)),
                "times are in milliseconds");
  const auto* contour = kind_in<Contour>(effect);
  if (contour != nullptr && contour->amplitude.empty() && contour->transients.empty())
    report.note(place, "it has no amplitude and no transients, so it is not felt");
}

}  // namespace

void check_slips(const Score& score, Report& report) {
  for (const Effect& effect : score.effects) {
    if (const auto* haptic = std::get_if<Haptic>(&effect.shape)) check_effect(effect, *haptic, report);
    std::visit(
        [&](const auto& shape) {
          if constexpr (requires { shape.channels; })
            check_channels(shape.channels, false, place_of_effect(effect.name), report);
        },
        effect.shape);
  }
  for (const Timeline& timeline : score.timelines) {
    for (const Track& track : timeline.tracks) {
      const auto* curve = std::get_if<Curve>(&track.content);
      if (curve == nullptr) continue;
      check_channels(curve->channels, true, place_of(timeline.name, track.name), report);
      check_control(*curve, place_of(timeline.name, track.name), report);
    }
  }
}

}  // namespace troupe::haptics
