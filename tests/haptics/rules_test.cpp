// Each rule of a haptic timeline, under its own name.

#include <gmock/gmock.h>

#include "haptics/feeling.hpp"
#include "score/rules.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// "500 A" for each launch.
Log launches_in(const Score& score, const PlayOptions& options = {}) {
  Performing take(score, options);
  take.to(60'000_ms);
  Log log;
  for (const Event& event : take.frame.events()) {
    if (event.kind != Event::Kind::end) log.push_back(fmt::format("{} {}", event.time.ms(), event.name));
  }
  return log;
}

std::vector<float> levels_of(const Score& score, std::initializer_list<Time> times,
                             const PlayOptions& options = {}) {
  Performing take(score, options);
  std::vector<float> levels;
  for (const Time time : times) levels.push_back(std::round(1000 * take.at(time, level)) / 1000);
  return levels;
}

Score a_and_b(std::vector<Repeat> repeats) {
  return score_of({Launches{{{0_ms, "A"}}}, Launches{{{600_ms, "B"}}}}, std::move(repeats),
                  {hum("A", 100_ms, 0.25), hum("B", 100_ms, 0.5)});
}

TEST(HapticRules, RepeatingASectionOnceMeansItIsPlayedTwice) {
  EXPECT_THAT(launches_in(a_and_b({{0_ms, 500_ms, 1}})), ElementsAre("0 A", "500 A", "1100 B"));
}

TEST(HapticRules, TailsOutliveARepeatsEnd) {
  const Score score = score_of({Launches{{{400_ms, "A"}}}}, {{0_ms, 500_ms, 1}}, {hum("A", 300_ms, 0.25)});
  EXPECT_THAT(levels_of(score, {450_ms, 650_ms, 750_ms, 950_ms, 1150_ms, 1200_ms}),
              ElementsAre(0.25, 0.25, 0, 0.25, 0.25, 0));
}

TEST(HapticRules, ALaunchThatStartsBeforeARepeatPlaysOnce) {
  const Score score = score_of({Launches{{{100_ms, "A"}}}}, {{200_ms, 500_ms, 2}}, {hum("A", 200_ms, 0.25)});
  EXPECT_THAT(levels_of(score, {250_ms, 550_ms, 850_ms}), ElementsAre(0.25, 0, 0));
}

TEST(HapticRules, RepeatsNestAndOfTwoWithOneStartTheShorterIsInside) {
  const Score score = a_and_b({{0_ms, 1000_ms, 1}, {0_ms, 500_ms, 1}});
  EXPECT_THAT(launches_in(score), ElementsAre("0 A", "500 A", "1100 B", "1500 A", "2000 A", "2600 B"));
  EXPECT_THAT(levels_of(score, {550_ms, 1150_ms, 2050_ms, 2650_ms}), ElementsAre(0.25, 0.5, 0.25, 0.5));
}

TEST(HapticRules, AStartOffsetWithRepeatsCountsTheirTime) {
  EXPECT_THAT(levels_of(a_and_b({{0_ms, 500_ms, 1}}), {0_ms, 600_ms}, {.start = 550_ms}),
              ElementsAre(0.25, 0.5));
}

TEST(HapticRules, AStartOffsetWithoutRepeatsIsAPlaceOnTheTimeline) {
  EXPECT_THAT(levels_of(a_and_b({{0_ms, 500_ms, 1}}), {0_ms, 100_ms},
                        {.start = 550_ms, .start_includes_repeats = false}),
              ElementsAre(0, 0.5));
}

TEST(HapticRules, AMutedTrackIsNotFelt) {
  Score score = a_and_b({});
  score.timelines[0].tracks[0].mute = true;
  EXPECT_THAT(levels_of(score, {50_ms, 650_ms}), ElementsAre(0, 0.5));
  EXPECT_EQ(peak_of(Feeling(score).next(500_ms)), 0);
}

TEST(HapticRules, MediaDoesNotRepeat) {
  const Score score =
      score_of({Launches{{{0_ms, "A"}}}, Media{"song.mid", 100_ms}}, {{0_ms, 500_ms, 1}}, {hum("A", 100_ms)});
  EXPECT_THAT(launches_in(score), ElementsAre("0 A", "100 song.mid", "500 A"));
}

TEST(HapticRules, TheActuatorIndexBelongsToTheEffect) {
  Score score = a_and_b({});
  score.timelines.push_back(timeline_of("other", {Launches{{{0_ms, "A"}}}}));
  std::get<Haptic>(score.effects[0].shape).actuator = 3;
  for (const char* timeline : {"main", "other"})
    EXPECT_EQ(Performing(extract_timeline(score, timeline)).at(50_ms, "haptic.3.level"), 0.25F) << timeline;
}

Score on_three_actuators() {
  return score_of({Launches{{{0_ms, "A"}, {0_ms, "B"}, {0_ms, "C"}}}}, {},
                  {hum("A", 100_ms, 0.1), hum("B", 100_ms, 0.2, 1), hum("C", 100_ms, 0.4, 2)});
}

TEST(HapticRules, ACompositeDeviceLeavesUnavailableTracksSilent) {
  const Device& gamepad = *stock_device("gamepad");
  EXPECT_TRUE(is_available(gamepad, 1));
  EXPECT_FALSE(is_available(gamepad, 2));
  const Samples samples = Feeling(on_three_actuators(), gamepad).next(100_ms);
  EXPECT_FLOAT_EQ(peak_of(samples, 0, 2), 0.1F);
  EXPECT_FLOAT_EQ(peak_of(samples, 1, 2), 0.2F);
  Performing take(on_three_actuators());
  take.to(50_ms);
  EXPECT_FLOAT_EQ(Wiring(take.actor.body(), gamepad).level(take.frame.channels(), 1), 0.2F);
}

TEST(HapticRules, ASingleActuatorMergesEveryTrack) {
  EXPECT_NEAR(peak_of(Feeling(on_three_actuators(), "lra").next(100_ms)), 0.7, 0.01);
  Performing take(on_three_actuators());
  take.to(50_ms);
  EXPECT_FLOAT_EQ(Wiring(take.actor.body(), *stock_device("erm")).level(take.frame.channels(), 0), 0.7F);
}

TEST(HapticRules, OverlapsAddUpToFullStrength) {
  const Score score =
      score_of({Launches{{{0_ms, "A"}, {103_ms, "A"}, {206_ms, "A"}}}}, {}, {hum("A", 400_ms, 0.4)});
  EXPECT_THAT(levels_of(score, {50_ms, 150_ms, 250_ms}), ElementsAre(0.4F, 0.8F, 1));
  Feeling feeling(
      score);  // The second starts half a cycle of the carrier after the first, yet they do not cancel.
  feeling.next(110_ms);
  EXPECT_NEAR(peak_of(feeling.next(90_ms)), 0.8, 0.01);
}

TEST(HapticRules, EachOverrideReplacesItsValueUntilItIsCleared) {
  Score score = launching(Periodic{.duration = 400_ms, .period = 100_ms}, 0.5);
  Launch& launch = std::get<Launches>(score.timelines[0].tracks[0].content).items[0];
  launch = {0_ms, "it", 600_ms, 0.25, 200_ms};
  EXPECT_THAT(levels_of(score, {75_ms, 125_ms, 425_ms}), ElementsAre(0.25, 0, 0.25));
  launch = {0_ms, "it"};
  EXPECT_THAT(levels_of(score, {75_ms, 125_ms, 425_ms}), ElementsAre(0, 0.5, 0));
}

TEST(HapticRules, AnOverrideOutOfRangeIsNamedAndClamped) {
  Score score = launching(Periodic{});
  std::get<Launches>(score.timelines[0].tracks[0].content).items = {{0_ms, "it", {}, -3},
                                                                    {2000_ms, "it", {}, {}, 1_ms}};
  Report report;
  check(score, report);
  EXPECT_THAT(text_of(report),
              HasSubstr(R"(track "track 1", 0 ms: warning: its magnitude of -3 is clamped to 0)"));
  EXPECT_THAT(text_of(report), HasSubstr("2000 ms: warning: its period of 1 ms is clamped to 2 ms"));
  EXPECT_THAT(levels_of(score, {10_ms}), ElementsAre(0));
}

TEST(HapticRules, SlipsThatWouldBeSilentAreWarnings) {
  Score score = launching(MagSweep{200_us});
  score.effects[0].extras = {{"amplitude", 0.3}};
  score.timelines[0].tracks.push_back({"a", curve_of("haptics.gain", {{0_ms, 1}})});
  score.timelines[0].tracks.push_back({"b", curve_of("haptic.gain", {{0_ms, 50}})});
  Report report;
  check(score, report);
  for (const char* slip :
       {"too short to feel", R"(no "amplitude")", R"(did you mean "haptic.gain")", "of 50 is clamped to 1"})
    EXPECT_THAT(text_of(report), HasSubstr(slip));
}

TEST(HapticRules, WhatCannotBePlayedIsRefusedByName) {
  const auto faults = [](const Launch& launch, Haptic::Kind kind = MagSweep{}) {
    return text_of(validate(score_of({Launches{{launch}}}, {}, {{"it", Haptic{std::move(kind)}}})));
  };
  EXPECT_EQ(faults({900'000_ms, "it"}), "");
  EXPECT_THAT(faults({900'001_ms, "it"}),
              HasSubstr(R"(900001 ms: error: "it" starts past a haptic launch's limit of 900,000 ms)"));
  EXPECT_THAT(faults({0_ms, "other"}), HasSubstr(R"(no effect or timeline named "other")"));
  EXPECT_THAT(faults({0_ms, "it", {}, {}, 5_ms}), HasSubstr("no period to override"));
  EXPECT_THAT(faults({0_ms, "it", 5_ms}, Transient{}), HasSubstr("no duration to override"));
  EXPECT_THAT(faults({0_ms, "it", Time::endless()}, Contour{}), HasSubstr("cannot last for ever"));
  EXPECT_THAT(faults({0_ms, "it"}, Interpolated{}), HasSubstr("no frames"));
  EXPECT_THAT(faults({0_ms, "it"}, Waveform{.rate_hz = 0}), HasSubstr("its rate"));
  EXPECT_THAT(text_of(validate(launching(Contour{{{Time{-1}, 1}}}))), HasSubstr("negative"));
}

TEST(HapticEnvelope, LevelsAreAbsoluteAndTheFadeMovesWithTheDuration) {
  Score score = launching(MagSweep{.envelope = {100_ms, 0.8, 200_ms, 0.2}}, 0.4);
  EXPECT_THAT(levels_of(score, {0_ms, 50_ms, 500_ms, 900_ms}), ElementsAre(0.8F, 0.6F, 0.4F, 0.3F));
  std::get<Launches>(score.timelines[0].tracks[0].content).items[0] = {0_ms, "it", 500_ms, 0};
  EXPECT_THAT(levels_of(score, {50_ms, 200_ms, 400_ms}), ElementsAre(0.4F, 0, 0.1F));
}

TEST(HapticEnvelope, TheAttackComesFirstAndAnEndlessEffectNeverFades) {
  EXPECT_THAT(levels_of(launching(MagSweep{100_ms, 0.5, {}, {200_ms, 0, 50_ms}}), {80_ms}),
              ElementsAre(0.4F));
  EXPECT_THAT(levels_of(launching(MagSweep{100_ms, 0.5, {}, {60_ms, 0, 90_ms}}), {60_ms, 80_ms}),
              ElementsAre(1, 0.5));
  EXPECT_THAT(levels_of(launching(MagSweep{Time::endless(), 0.5, {}, {.fade = 90_ms}}), {90'000'000_ms}),
              ElementsAre(1));
}

TEST(HapticFrames, AContourStretchesAndStopsAtItsEnd) {
  Score score = launching(Contour{{{100_ms, 0}, {200_ms, 1}}, {{100_ms, 0.2}}, {{0_ms, 0.5}}});
  EXPECT_THAT(levels_of(score, {5_ms, 50_ms, 150_ms, 200_ms, 300_ms}), ElementsAre(0.5, 0, 0.5, 0, 0));
  std::get<Launches>(score.timelines[0].tracks[0].content).items[0].duration = 400_ms;
  EXPECT_THAT(levels_of(score, {5_ms, 30_ms, 300_ms}), ElementsAre(0.5, 0, 0.5));
  EXPECT_FLOAT_EQ(Performing(score).at(300_ms, "haptic.0.sharpness"), 0.2F);
}

TEST(HapticFrames, TheHostSetsTheGainAndTheInterpolant) {
  Performing take(launching(Interpolated{{{1, 0.6}, {0, 0.2}}, 0.5}));
  EXPECT_FLOAT_EQ(take.at(10_ms, level), 0.4F);
  take.actor.set_interpolant(1);
  take.actor.set_haptic_gain(0.5F);
  EXPECT_FLOAT_EQ(take.at(20_ms, level), 0.3F);
  EXPECT_FLOAT_EQ(Performing(take.actor).at(30_ms, level), 0.3F);
}

TEST(HapticFrames, AMotorStopsWhileItsClipIsPausedOrLocked) {
  Performing take(launching(MagSweep{}));
  take.actor.pause();
  EXPECT_EQ(take.at(10_ms, level), 0);
  take.actor.resume();
  EXPECT_EQ(take.at(20_ms, level), 1);
  take.actor.set_locks(part::touch);
  EXPECT_EQ(take.at(30_ms, level), 0);
}

TEST(HapticFrames, AGainCurveScalesItsTimelineAndThoseThatItLaunches) {
  Score score =
      score_of({curve_of("haptic.gain", {{0_ms, 1}, {1000_ms, 0}}), Launches{{{0_ms, "inner", {}, 0.5}}}}, {},
               {hum("A", 1000_ms)});
  score.timelines.push_back(
      timeline_of("inner", {Launches{{{0_ms, "A"}}}, curve_of("haptic.gain", {{600_ms, 0.5}})}));
  EXPECT_THAT(levels_of(score, {500_ms, 800_ms}), ElementsAre(0.25, 0.05F));
}

}  // namespace
}  // namespace troupe::test
