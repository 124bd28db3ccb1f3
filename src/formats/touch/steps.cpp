#include "formats/touch/steps.hpp"

#include <fmt/core.h>

#include <cmath>

#include "haptics/contours.hpp"
#include "score/playable.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::touch {
namespace {

using haptics::Contour;
using haptics::Point;

std::int64_t nearest_ms(Time time) {
  return (time + 500_us) / 1_ms;
}

/// The first and the last are the start and the end.
std::vector<std::int64_t> jumps_of(std::span<const Contour> motors, std::int64_t least_ms) {
  std::vector<std::int64_t> jumps;
  for (const Contour& motor : motors) {
    const auto& points = motor.amplitude;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const bool is_end = i == 0 || i + 1 == points.size();
      if (is_end || (points[i + 1].time - points[i].time < 2_ms &&
                     std::abs(points[i + 1].value - points[i].value) > 0.01))
        jumps.push_back(nearest_ms(points[i].time));
    }
  }
  std::sort(jumps.begin(), jumps.end());
  std::vector<std::int64_t> spaced = {0};
  for (const std::int64_t jump : jumps) {
    if (jump >= spaced.back() + least_ms) spaced.push_back(jump);
  }
  if (!jumps.empty() && jumps.back() > spaced.back()) spaced.push_back(spaced.back() + least_ms);
  return spaced;
}

}  // namespace

Result<std::vector<Step>> steps_of(const Passage& passage, std::span<const Contour> motors,
                                   const Stepping& stepping) {
  const std::vector<std::int64_t> jumps = jumps_of(motors, (stepping.usual_ms + 1) / 2);
  std::vector<Step> steps;
  for (std::size_t i = 0; i + 1 < jumps.size(); ++i) {
    const std::int64_t span = jumps[i + 1] - jumps[i];
    const std::int64_t pieces = std::max<std::int64_t>(1, (span + stepping.usual_ms / 2) / stepping.usual_ms);
    for (std::int64_t piece = 0; piece < pieces; ++piece) {
      const Time from = milliseconds(jumps[i] + span * piece / pieces);
      const Time to = milliseconds(jumps[i] + span * (piece + 1) / pieces);
      Step step{(to - from) / 1_ms};
      for (std::size_t motor = 0; motor < motors.size(); ++motor) {
        step.levels[motor] = static_cast<int>(
            std::lround(stepping.full * haptics::mean_between(motors[motor].amplitude, from, to)));
      }
      const bool joins = !steps.empty() && steps.back().levels == step.levels &&
                         (stepping.longest_ms == 0 || steps.back().ms + step.ms <= stepping.longest_ms);
      if (joins) steps.back().ms += step.ms;
      if (!joins) steps.push_back(step);
    }
    if (steps.size() > limits::items) return too_many_items(passage.clip().name());
  }
  while (!steps.empty() && steps.back().levels == Step().levels) steps.pop_back();
  if (steps.empty()) passage.warn("nothing in it is strong enough to be felt");
  return steps;
}

void report_stepping(const Passage& passage, const Contour& contour, std::int64_t usual_ms,
                     bool keeps_sharpness) {
  const auto ramps = [](const Point& from, const Point& to) {
    return from.time != to.time && from.value != to.value;
  };
  if (std::adjacent_find(contour.amplitude.begin(), contour.amplitude.end(), ramps) !=
      contour.amplitude.end())
    passage.warn(fmt::format("its ramps become steps of about {} ms", usual_ms));
  if (!contour.transients.empty()) passage.warn("its transients become short pulses");
  const auto is_unusual = [](const Point& point) {
    return std::abs(point.value - haptics::usual_sharpness) > 0.01;
  };
  if (!keeps_sharpness && (!contour.transients.empty() ||
                           std::any_of(contour.sharpness.begin(), contour.sharpness.end(), is_unusual)))
    passage.warn("its sharpness is lost");
}

}  // namespace troupe::touch
