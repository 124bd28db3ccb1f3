#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/text.hpp"
#include "formats/android/android.hpp"
#include "formats/android/kotlin_player.hpp"
#include "haptics/contours.hpp"

namespace troupe::android {
namespace {

using namespace haptics;
using Numbers = std::vector<std::int64_t>;

std::int64_t thousandths(double value) {
  return std::llround(1000 * value);
}

/// Every phone that has envelopes takes steps of 20 ms to 1 s, and the last must end at 0. Empty for what
/// those would blur, or no phone could hold.
Numbers envelope_of(const Contour& contour) {
  constexpr Time shortest = 20_ms;
  constexpr Time longest = 1000_ms;
  constexpr std::size_t most_points = 256;
  if (!contour.transients.empty() || contour.amplitude.empty()) return {};
  const Time end = contour.amplitude.back().time;
  if (end < shortest * 4 || end > longest * most_points) return {};
  Points even = {{}};
  for (Time time = shortest; time < end - shortest / 2; time += shortest)
    even.push_back({time, mean_between(contour.amplitude, time - shortest / 2, time + shortest / 2)});
  even.push_back({even.back().time + shortest, 0});

  // A corner of the sharpness needs a point too.
  Points sharpness = even;
  for (Point& point : sharpness) point.value = value_at(contour.sharpness, point.time, usual_sharpness);
  std::set<Time> corners;
  for (const Points& kept : {thinned(even, 0.03), thinned(sharpness, 0.1)}) {
    for (const Point& point : kept) corners.insert(point.time);
  }
  Numbers numbers;
  Time last;
  for (std::size_t i = 1; i < even.size(); ++i) {
    if (!corners.contains(even[i].time) && even[i].time - last < longest) continue;
    numbers.insert(numbers.end(), {thousandths(even[i].value), thousandths(sharpness[i].value),
                                   (even[i].time - last) / 1_ms});
    last = even[i].time;
  }
  return numbers.size() <= 3 * most_points ? numbers : Numbers();
}

/// Lines are short while there are few, and never pass the JVM's limit on a constant.
std::string array_of(const Numbers& numbers) {
  const std::size_t width = numbers.size() < 2000 ? 96 : 30'000;
  std::string text = "arrayOf(";
  std::string line;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    line += fmt::format("{}{}", line.empty() ? "" : " ", numbers[i]);
    if (line.size() < width && i + 1 < numbers.size()) continue;
    text += fmt::format("\n            \"{}\"{}", line, i + 1 < numbers.size() ? "," : "\n        ");
    line.clear();
  }
  return text + ")";
}

/// In capitals, which no keyword is.
std::string identifier_for(std::string_view name, std::set<std::string>& taken) {
  std::string stem;
  for (const char c : lower_case(name.substr(0, 100))) {
    if (c >= 'a' && c <= 'z') {
      stem += static_cast<char>(c - 'a' + 'A');
    } else if (c >= '0' && c <= '9') {
      stem += stem.empty() ? std::string("CLIP_") + c : std::string(1, c);
    } else if (!stem.empty() && stem.back() != '_') {
      stem += '_';
    }
  }
  if (stem.ends_with('_')) stem.pop_back();
  if (stem.empty()) stem = "CLIP";
  std::string identifier = stem;
  for (std::size_t copy = 2; !taken.insert(identifier).second; ++copy)
    identifier = fmt::format("{}_{}", stem, copy);
  return identifier;
}

/// "heart beat" gives HeartBeatHaptics.
std::string object_for(std::string_view name) {
  std::set<std::string> none;
  std::string object;
  bool begins_word = true;
  for (const char c : name.empty() ? "" : identifier_for(name, none)) {
    if (c != '_') object += begins_word ? std::string(1, c) : lower_case({&c, 1});
    begins_word = c == '_';
  }
  return object.ends_with("Haptics") ? object : object + "Haptics";
}

Result<std::string> clip_text(const touch::Passage& passage, std::set<std::string>& taken) {
  const Result<Vibration> vibration = vibration_of(passage);
  if (!vibration) return failure(vibration.error());
  const Numbers envelope = envelope_of(vibration->contour);
  if (!envelope.empty())
    passage.note("a phone that has envelopes plays it with ramps and sharpness, in steps of 20 ms or more");
  Numbers taps;
  for (const Vibration::Tap& tap : vibration->taps)
    taps.insert(taps.end(), {tap.primitive->id, thousandths(tap.scale), tap.start_ms});
  Numbers steps;
  for (const touch::Step& step : vibration->waveform) steps.insert(steps.end(), {step.ms, step.levels[0]});
  const std::string& name = passage.timeline().name;
  return fmt::format(
      "    // {}\n    val {} = Clip(\n        envelope = {},\n        primitives = {},\n        waveform = "
      "{}\n    )\n\n",
      printable(name), identifier_for(name, taken), array_of(envelope), array_of(taps), array_of(steps));
}

constexpr std::string_view opening =
    R"(// Written by Troupe. Add your `package` line, compile against API 36 or later, and ask for the VIBRATE permission.
// Then `{0}.NAME.play(vibrator)` plays the best that the phone can, from Android 8 on.

import android.os.Build
import android.os.VibrationEffect
import android.os.Vibrator

object {0} {{
)";

}  // namespace

Result<std::string> write_kotlin(const Score& score, const ExportOptions& options, Report& report) {
  constexpr touch::Platform platform{"kotlin", "Android"};
  const auto timelines = touch::chosen_timelines(score, options, platform, report);
  if (!timelines) return failure(timelines.error());
  Result<std::string> text = fmt::format(opening, object_for(options.name));
  std::set<std::string> taken;
  touch::for_each_part(score, *timelines, [&](Score part) {
    const Result<std::string> clip =
        touch::Passage::of(std::move(part), options, platform, report)
            .and_then([&](const touch::Passage& passage) { return clip_text(passage, taken); });
    if (clip) *text += *clip;
    if (!clip) text = clip;
    return clip.has_value();
  });
  if (text) text->append(kotlin_player()).append("}\n");
  return text;
}

}  // namespace troupe::android
