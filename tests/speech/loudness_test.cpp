#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "bench/support/heap.hpp"
#include "support/support.hpp"
#include "troupe/speech/loudness_sync.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

/// With nothing that changes a level or an extent.
LoudnessSettings plain() {
  return {.triggers = {{"small", 0}, {"medium", 0.4}, {"large", 0.8}},
          .look_ahead = {},
          .auto_gain = false,
          .low_cutoff = 0,
          .high_cutoff = 1,
          .silence_analyzer = false,
          .advanced_dynamics = false,
          .jitter_probability = 0};
}

std::string shapes_of(const LoudnessPulse& pulse, const LoudnessSettings& settings = plain()) {
  std::string text;
  for (const LoudnessPulse::Shape& each : pulse.shapes) {
    if (each.strength > 0)
      text += fmt::format("{}{} {:.2f}", text.empty() ? "" : ", ", settings.triggers.at(each.trigger).viseme,
                          each.strength);
  }
  return text;
}

std::string shown(const LoudnessSettings& settings, float level) {
  return shapes_of(must(LevelSync::create(settings)).pulse({}, level), settings);
}

/// A 1 kHz tone at 8 kHz, whose height is given for each 10 ms.
std::vector<float> tone(const std::vector<float>& heights) {
  std::vector<float> samples(heights.size() * 80);
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = heights[i / 80] * std::sin(static_cast<float>(i % 8) * 0.785398F);
  return samples;
}

/// "80 large 1.00" for each pulse, without those that `drain` gives.
std::vector<std::string> pulses(const LoudnessSettings& settings, std::span<const float> samples) {
  LoudnessSync sync = must(LoudnessSync::create(settings, {8000}));
  std::vector<std::string> all;
  while (const auto pulse = sync.next(samples))
    all.push_back(fmt::format("{} {}", pulse->time.ms(), shapes_of(*pulse)));
  return all;
}

TEST(Loudness, TheHighestTriggerThatIsReachedShowsAndSilenceShowsNone) {
  EXPECT_EQ(shown(plain(), 0), "");
  EXPECT_EQ(shown(plain(), std::nanf("")), "");
  EXPECT_EQ(shown(plain(), 0.39F), "small 1.00");
  EXPECT_EQ(shown(plain(), 0.4F), "medium 1.00");
  EXPECT_EQ(shown(plain(), 7), "large 1.00");
}

TEST(Loudness, TriggersAreSpreadEvenlyOrAlongACurve) {
  LoudnessSettings settings = plain();
  settings.triggers = {{"a"}, {"b"}, {"c"}, {"d"}};
  EXPECT_EQ(shown(settings, 0.3F), "b 1.00");
  settings.spread = {Easing::Shape::quad};
  EXPECT_EQ(shown(settings, 0.3F), "c 1.00");
}

TEST(Loudness, CutoffsStretchTheLevel) {
  LoudnessSettings settings = plain();
  settings.low_cutoff = 0.2;
  settings.high_cutoff = 0.4;
  EXPECT_EQ(shown(settings, 0.19F), "");
  EXPECT_EQ(shown(settings, 0.3F), "medium 1.00");
  EXPECT_EQ(shown(settings, 0.37F), "large 1.00");
}

TEST(Loudness, DynamicsAndBiasSetTheExtent) {
  LoudnessSettings settings = plain();
  settings.global_dynamics = 0.5;
  EXPECT_EQ(shown(settings, 0.5F), "medium 0.50");
  settings.advanced_dynamics = true;
  settings.primary_bias = 0.2;
  EXPECT_EQ(shown(settings, 0.4F), "medium 0.10");
  EXPECT_EQ(shown(settings, 0.6F), "medium 0.30");
  EXPECT_EQ(shown(settings, 1), "large 0.50");
}

TEST(Loudness, TheNearerNeighbourIsMixedInAndRollbackMakesRoom) {
  LoudnessSettings settings = plain();
  settings.secondary_mix = 0.4;
  settings.rollback = 0;
  EXPECT_EQ(shown(settings, 0.45F), "medium 1.00, small 0.40");
  settings.rollback = 1;
  EXPECT_EQ(shown(settings, 0.75F), "medium 0.60, large 0.40");
  EXPECT_EQ(shown(settings, 0.01F), "small 0.60, medium 0.40");
  EXPECT_EQ(shown(settings, 1), "large 0.60, medium 0.40");
}

