#include "base/rounding.hpp"
#include "formats/android/android.hpp"

namespace troupe::android {
namespace {

using haptics::Contour;

/// Only a click is strong, so the two ticks serve for light taps that are sharp or dull.
const Primitive& primitive_for(const Contour::Tap& tap) {
  if (tap.amplitude > primitives[1].peak) return primitives[0];
  if (tap.sharpness > 0.8) return primitives[1];
  return primitives[tap.sharpness < 0.45 ? 2 : 0];
}

std::vector<Vibration::Tap> taps_of(const Contour& contour) {
  const auto is_felt = [](const Contour::Point& point) { return point.value > 0; };
  if (std::any_of(contour.amplitude.begin(), contour.amplitude.end(), is_felt)) return {};
  std::vector<Vibration::Tap> taps;
  for (const Contour::Tap& tap : contour.transients) {
    const Primitive& primitive = primitive_for(tap);
    const Vibration::Tap next{(tap.time + 500_us) / 1_ms, &primitive,
                              rounded(tap.amplitude / primitive.peak, 3)};
    if (next.scale == 0) continue;  // A phone would play it faintly.
    if (!taps.empty() && next.start_ms < taps.back().start_ms + taps.back().primitive->ms) return {};
    taps.push_back(next);
  }
  return taps;
}

}  // namespace

Result<Vibration> vibration_of(const touch::Passage& passage) {
  constexpr touch::Stepping stepping;
  Result<Contour> apart = passage.contour(haptics::Taps::apart);
  const Result<Time> length = apart ? passage.length() : failure(apart.error());
  const Result<Contour> folded =
      length ? haptics::flatten(passage.clip(), *length, haptics::Taps::folded) : failure(length.error());
  auto steps = folded ? touch::steps_of(passage, {&*folded, 1}, stepping) : failure(folded.error());
  if (!steps) return failure(steps.error());
  Vibration vibration{.taps = taps_of(*apart), .waveform = std::move(*steps)};
  vibration.contour = std::move(*apart);
  if (vibration.taps.empty()) {
    touch::report_stepping(passage, vibration.contour, stepping.usual_ms, false);
  } else {
    passage.warn(
        "its transients become the phone's own clicks and ticks, whose lengths and sharpness its maker "
        "chose");
  }
  return vibration;
}

}  // namespace troupe::android
