#include "perform/voice_touch.hpp"

#include "base/rounding.hpp"
#include "haptics/authoring.hpp"
#include "haptics/contours.hpp"

namespace troupe {
namespace {

using haptics::Contour;

constexpr double vowel_sharpness = 0.35;

double sharpness_of(const MouthFrame& frame) {
  double hiss = 0;
  for (std::size_t viseme = 0; viseme < viseme_names.size(); ++viseme) {
    const std::string_view name = viseme_names[viseme];
    if (name == "SS" || name == "CH" || name == "FF" || name == "TH") hiss += frame.weights[viseme];
  }
  return vowel_sharpness + 0.55 * std::min(hiss, 1.0);
}

double sharpness_of(const LoudnessPulse& /*pulse*/) {
  return vowel_sharpness;
}

template <class Moment>
Contour contour_of(std::span<const Moment> moments) {
  constexpr double loudest = 0.6;  // It leaves room for the taps.
  Contour contour;
  for (const Moment& moment : moments) {
    // A level is in decibels, of which the lowest would feel like one long buzz.
    const double level = moment.speaking ? std::clamp<double>(moment.level, 0, 1) : 0;
    contour.amplitude.push_back({moment.time, rounded(loudest * level * level, 2)});
    contour.sharpness.push_back({moment.time, rounded(sharpness_of(moment), 2)});
    if (moment.emphasis > 0)
      contour.transients.push_back(
          {moment.time, rounded(0.3 + 0.5 * std::min(moment.emphasis, 1.0F), 2), 0.5});
  }
  contour.amplitude = haptics::thinned(contour.amplitude, 0.04);
  contour.sharpness = haptics::thinned(contour.sharpness, 0.1);
  return contour;
}

}  // namespace

Contour touch_of(std::span<const MouthFrame> frames) {
  return contour_of(frames);
}

Contour touch_of(std::span<const LoudnessPulse> pulses) {
  return contour_of(pulses);
}

void add_touch(Contour touch, Score& score) {
  const auto is_felt = [](const Contour::Point& point) { return point.value > 0; };
  if (std::any_of(touch.amplitude.begin(), touch.amplitude.end(), is_felt))
    haptics::add_contour(std::move(touch), "touch", score);
}

}  // namespace troupe
