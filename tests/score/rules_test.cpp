#include "score/rules.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/scores.hpp"
#include "support/support.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string faults_of(const Score& score) {
  return text_of(validate(score));
}

Time length_of(const Score& score) {
  return must(played_lengths(score))[0];
}

TEST(Repeats, NestFourDeepButNotFive) {
  std::vector<Repeat> repeats = {{0_ms, 50_ms}, {0_ms, 40_ms}, {10_ms, 40_ms}, {10_ms, 30_ms}};
  EXPECT_EQ(faults_of(score_of({}, repeats)), "");
  repeats.push_back({0_ms, 60_ms});
  EXPECT_THAT(faults_of(score_of({}, repeats)),
              AllOf(HasSubstr("repeat from 10 ms to 30 ms"), HasSubstr("limit of 4")));
}

TEST(Repeats, MayTouchButNotPartlyOverlap) {
  EXPECT_EQ(faults_of(score_of({}, {{0_ms, 50_ms}, {50_ms, 90_ms}})), "");
  EXPECT_THAT(
      faults_of(score_of({}, {{40_ms, 90_ms}, {0_ms, 50_ms}})),
      HasSubstr("repeat from 40 ms to 90 ms: error: it partly overlaps the repeat from 0 ms to 50 ms"));
}

TEST(Repeats, MustHaveALengthAndACountThatFit) {
  EXPECT_THAT(faults_of(score_of({}, {{5_ms, 5_ms}})), HasSubstr("does not end after it starts"));
  EXPECT_THAT(faults_of(score_of({}, {{0_ms, 5_ms, -1}})), HasSubstr("negative"));
  EXPECT_THAT(faults_of(score_of({}, {{0_ms, 5_ms, INT64_MAX}})), HasSubstr("longer than the limit"));
  EXPECT_THAT(faults_of(score_of({}, {{0_ms, 5_ms, 1 << 30}, {0_ms, 4_ms, 1 << 30}})),
              HasSubstr("longer than the limit"));
}

TEST(Length, CountsRepeatsAndTails) {
  const std::vector<Effect> effects = {steady("long", 10'000_ms), steady("short", 300_ms)};
  EXPECT_EQ(length_of(score_of({}, {{100_ms, 300_ms, 2}})), 700_ms);
  EXPECT_EQ(length_of(score_of({Launches{{{200_ms, "short"}}}}, {{100_ms, 300_ms, 2}}, effects)), 900_ms);
  EXPECT_EQ(length_of(score_of({Launches{{{0_ms, "long"}}}}, {{100_ms, 300_ms, 2}}, effects)), 10'000_ms);
  EXPECT_EQ(length_of(score_of({Media{"a.wav", 0_ms, 800_ms}}, {{0_ms, 300_ms, 1}})), 800_ms);
}

TEST(Length, IsEndlessOnlyWhileTheEndlessLaunchPlays) {
  Score score = score_of({Launches{{{20_ms, "hum"}}}}, {}, {steady("hum", Time::endless())});
  EXPECT_EQ(length_of(score), Time::endless());
  score.timelines[0].tracks[0].mute = true;
  EXPECT_EQ(length_of(score), 20_ms);
}

TEST(Nesting, RefusesACycleAndNamesTheLaunch) {
  const Score score{.timelines = {timeline_of("a", {Launches{{{0_ms, "b"}}}}),
                                  timeline_of("b", {Launches{{{7_ms, "a"}}}})}};
  EXPECT_THAT(faults_of(score), AllOf(HasSubstr("clip \"b\", track \"track 1\", 7 ms"), HasSubstr("cycle")));
  EXPECT_THAT(faults_of(score_of({Launches{{{0_ms, "main"}}}})), HasSubstr("cycle"));
}

TEST(Nesting, StopsAtTheLimitInEitherOrder) {
  const auto chain = [](int length) {
    Score score{.timelines = {timeline_of("0", {})}};
    for (int i = 1; i < length; ++i) {
      score.timelines.push_back(timeline_of(std::to_string(i), {Launches{{{1_ms, std::to_string(i - 1)}}}}));
    }
    return score;
  };
  EXPECT_EQ(must(played_lengths(chain(128))).back(), 127_ms);
  Score deep = chain(129);
  EXPECT_THAT(faults_of(deep), HasSubstr("limit of 128"));
  std::reverse(deep.timelines.begin(), deep.timelines.end());
  EXPECT_THAT(faults_of(deep), HasSubstr("limit of 128"));
}

TEST(Launch, MustNameSomethingAndOverrideOnlyWhatItHas) {
  const std::vector<Effect> effects = {{"bump", curve_of("x", {{0_ms, 1}})}};
  EXPECT_THAT(faults_of(score_of({Launches{{{0_ms, "bumb"}}}}, {}, effects)),
              HasSubstr("did you mean \"bump\"?"));
  EXPECT_THAT(faults_of(score_of({Launches{{{.effect = "bump", .period = 5_ms}}}}, {}, effects)),
              HasSubstr("no period"));
  EXPECT_THAT(faults_of(score_of({Launches{{{.effect = "bump", .duration = Time::endless()}}}}, {}, effects)),
              HasSubstr("for ever"));
}

TEST(Names, AreSharedByEffectsAndTimelines) {
  EXPECT_THAT(faults_of(score_of({}, {}, {steady("main", 1_ms)})), HasSubstr("has this name"));
}

TEST(Items, EveryFaultIsReportedWithItsPlace) {
  const Report report = validate(score_of({
      Curve{{"a", "b"}, {{1_ms, {1}}}},
      Moves{Motor::head, {{2_ms, 1_ms, NAN}}},
      Signals{{{Time{-3000}, "early"}}},
      Drives{{{4_ms, Time::endless()}}},
  }));
  std::vector<std::string> lines;
  for (const Diagnostic& item : report.items) lines.push_back(to_string(item));
  EXPECT_THAT(lines,
              ElementsAre(HasSubstr("\"track 1\", 1 ms: error: the number of its values"),
                          HasSubstr("\"track 2\", 2 ms: error: one of its values is not a finite number"),
                          HasSubstr("\"track 3\", -3 ms: error: its time is negative"),
                          HasSubstr("\"track 4\", 4 ms: error: its duration is past the limit of 24 hours")));
}

TEST(Score, ExtractsATimelineWithAllThatItLaunches) {
  const Score score{{steady("used", 1_ms), steady("unused", 1_ms)},
                    {timeline_of("other", {}), timeline_of("inner", {Launches{{{0_ms, "used"}}}}),
                     timeline_of("outer", {Launches{{{0_ms, "inner"}}}})}};
  EXPECT_EQ(extract_timeline(score, "outer"),
            (Score{{score.effects[0]}, {score.timelines[2], score.timelines[1]}}));
}

TEST(SoundId, IsTheWwiseHashOfTheName) {
  EXPECT_EQ(SoundId::named("Play__Robot_Vic_Sfx__Blink").id, 3688286452U);
  EXPECT_EQ(SoundId::named("PLAY__robot_vic_sfx__purr_single").id, 41581170U);
}

}  // namespace
}  // namespace troupe
