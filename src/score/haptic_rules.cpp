#include "score/haptic_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "score/visit.hpp"

namespace troupe::haptics {

std::string level_channel_of(int actuator) {
  return fmt::format("haptic.{}.level", actuator);
}

std::string sharpness_channel_of(int actuator) {
  return fmt::format("haptic.{}.sharpness", actuator);
}

Time tap_length(double sharpness) {
  return longest_tap - Time{static_cast<std::int64_t>(18'000 * std::clamp(sharpness, 0.0, 1.0))};
}

Time length_of(const Haptic& haptic) {
  return std::visit(
      Overloaded{[](const Waveform& waveform) {
                   return Time{std::ssize(waveform.samples) * std::int64_t{1'000'000} / waveform.rate_hz};
                 },
                 [](const Transient& /*tap*/) { return longest_tap; },
                 [](const Contour& contour) {
                   Time length;
                   for (const Contour::Point& point : contour.amplitude)
                     length = std::max(length, point.time);
                   for (const Contour::Tap& tap : contour.transients)
                     length = std::max(length, tap.time + longest_tap);
                   return length;
                 },
                 [](const auto& timed) { return timed.duration; }},
      haptic.kind);
}

Diagnostic launch_fault(const Launch& launch, const Haptic& haptic) {
  const auto fault = [&](std::string_view clause, std::string remedy) {
    return Diagnostic{.cause = in_quotes(launch.effect).append(clause), .remedy = std::move(remedy)};
  };
  if (launch.time > latest_start) {
    return fault(" starts past a haptic launch's limit of 900,000 ms",
                 "launch it from a timeline of its own, which may start at any time");
  }
  if (launch.period && !std::holds_alternative<Periodic>(haptic.kind))
    return fault(" is not a Periodic, so it has no period to override", "remove the override");
  if (launch.duration && std::holds_alternative<Transient>(haptic.kind))
    return fault(" is a transient, so it has no duration to override", "remove the override");
  const bool is_recorded =
      std::holds_alternative<Contour>(haptic.kind) || std::holds_alternative<Waveform>(haptic.kind);
  if (launch.duration == Time::endless() && is_recorded)
    return fault(" cannot last for ever", "give it a finite duration");
  return {};
}

}  // namespace troupe::haptics
