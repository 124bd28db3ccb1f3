#include <gmock/gmock.h>

#include "bench/support/percussion.hpp"
#include "haptics/contours.hpp"
#include "haptics/feeling.hpp"
#include "troupe/base/peaks.hpp"
#include "troupe/haptics/sound_to_touch.hpp"

namespace troupe::test {
namespace {

Contour touch_of(std::span<const float> samples, int rate_hz, const SoundToTouchOptions& options = {},
                 std::size_t block = 4096) {
  SoundToTouch listener = must(SoundToTouch::create({rate_hz}, options));
  for (std::size_t at = 0; at < samples.size(); at += block)
    listener.push(samples.subspan(at, std::min(block, samples.size() - at)));
  return std::move(listener).finish();
}

Samples tone(double hz, double amplitude, int count) {
  Samples samples;
  for (int i = 0; i < count; ++i)
    samples.push_back(static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * hz * i / 16'000)));
  return samples;
}

TEST(SoundToTouch, FindsPercussionOverASteadyTone) {
  struct Case {
    int rate_hz;
    double tone_hz;
    double tone;
  };
  for (const Case each :
       {Case{48'000, 220, 0.3}, {44'100, 86, 0.4}, {16'000, 440, 0.5}, {22'050, 110, 0.1}}) {
    const Percussion drums(each.rate_hz, 20'000_ms, each.tone_hz, each.tone, Random(each.rate_hz));
    const Contour contour = touch_of(drums.samples, each.rate_hz);
    double found = 0;
    for (const Time hit : drums.hits) {
      const auto near = first_after(contour.transients, hit - 10_ms);
      found += near != contour.transients.end() && near->time <= hit + 10_ms ? 1 : 0;
    }
    EXPECT_GE(found / static_cast<double>(drums.hits.size()), 0.95) << each.tone_hz;
    EXPECT_LT(1 - found / static_cast<double>(contour.transients.size()), 0.05) << each.tone_hz;
  }
}

TEST(SoundToTouch, TheEnvelopeFollowsLoudnessAndPitchInFewPoints) {
  Samples samples = tone(100, 0.1, 16'000);
  for (const Samples& more : {tone(0, 0, 8000), tone(2000, 0.05, 16'000)})
    samples.insert(samples.end(), more.begin(), more.end());
  const Contour contour = touch_of(samples, 16'000);
  EXPECT_NEAR(amplitude_at(contour.amplitude, 500_ms), 1, 0.06);
  EXPECT_NEAR(amplitude_at(contour.amplitude, 1400_ms), 0, 0.04);
  EXPECT_NEAR(amplitude_at(contour.amplitude, 2000_ms), 0.5, 0.06);
  EXPECT_LT(value_at(contour.sharpness, 500_ms), 0.3);
  EXPECT_GT(value_at(contour.sharpness, 2000_ms), 0.75);
  EXPECT_LT(contour.amplitude.size(), 30);
  EXPECT_EQ(contour.amplitude.back(), (Point{2500_ms, 0}));
  EXPECT_THAT(contour.transients, testing::IsEmpty());
}

TEST(SoundToTouch, NoiseAndSilenceHaveNoTransients) {
  Samples noise(160'000);
  EXPECT_EQ(touch_of(noise, 16'000), Contour());
  EXPECT_EQ(touch_of({}, 16'000), Contour());
  for (std::size_t i = 0; i < noise.size(); ++i)
    noise[i] = static_cast<float>(Random(1).at(i).between(-0.3, 0.3));
  EXPECT_THAT(touch_of(noise, 16'000).transients, testing::IsEmpty());
}

TEST(SoundToTouch, BlocksChangeNothingAndTheSettingsDo) {
  const Percussion drums(8000, 3000_ms, 220, 0.2, Random(3));
  const Contour usual = touch_of(drums.samples, 8000);
  EXPECT_EQ(touch_of(drums.samples, 8000, {}, 7), usual);
  EXPECT_THAT(touch_of(drums.samples, 8000, {.sensitivity = 0}).transients, testing::IsEmpty());
  EXPECT_GT(touch_of(drums.samples, 8000, {.detail = 1}).amplitude.size(), usual.amplitude.size());
  EXPECT_FALSE(SoundToTouch::create({8000}, {.detail = 2}));
}

TEST(PeakPyramid, AnySpanHasThePeaksOfItsSamples) {
  Samples samples(2 * 8016);
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = static_cast<float>(Random(2).at(i).between(-1, 1) * Random(3).at(i / 100).unit());
  PeakPyramid peaks(8000, 2);
  for (std::size_t at = 0; at < samples.size(); at += 77)
    peaks.push(std::span(samples).subspan(at, std::min<std::size_t>(77, samples.size() - at)));
  EXPECT_EQ(peaks.duration(), 1002_ms);
  for (std::uint64_t i = 0; i < 300; ++i) {
    const std::int64_t from = Random(4).at(i).integer(0, 500);
    const std::int64_t to = i % 3 == 0 ? 501 : Random(5).at(i).integer(from + 1, 501);
    const auto [low, high] = std::minmax_element(samples.begin() + 32 * from, samples.begin() + 32 * to);
    const Peak peak = peaks.between(2_ms * from, 2_ms * to);
    EXPECT_NEAR(peak.low, *low, 1e-4);
    EXPECT_NEAR(peak.high, *high, 1e-4);
  }
  EXPECT_EQ(peaks.between(2000_ms, 3000_ms), Peak());
}

}  // namespace
}  // namespace troupe::test
