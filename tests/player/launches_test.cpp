#include <gmock/gmock.h>

#include "support/playing.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Launch, AddsToCurvesAndToOtherLaunches) {
  Playing run(score_of(
      {curve_of("level", {{0_ms, 100}, {900_ms, 100}}), Launches{{{100_ms, "hum"}, {200_ms, "hum"}}}}, {},
      {steady("hum", 300_ms, 2)}));
  EXPECT_EQ(run.at(100_ms, "level"), 102);
  EXPECT_EQ(run.at(399_ms, "level"), 104);
  EXPECT_EQ(run.at(400_ms, "level"), 102);
  EXPECT_EQ(run.at(500_ms, "level"), 100);
}

TEST(Launch, OverridesOnlyWhatItNames) {
  const Effect wave{"wave", Wave{.channels = {"x"}, .duration = 400_ms, .period = 100_ms}, 2};
  Playing run(score_of({Launches{{{0_ms, "wave"},
                                  {.time = 1000_ms, .effect = "wave", .magnitude = 5},
                                  {.time = 2000_ms, .effect = "wave", .period = 200_ms},
                                  {.time = 3000_ms, .effect = "wave", .duration = 800_ms}}}},
                       {}, {wave}));
  EXPECT_FLOAT_EQ(run.at(25_ms, "x"), 2);
  EXPECT_EQ(run.at(425_ms, "x"), 0);
  EXPECT_FLOAT_EQ(run.at(1025_ms, "x"), 5);
  EXPECT_FLOAT_EQ(run.at(2150_ms, "x"), -2);
  EXPECT_FLOAT_EQ(run.at(3725_ms, "x"), 2);
}

TEST(Launch, StretchesACurveEffect) {
  Playing run(score_of({Launches{{{.effect = "rise", .duration = 400_ms}}}}, {},
                       {{"rise", curve_of("x", {{0_ms, 0}, {100_ms, 8}})}}));
  EXPECT_FLOAT_EQ(run.at(100_ms, "x"), 2);
}

TEST(Wave, HasEachFormAndAnEnvelope) {
  const auto values = [](Wave wave) {
    wave.channels = {"x"};
    Playing run(score_of({Launches{{{0_ms, "wave"}}}}, {}, {{"wave", wave}}));
    return std::vector{run.at(25_ms, "x"), run.at(75_ms, "x"), run.at(900_ms, "x")};
  };
  EXPECT_THAT(values({.form = Wave::Form::square}), ElementsAre(1, -1, 1));
  EXPECT_THAT(values({.form = Wave::Form::triangle}), ElementsAre(1, -1, 0));
  EXPECT_THAT(values({.form = Wave::Form::sawtooth_up}), ElementsAre(0.5, -0.5, 0));
  EXPECT_THAT(values({.form = Wave::Form::sawtooth_down}), ElementsAre(-0.5, 0.5, 0));
  EXPECT_THAT(values({.form = Wave::Form::steady, .attack = 50_ms, .fade = 400_ms}),
              ElementsAre(0.5, 1, 0.25));
  EXPECT_EQ(values({.form = Wave::Form::steady, .attack = 800_ms, .fade = 800_ms})[2], 0.5);
}

