#include <gmock/gmock.h>

#include <map>

#include "support/playing.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::ElementsAre;

TEST(Firmware, StartsAnOffGridKeyAtTheNextTickWithItsWholeDuration) {
  Performing run(score_of({Moves{Motor::head, {{10_ms, 100_ms, 20}}}}), {}, firmware);
  EXPECT_EQ(run.at(33_ms, "head.angle"), 0);
  EXPECT_NEAR(run.at(83_ms, "head.angle"), 10, 1e-4);
  EXPECT_THAT(run.to(200_ms), ElementsAre("132 end main"));
  EXPECT_EQ(run.at(200_ms, "head.angle"), 20) << "the move finishes after the clip";
}

TEST(Firmware, LosesKeysThatItsCursorMisses) {
  const auto final_angle = [](std::vector<Move> moves) {
    return Performing(score_of({Moves{Motor::head, std::move(moves)}}), {}, firmware)
        .at(5000_ms, "head.angle");
  };
  EXPECT_EQ(final_angle({{33_ms, 0_ms, 20}}), 0) << "no duration";
  EXPECT_EQ(final_angle({{40_ms, 20_ms, 20}}), 0) << "between two ticks";
  EXPECT_EQ(final_angle({{0_ms, 99_ms, 10}, {66_ms, 99_ms, 20}}), 10) << "overlapped by a tick";
  EXPECT_EQ(final_angle({{0_ms, 99_ms, 10}, {67_ms, 99_ms, 20}}), 20) << "overlapped by less";
}

TEST(Firmware, DrivesThroughAGapOfOneTick) {
  const auto distance = [](Time second_start) {
    const Drives drives{
        {{0_ms, 99_ms, Drive::Path::straight, 100}, {second_start, 99_ms, Drive::Path::straight, 100}}};
    return Performing(score_of({drives}), {}, firmware).at(5000_ms, "floor.x");
  };
  EXPECT_FLOAT_EQ(distance(132_ms), 23.1F);
  EXPECT_FLOAT_EQ(distance(165_ms), 19.8F);
}

TEST(Profiles, AnEventWaitsOnlyInTheFullProfile) {
  const Score score = score_of({Signals{{{40_ms, "TAPPED_BLOCK", true}}}});
  EXPECT_THAT(Performing(score).to(900_ms), ElementsAre("40 wait TAPPED_BLOCK"));
  EXPECT_THAT(Performing(score, {}, firmware).to(900_ms),
              ElementsAre("66 event TAPPED_BLOCK", "99 end main"));
}

TEST(Firmware, LeavesTwoTicksBetweenLoops) {
  EXPECT_THAT(Performing(score_of({Signals{{{0_ms, "a"}}}}), {.loops = 2}, firmware).to(900_ms),
              ElementsAre("0 event a", "99 event a", "132 end main"));
}

TEST(Profiles, LightsFadeAfterTheirHoldOrStep) {
  const Score score =
      score_of({Curve{{"lights.front.red"}, {{0_ms, {1}, {}, 66_ms}, {198_ms, {0.5}, {}, 66_ms}}}});
  Performing full(score);
  EXPECT_EQ(full.at(66_ms, "lights.front.red"), 1);
  EXPECT_FLOAT_EQ(full.at(132_ms, "lights.front.red"), 0.75F);
  Performing robot(score, {}, firmware);
  EXPECT_EQ(robot.at(197_ms, "lights.front.red"), 1);
  EXPECT_EQ(robot.at(198_ms, "lights.front.red"), 0.5);
  EXPECT_EQ(robot.at(264_ms, "lights.front.red"), 0) << "the system takes them back";
}

TEST(Firmware, ChangesTheFaceOncePerTickAndTurnsItTheShortWay) {
  const Score score = score_of({curve_of("face.angle", {{0_ms, 170}, {132_ms, -170}})});
  Performing run(score, {}, firmware);
  EXPECT_FLOAT_EQ(run.at(65_ms, "face.angle"), 175);
  EXPECT_FLOAT_EQ(run.at(99_ms, "face.angle"), 185);
  EXPECT_EQ(run.at(132_ms, "face.angle"), -170);
  EXPECT_NEAR(Performing(score).at(66_ms, "face.angle"), 0, 1e-4);
}

