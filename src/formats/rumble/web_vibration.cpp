#include <fmt/format.h>

#include "formats/rumble/rumble_formats.hpp"
#include "formats/touch/steps.hpp"

namespace troupe {
namespace {

// What the Vibration API allows in one call. A pattern begins and ends with the motor on.
constexpr std::size_t most_entries = 9;
constexpr std::int64_t longest_ms = 10'000;

struct Pulse {
  std::int64_t start_ms;
  std::int64_t end_ms;
};

/// The motor is on wherever the level is over 30% of the clip's highest.
std::vector<Pulse> pulses_of(const std::vector<touch::Step>& steps) {
  int highest = 0;
  for (const touch::Step& step : steps) highest = std::max(highest, step.levels[0]);
  std::vector<Pulse> pulses;
  std::int64_t now = 0;
  for (const touch::Step& step : steps) {
    const bool is_on = 10 * step.levels[0] > 3 * highest;
    if (is_on && (pulses.empty() || pulses.back().end_ms < now)) pulses.push_back({now, now});
    now += step.ms;
    if (is_on) pulses.back().end_ms = now;
  }
  return pulses;
}

std::string calls_of(const std::vector<Pulse>& pulses) {
  std::vector<std::string> calls;
  std::vector<std::int64_t> pattern;
  Pulse call{};
  const auto finish_call = [&] {
    if (!pattern.empty())
      calls.push_back(
          fmt::format(R"({{"time_ms": {}, "pattern": [{}]}})", call.start_ms, fmt::join(pattern, ", ")));
    pattern.clear();
  };
  for (const Pulse& pulse : pulses) {
    for (std::int64_t start = pulse.start_ms; start < pulse.end_ms; start += longest_ms) {
      if (pattern.size() == most_entries || start - call.end_ms > longest_ms) finish_call();
      if (pattern.empty()) call.start_ms = start;
      if (!pattern.empty()) pattern.push_back(start - call.end_ms);
      call.end_ms = std::min(pulse.end_ms, start + longest_ms);
      pattern.push_back(call.end_ms - start);
    }
  }
  finish_call();
  return fmt::format("{{\n  \"calls\": [\n    {}\n  ]\n}}\n", fmt::join(calls, ",\n    "));
}

Result<std::string> pattern_of(const touch::Passage& passage) {
  return passage.contour(haptics::Taps::folded)
      .and_then([&](const haptics::Contour& contour) {
        return touch::steps_of(passage, {&contour, 1}, {});
      })
      .map([&](const std::vector<touch::Step>& steps) {
        passage.warn(
            "a browser's motor is only on or off, so strength and sharpness are lost, and what is under 30% "
            "of the clip's peak is silent");
        return calls_of(pulses_of(steps));
      });
}

Result<std::string> write_pattern(const Score& score, const ExportOptions& options, Report& report) {
  return touch::Passage::of_first(score, options, {"web-vibration", "a Web Vibration pattern"}, report)
      .and_then(pattern_of);
}

}  // namespace

const Format web_vibration_format{.name = "web-vibration",
                                  .extension = ".vibration.json",
                                  .one_clip_per_file = true,
                                  .touch_only = true,
                                  .write = write_pattern};

}  // namespace troupe