TEST(Launch, PastTheLimitTheOldestAreSilentAndCheckSaysSo) {
  Launches launches{{{.effect = "hum", .duration = 50'000_ms, .magnitude = 1000}}};
  for (int i = 1; i <= 256; ++i) launches.items.push_back({milliseconds(i), "hum"});
  const Score score = score_of({launches}, {}, {steady("hum", 1000_ms)});
  Playing run(score);
  EXPECT_EQ(run.at(255_ms, "level"), 1255);
  EXPECT_EQ(run.at(256_ms, "level"), 256);
  Report report;
  check(score, report);
  EXPECT_THAT(text_of(report),
              HasSubstr("256 ms: warning: after playing for 256 ms, more launches sound at once"));
}

Score nested(std::vector<Launch> launches) {
  Score score = score_of({curve_of("x", {{0_ms, 100}, {2000_ms, 100}}), Launches{std::move(launches)}}, {},
                         {steady("hum", 50_ms)});
  score.timelines.push_back(timeline_of("inner", {curve_of("x", {{0_ms, 0}, {200_ms, 20}}),
                                                  Signals{{{200_ms, "done"}}}, Launches{{{100_ms, "hum"}}}}));
  return score;
}

TEST(InnerTimeline, PlaysAllItsTracksOverItsParent) {
  Playing run(nested({{500_ms, "inner"}}));
  EXPECT_THAT(run.to(610_ms), ElementsAre("500 launch inner", "600 launch hum"));
  EXPECT_THAT(run.channels(), ElementsAre(1, testing::FloatEq(11)));
  EXPECT_THAT(run.to(701_ms), ElementsAre("700 event done"));
  EXPECT_THAT(run.channels(), ElementsAre(0, 100));
}

TEST(InnerTimeline, IsWeightedByMagnitudeAndCutOrHeldByDuration) {
  Playing run(nested({{.time = 0_ms, .effect = "inner", .duration = 150_ms, .magnitude = 0.5},
                      {.time = 1000_ms, .effect = "inner", .duration = 600_ms}}));
  EXPECT_FLOAT_EQ(run.at(100_ms, "x"), 55);
  EXPECT_EQ(run.at(100_ms, "level"), 0.5);
  EXPECT_THAT(run.to(999_ms), ElementsAre());
  EXPECT_THAT(run.to(1500_ms), ElementsAre("1000 launch inner", "1100 launch hum", "1200 event done"));
  EXPECT_EQ(run.at(1500_ms, "x"), 20);
}

TEST(InnerTimeline, CostsNothingToMultiplyAtEveryLevel) {
  Score score{.timelines = {timeline_of("0", {curve_of("x", {{0_ms, 0}, {1_ms, 1}})})}};
  for (int level = 1; level <= 20; ++level) {
    const std::string inner = std::to_string(level - 1);
    score.timelines.insert(score.timelines.begin(),
                           timeline_of(std::to_string(level), {Launches{{{0_ms, inner}}}},
                                       {{0_ms, milliseconds(1 << (level - 1)), 1}}));
  }
  EXPECT_EQ(clip_of(score).duration(), milliseconds(1 << 20));
  Playing run(score, {.start = 1'000'000'250_us});
  EXPECT_FLOAT_EQ(run.at(0_ms, "x"), 0.25F);
}

TEST(Launches, TheNewestNestedTimelinesKeepTheirRoom) {
  Launches held;
  for (int i = 0; i < 300; ++i) held.items.push_back({milliseconds(10 * i), "outer", 5000_ms});
  Score score = score_of({held});
  score.timelines.push_back(timeline_of("outer", {Launches{{{0_ms, "inner"}}}}));
  score.timelines.push_back(timeline_of("inner", {Signals{{{1_ms, "ping"}}}}));
  const Log log = Playing(score).to(4000_ms);
  EXPECT_EQ(std::count_if(log.begin(), log.end(), [](const auto& line) { return line.ends_with("ping"); }),
            300);
}

TEST(Launches, HugeValuesTimesHugeMagnitudesStayNumbers) {
  const Effect huge{"huge", curve_of("x", {{0_ms, 1e30}, {100_ms, 1e30}})};
  Playing run(score_of({Launches{{{0_ms, "huge", {}, 1e30}, {0_ms, "huge", {}, -1e30}}}}, {}, {huge}));
  EXPECT_EQ(run.at(50_ms, "x"), 0);
}

TEST(Draws, AnEditElsewhereLeavesThemAlone) {
  const SoundCue cue{0_ms, {{{SoundId::named("a"), 1, 0.5}, {SoundId::named("b"), 1, 0.5}}}};
  Score score = score_of({Sounds{{cue}}}, {{0_ms, 100_ms, 30}});
  const auto sounds = [&] {
    Log log = Playing(score).to(5000_ms);
    std::erase_if(log, [](const std::string& line) { return line.find("sound") == std::string::npos; });
    return log;
  };
  const Log before = sounds();
  score.timelines[0].markers.push_back({0_ms, "new"});
  score.timelines[0].tracks.insert(score.timelines[0].tracks.begin(), {"other", Signals{{{0_ms, "hello"}}}});
  EXPECT_EQ(before.size(), 31);
  EXPECT_EQ(sounds(), before);
}

}  // namespace
}  // namespace troupe