std::map<std::string, int> sounds_drawn(const BakeOptions& baking) {
  const Sounds sounds{{{0_ms, {{{SoundId::named("a"), 1, 0.1}, {SoundId::named("b"), 1, 0.3}}}}}};
  Performing run(score_of({sounds}, {{0_ms, 33_ms, 3999}}), {}, baking);
  run.to(999'999_ms);
  std::map<std::string, int> counts;
  for (const Event& event : run.frame.events()) ++counts[std::string(event.name)];
  return counts;
}

TEST(Profiles, SoundProbabilitiesAreWeightsOrAbsolute) {
  auto full = sounds_drawn({});
  EXPECT_EQ(full["a"] + full["b"], 4000);
  EXPECT_NEAR(full["a"], 1000, 90);
  auto robot = sounds_drawn(firmware);
  EXPECT_NEAR(robot["a"], 400, 60);
  EXPECT_NEAR(robot["b"], 1200, 90);
}

SoundCue rich_cue() {
  return {.time = 33_ms,
          .groups = {{{SoundId::named("one"), 0.5}}, {{SoundId::named("two")}}},
          .states = {{SoundId::named("mood"), SoundId::named("glad")}},
          .switches = {{SoundId::named("floor"), SoundId::named("wood")}},
          .parameters = {{SoundId::named("pitch"), 8, 132_ms}}};
}

TEST(Firmware, SendsACuesPartsInOrderAndRampsItsParameters) {
  Performing run(score_of({Sounds{{rich_cue()}}, Signals{{{330_ms, "last"}}}}), {}, firmware);
  EXPECT_THAT(run.to(33_ms), ElementsAre("33 audio_state mood", "33 audio_switch floor",
                                         "33 audio_parameter pitch", "33 sound one", "33 sound two"));
  EXPECT_EQ(run.frame.events()[0].setting, "glad");
  EXPECT_EQ(run.frame.events()[2].duration, 132_ms);
  EXPECT_EQ(run.frame.events()[3].value, 0.5);
  EXPECT_FLOAT_EQ(run.at(99_ms, "audio.pitch"), 4);
  EXPECT_EQ(run.at(300_ms, "audio.pitch"), 8);
}

TEST(Full, SetsAParameterWhenItsTimeHasPassed) {
  Performing run(score_of({Sounds{{rich_cue()}}}));
  EXPECT_EQ(run.at(164_ms, "audio.pitch"), 0);
  EXPECT_THAT(run.to(165_ms), ElementsAre("165 audio_parameter pitch", "165 end main"));
  EXPECT_EQ(run.at(165_ms, "audio.pitch"), 8);
}

TEST(Firmware, SendsOneSoundKeyPerTick) {
  const auto cue = [](Time time, const char* name) { return SoundCue{time, {{{SoundId::named(name)}}}}; };
  EXPECT_THAT(Performing(score_of({Sounds{{cue(1_ms, "a"), cue(2_ms, "b")}}}), {}, firmware).to(66_ms),
              ElementsAre("33 sound a", "66 sound b", "66 end main"));
}

TEST(Firmware, MovesNoItemAcrossARepeatsEdgeOrTheEnd) {
  Performing inside(
      score_of({Signals{{{497_ms, "x"}}}, Drives{{{497_ms, 100_ms, Drive::Path::straight, 100}}}},
               {{0_ms, 500_ms, 3}}),
      {}, firmware);
  EXPECT_THAT(inside.to(9000_ms),
              ElementsAre("497 event x", "997 event x", "1497 event x", "1997 event x", "2112 end main"));
  EXPECT_FLOAT_EQ(inside.at(9000_ms, "floor.x"), 40);

  Score score =
      score_of({Signals{{{40_ms, "early"}, {497_ms, "before"}, {997_ms, "last"}}}}, {{500_ms, 600_ms, 1}});
  score.timelines[0].end = 1000_ms;
  EXPECT_THAT(Performing(score, {}, firmware).to(9000_ms),
              ElementsAre("66 event early", "497 event before", "1097 event last", "1100 end main"));
}

TEST(Firmware, MovesNoItemPastTheEndOfItsLaunch) {
  Score score = score_of({Launches{{{0_ms, "inner", 500_ms}}}});
  score.timelines.push_back(timeline_of("inner", {Signals{{{497_ms, "x"}}}}));
  EXPECT_THAT(Performing(score, {}, firmware).to(9000_ms), testing::Contains("497 event x"));
}

TEST(Firmware, SkipsNoKeyThatAnExportWouldFitIn) {
  const Score score =
      score_of({Moves{Motor::head, {{400_ms, 300_ms, 10}, {500_ms, 99_ms, 20}}}}, {{0_ms, 500_ms, 1}});
  EXPECT_EQ(Performing(score, {}, firmware).at(9000_ms, "head.angle"), 20);
}

TEST(Firmware, PlaysLightKeysWithoutHoldsAsWritten) {
  Curve fade = curve_of("lights.front.red", {{0_ms, 1}, {660_ms, 0}});
  EXPECT_FLOAT_EQ(Performing(score_of({fade}), {}, firmware).at(330_ms, "lights.front.red"), 0.5F);
  fade.items.back().hold = 99_ms;
  EXPECT_FLOAT_EQ(Performing(score_of({fade}), {}, firmware).at(330_ms, "lights.front.red"), 0.5F);
}

TEST(Firmware, DarkensTheLightsAtTheEndWhateverDecidesIt) {
  const Curve lit{{"lights.front.red"}, {{0_ms, {1}, {}, 330_ms}}};
  std::vector<Score> scores = {score_of({lit}, {{0_ms, 100_ms, 1}}), score_of({lit}),
                               score_of({lit}, {{0_ms, 100_ms, 3}}),
                               score_of({lit, Launches{{{0_ms, "hum"}}}}, {}, {steady("hum", 500_ms)}),
                               score_of({Launches{{{0_ms, "inner"}}}})};
  scores[1].timelines[0].end = 500_ms;
  scores[2].timelines[0].end = 100_ms;
  scores[4].timelines.push_back(timeline_of("inner", {lit}));
  for (const Score& score : scores) {
    Performing run(score, {.hold = true}, firmware);
    for (Time now; now < 330_ms; now += 33_ms) EXPECT_EQ(run.at(now, "lights.front.red"), 1);
    EXPECT_EQ(run.at(9000_ms, "lights.front.red"), 0);
  }
}

TEST(Full, DelaysAParameterInPlayedTime) {
  const auto cue = [](Time time, const char* name) {
    return SoundCue{.time = time, .parameters = {{SoundId::named(name), 1, 200_ms}}};
  };
  Performing run(score_of({Sounds{{cue(400_ms, "before"), cue(900_ms, "inside")}}}, {{500_ms, 1000_ms, 2}}));
  EXPECT_THAT(run.to(9000_ms),
              ElementsAre("600 audio_parameter before", "1100 audio_parameter inside",
                          "1600 audio_parameter inside", "2100 audio_parameter inside", "2100 end main"));
  EXPECT_EQ(run.at(9000_ms, "audio.inside"), 1);
}

TEST(Firmware, ACuesEventsCarryTheirIdsAndItsRampHasItsShape) {
  SoundCue cue = rich_cue();
  cue.parameters[0].curve = 5;
  Performing run(score_of({Sounds{{cue}}, Signals{{{330_ms, "last"}}}}), {}, firmware);
  ASSERT_EQ(run.to(33_ms).size(), 5U);
  const auto id = [](const char* name) { return SoundId::named(name).id; };
  const auto events = run.frame.events();
  EXPECT_EQ(std::pair(events[0].id, events[0].setting_id), std::pair(id("mood"), id("glad")));
  EXPECT_EQ(std::pair(events[1].id, events[1].setting_id), std::pair(id("floor"), id("wood")));
  EXPECT_EQ(std::pair(events[2].id, events[2].value), std::pair(id("pitch"), 8.0F));
  EXPECT_FLOAT_EQ(run.at(99_ms, "audio.pitch"), 2);
}

TEST(Full, EachLightShowsItsOwnColourWithinRange) {
  Performing run(score_of(
      {Curve{{"lights.front.red", "lights.middle.green", "lights.back.blue"}, {{0_ms, {-1, 2, 0.5}}}}}));
  run.to(0_ms);
  EXPECT_THAT(pose_of(run.frame).lights,
              ElementsAre(ElementsAre(0, 0, 0), ElementsAre(0, 1, 0), ElementsAre(0, 0, 0.5F)));
}

}  // namespace
}  // namespace troupe
