#include <fmt/format.h>

#include "formats/rumble/rumble_formats.hpp"
#include "formats/touch/steps.hpp"
#include "player/clip_data.hpp"

namespace troupe {
namespace {

/// A step lasts a frame at 60 Hz, and at most what a browser takes in one call.
constexpr touch::Stepping stepping{.usual_ms = 17, .longest_ms = 5000, .full = 100};

Result<std::string> rumble_of(const touch::Passage& passage) {
  const Result<haptics::Contour> whole = passage.contour(haptics::Taps::apart);
  const Result<Time> length = whole ? passage.length() : failure(whole.error());
  if (!length) return failure(length.error());
  std::vector<haptics::Contour> motors;
  for (int motor = 0; motor < 2; ++motor) {
    auto played = haptics::flatten(passage.clip(), *length, haptics::Taps::folded,
                                   *haptics::stock_device("gamepad"), motor);
    if (!played) return failure(played.error());
    motors.push_back(std::move(*played));
  }
  const auto steps = touch::steps_of(passage, motors, stepping);
  if (!steps) return failure(steps.error());

  const std::uint32_t actuators = passage.clip().data().actuators;
  touch::report_stepping(passage, *whole, stepping.usual_ms, actuators == 1);
  if (actuators == 1) passage.note("its sharpness becomes the balance of the two motors");
  if (actuators > 3)
    passage.warn("a gamepad has only actuators 0 and 1, so the others are Unavailable and silent");
  std::vector<std::int64_t> durations;
  std::array<std::vector<double>, 2> levels;
  for (const touch::Step& step : *steps) {
    durations.push_back(step.ms);
    for (int motor = 0; motor < 2; ++motor)
      levels[motor].push_back(static_cast<double>(step.levels[motor]) / stepping.full);
  }
  return fmt::format("{{\n  \"durations_ms\": [{}],\n  \"low\": [{}],\n  \"high\": [{}]\n}}\n",
                     fmt::join(durations, ", "), fmt::join(levels[0], ", "), fmt::join(levels[1], ", "));
}

Result<std::string> write_rumble(const Score& score, const ExportOptions& options, Report& report) {
  return touch::Passage::of_first(score, options, {"rumble", "a gamepad's rumble", false, true}, report)
      .and_then(rumble_of);
}

}  // namespace

const Format rumble_format{.name = "rumble",
                           .extension = ".rumble.json",
                           .one_clip_per_file = true,
                           .touch_only = true,
                           .write = write_rumble};

}  // namespace troupe
