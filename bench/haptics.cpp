// How fast touch is synthesised, with SIMD and without, and how fast and how well sound becomes touch.

#include <fmt/format.h>
#include <hwy/targets.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>

#include "haptics/contours.hpp"
#include "support/percussion.hpp"
#include "troupe/haptics/sound_to_touch.hpp"
#include "troupe/haptics/synthesiser.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::haptics {
namespace {

template <class Work>
double cpu_seconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Sixteen waves of every form, each with its own period and envelope, are always under way.
Clip overlapping_effects() {
  Score score{.timelines = {{.name = "overlaps", .repeats = {{0_ms, 1600_ms, 1000}}}}};
  for (int i = 0; i < 16; ++i) {
    const Periodic periodic{
        1600_ms, 3_ms + 700_us * i, static_cast<Form>(i % 5), Style::strong, {400_ms, 0.1, 600_ms, 0.05}};
    score.effects.push_back({std::to_string(i), Haptic{periodic}, 0.3});
    score.timelines[0].tracks.push_back({"", Launches{{{100_ms * i, std::to_string(i)}}}});
  }
  return bake(score, "overlaps").value();
}

/// As a multiple of real time.
double synthesis_speed(const Clip& clip, std::int64_t target) {
  constexpr int seconds = 200;
  constexpr int block = 250;
  hwy::SetSupportedTargetsForTest(target);
  const Body body;
  Player player(body);
  if (!player.play(Binding(clip, body), {.start = 1600_ms})) return 0;
  Synthesiser synthesiser = Synthesiser::create(*stock_device("voice-coil")).value();
  std::vector<float> samples(block);
  const double taken = cpu_seconds([&] {
    for (int i = 0; i < seconds * 8000 / block; ++i) synthesiser.render(player, samples);
  });
  hwy::SetSupportedTargetsForTest(0);
  return seconds / taken;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// An hour of 48 kHz stereo, which is half a minute of drums over and over.
double listening_speed() {
  const Percussion drums(48'000, 30'000_ms, 220, 0.2, Random(1));
  std::vector<float> stereo;
  for (const float sample : drums.samples) stereo.insert(stereo.end(), 2, sample);
  SoundToTouch listener = SoundToTouch::create({48'000, 2}).value();
  return 3600 / cpu_seconds([&] {
           for (int i = 0; i < 120; ++i) listener.push(stereo);
           fmt::print("An hour gave {} amplitude points.\n", std::move(listener).finish().amplitude.size());
         });
}

struct Onsets {
  double hits = 0;
  double found = 0;
  double reported = 0;

  void add(const Percussion& drums, int rate_hz) {
    SoundToTouch listener = SoundToTouch::create({rate_hz}).value();
    listener.push(drums.samples);
    const Contour contour = std::move(listener).finish();
    for (const Time hit : drums.hits) {
      const auto near = first_after(contour.transients, hit - 10_ms);
      found += near != contour.transients.end() && near->time <= hit + 10_ms ? 1 : 0;
    }
    hits += static_cast<double>(drums.hits.size());
    reported += static_cast<double>(contour.transients.size());
  }
};

}  // namespace
}  // namespace troupe::haptics

int main() {
  using namespace troupe;
  using namespace troupe::haptics;
  const Clip clip = overlapping_effects();
  const std::vector<std::int64_t> targets =
      hwy::SupportedAndGeneratedTargets();  // The best first, scalar last.
  std::vector<double> best;
  std::vector<double> scalar;
  for (int run = 0; run < 7; ++run) {
    best.push_back(synthesis_speed(clip, targets.front()));
    scalar.push_back(synthesis_speed(clip, targets.back()));
  }
  const double listening = listening_speed();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);

  Onsets onsets;
  std::uint64_t seed = 100;
  for (const int rate_hz : {16'000, 44'100, 48'000}) {
    for (const double tone_hz : {55, 110, 220, 440, 1000}) {
      for (const double tone : {0.1, 0.4})
        onsets.add(Percussion(rate_hz, 20'000_ms, tone_hz, tone, Random(++seed)), rate_hz);
    }
  }
  fmt::print(
      R"({{"realtime": {:.0f}, "scalar_realtime": {:.0f}, "ratio": {:.2f}, "target": "{}", "sound_to_touch_realtime": {:.0f}, )"
      R"("hour_mib": {}, "onsets": {}, "found_percent": {:.1f}, "false_percent": {:.1f}}})"
      "\n",
      median(best), median(scalar), median(best) / median(scalar), hwy::TargetName(targets.front()),
      listening, usage.ru_maxrss / 1024, onsets.hits, 100 * onsets.found / onsets.hits,
      100 - 100 * onsets.found / onsets.reported);
}