TEST(Loudness, JitterKeepsASteadySoundMoving) {
  LoudnessSettings settings = plain();
  settings.jitter_amount = 0.2;
  settings.jitter_probability = 0.25;
  LevelSync sync = must(LevelSync::create(settings));
  std::multiset<float> extents;
  for (int i = 0; i < 1000; ++i) extents.insert(sync.pulse(80_ms * i, 0.5F).shapes[0].strength);
  EXPECT_NEAR(static_cast<double>(extents.count(1)), 750, 50);
  EXPECT_NEAR(*extents.begin(), 0.8, 0.01);
}

TEST(Loudness, SpeakingStopsAfterSeveralSilentPulses) {
  LoudnessSettings settings = plain();
  settings.silent_pulses = 2;
  LevelSync sync = must(LevelSync::create(settings));
  std::string speaking;
  for (const float level : {0, 1, 0, 1, 0, 0, 0}) speaking += sync.pulse({}, level).speaking ? 'y' : '-';
  EXPECT_EQ(speaking, "-yyyy--");
}

TEST(Loudness, APulseMeasuresItsSliceAndLookAheadBringsItForward) {
  const std::vector<float> samples = tone({0.2F, 0.2F, 0.2F, 0, 0.5F, 0.5F, 0.5F, 0, 0.9F, 0.9F, 0.9F, 0});
  LoudnessSettings settings = plain();
  settings.update_delay = 40_ms;
  EXPECT_THAT(pulses(settings, samples), ElementsAre("0 small 1.00", "40 medium 1.00", "80 large 1.00"));
  settings.look_ahead = 40_ms;
  EXPECT_THAT(pulses(settings, samples), ElementsAre("0 medium 1.00", "40 large 1.00"));
  EXPECT_NEAR(must(LoudnessSync::create(settings, {8000})).delay().ms(), 65, 0.01);
  settings.sample_size = 320;
  EXPECT_THAT(pulses(settings, samples), ElementsAre("0 medium 1.00", "40 medium 1.00"));
}

TEST(Loudness, AutoGainLiftsAQuietVoice) {
  LoudnessSettings settings = plain();
  EXPECT_THAT(pulses(settings, tone({0.1F, 0.1F, 0.1F})), ElementsAre("0 small 1.00"));
  settings.auto_gain = true;
  EXPECT_THAT(pulses(settings, tone({0.1F, 0.1F, 0.1F})), ElementsAre("0 large 1.00"));
}

TEST(Loudness, TheSilenceAnalyzerFindsAGapBetweenPulses) {
  const std::vector<float> samples = tone({1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1});
  LoudnessSettings settings = plain();
  EXPECT_THAT(pulses(settings, samples), ElementsAre("0 large 1.00", "80 large 1.00"));
  settings.silence_analyzer = true;
  EXPECT_THAT(pulses(settings, samples), ElementsAre("0 large 1.00", "35 ", "80 large 1.00"));
}

TEST(Loudness, DrainsToRestAndAllocatesNothing) {
  LoudnessSync sync = must(LoudnessSync::create({}, {8000}));
  const std::vector<float> samples = tone(std::vector(50, 0.5F));
  const std::size_t allocations = allocation_count();
  std::span<const float> left = samples;
  LoudnessPulse last;
  while (const auto pulse = sync.next(left)) last = *pulse;
  const bool was_speaking = last.speaking;
  while (const auto pulse = sync.drain()) {
    last = *pulse;
    sync.next(left);  // Asking with no samples does not begin a stream.
  }
  left = samples;
  const std::optional<LoudnessPulse> afresh = sync.next(left);
  EXPECT_EQ(allocation_count(), allocations);
  EXPECT_TRUE(was_speaking && !last.speaking);
  EXPECT_EQ(shapes_of(last), "");
  EXPECT_EQ(afresh.value().time, Time{});
}

TEST(Loudness, WrongSettingsAreNamed) {
  EXPECT_THAT(error_of(LevelSync::create({.low_cutoff = 0.9})),
              HasSubstr("low cutoff is not below its high cutoff"));
  EXPECT_THAT(error_of(LevelSync::create({.update_delay = {}})), HasSubstr("update delay of 0 ms"));
  EXPECT_THAT(error_of(LevelSync::create({.triggers = {{"a", 0.5}, {"b", 0.2}}})),
              HasSubstr("trigger \"b\": error: its level is below the one before"));
}

}  // namespace
}  // namespace troupe
