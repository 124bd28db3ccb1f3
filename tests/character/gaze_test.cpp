#include <cmath>

#include "support/sheets.hpp"

namespace troupe {
namespace {

using namespace test;

/// Where the eyes point, with the head's turn counted.
float sight_at(Performing& pat, Time time, const std::string& axis = "yaw") {
  return pat.at(time, "gaze." + axis) + pat.at(time, "head." + axis);
}

int count_blinks(Performing& pat, Time until) {
  int blinks = 0;
  for (bool was_shut = false; pat.actor.now() < until;) {
    const bool is_shut = pat.at(pat.actor.now() + 20_ms, "shape.shut") > 0.9F;
    blinks += static_cast<int>(is_shut && !was_shut);
    was_shut = is_shut;
  }
  return blinks;
}

TEST(Gaze, TheEyesArriveFirstAndStayOnTargetAsTheHeadFollows) {
  auto pat = obedient(sheet_of(eyes_and_head()));
  pat.actor.look(GazeAngles{24, 0});
  EXPECT_THAT(sight_at(pat, 100_ms), about(24));
  EXPECT_LT(pat.at(100_ms, "head.yaw"), 2);
  EXPECT_THAT(sight_at(pat, 300_ms), about(24));
  EXPECT_THAT(pat.at(450_ms, "head.yaw"), about(12));
  EXPECT_THAT(pat.at(450_ms, "shape.eyes left"), about(12.0F / 30));
  EXPECT_THAT(pat.at(450_ms, "shape.head left"), about(12.0F / 50));
  EXPECT_EQ(pat.at(450_ms, "shape.eyes right"), 0);
}

TEST(Gaze, StaysWithinItsLimits) {
  Sheet sheet = sheet_of(eyes_and_head());
  sheet.gaze.eye_limit = {15, 10};
  sheet.gaze.head_limit = {40, 5};
  auto pat = obedient(sheet);
  pat.actor.look(GazeAngles{-170, 80});
  for (Time time; time < 1000_ms; time += 10_ms) EXPECT_GE(pat.at(time, "gaze.yaw"), -15);
  EXPECT_THAT(pat.at(1000_ms, "head.yaw"), about(-40));
  EXPECT_THAT(sight_at(pat, 1000_ms), about(-55));
  EXPECT_THAT(sight_at(pat, 1000_ms, "pitch"), about(15));
}

TEST(Gaze, APointIsSeenFromBetweenTheEyes) {
  Sheet sheet = sheet_of(eyes_and_head());
  sheet.gaze.eye_position = {0, 1.5F, 0};
  auto pat = obedient(sheet);
  pat.actor.look_at({1, 1.5F, 1});
  EXPECT_THAT(sight_at(pat, 1000_ms), about(45, 0.01F));
  pat.actor.look_at({0, 0.5F, 2});
  EXPECT_THAT(sight_at(pat, 2000_ms, "pitch"), about(-26.57F, 0.01F));
}

TEST(Gaze, AMovingTargetIsNoticedNoMoreOftenThanTheUpdateDelay) {
  Sheet sheet = sheet_of(eyes_and_head());
  sheet.gaze.update_delay = 500_ms;
  auto pat = obedient(sheet);
  pat.actor.look(GazeAngles{5, 0});
  pat.to(10_ms);
  pat.actor.look(GazeAngles{-5, 0});
  EXPECT_THAT(sight_at(pat, 499_ms), about(5));
  EXPECT_THAT(sight_at(pat, 600_ms), about(-5));
}

TEST(Gaze, AffinityIsTheShareOfTimeOnTheTarget) {
  for (const double affinity : {0.25, 0.75, 1.0}) {
    Sheet sheet = sheet_of(eyes_and_head());
    sheet.gaze.affinity = affinity;
    auto pat = lively(sheet);
    pat.actor.look(GazeAngles{40, 0});
    int on_target = 0;
    for (int second = 1; second <= 3000; ++second) {
      const float sight = sight_at(pat, 1000_ms * second);
      on_target += static_cast<int>(sight > 37);
      ASSERT_GE(sight, -20) << "the glance field";
    }
    EXPECT_NEAR(on_target / 3000.0, affinity, 0.05);
  }
}

TEST(Gaze, ScoresLaunchLooksAndKeyAngles) {
  auto pat = obedient(sheet_of(eyes_and_head()));
  pat.play(score_of({Launches{{{0_ms, "aside"}}}, curve_of("gaze.pitch", {{2000_ms, -10}})}, {},
                    {{"aside", Look{24, 0, 2000_ms}}}));
  EXPECT_THAT(sight_at(pat, 100_ms), about(24));
  EXPECT_THAT(pat.at(1000_ms, "head.yaw"), about(12));
  EXPECT_EQ(sight_at(pat, 2000_ms), 0);
  EXPECT_THAT(pat.at(2000_ms, "shape.eyes down"), about(10.0F / 30));
}

TEST(Gaze, TheEyesKeepTheirTargetAsAClipTurnsTheHead) {
  auto pat = obedient(sheet_of(eyes_and_head()));
  pat.play(score_of({curve_of("head.yaw", {{0_ms, 0}, {2000_ms, -20}})}));
  EXPECT_THAT(sight_at(pat, 500_ms), about(-5)) << "with no target, they go with the head";
  pat.actor.look(GazeAngles{10, 0});
  for (const Time time : {1000_ms, 2000_ms}) EXPECT_THAT(sight_at(pat, time), about(10));
}

TEST(Gaze, LidsTrackTheEyes) {
  Sheet sheet = sheet_of(eyes_and_head());
  sheet.expressions.push_back({Kind::track_lid, "down", {shape("shut", 0.4)}, Way::down, 20});
  auto pat = obedient(sheet);
  pat.play(score_of({curve_of("gaze.pitch", {{0_ms, -10}})}));
  EXPECT_THAT(pat.at(0_ms, "shape.shut"), about(0.2F));
  pat.actor.blink();
  EXPECT_EQ(pat.at(150_ms, "shape.shut"), 1);
  EXPECT_THAT(pat.at(300_ms, "shape.shut"), about(0.2F));
}

TEST(Gaze, TurnsBones) {
  auto pat = obedient(
      sheet_of({{Kind::eye,
                 "left",
                 {steadily(BoneControl{
                     "leftEye", {.rotation_deg = Vec3{0, 30, 0}}, {}, BoneControl::Mode::offset_follow})},
                 Way::left,
                 30}}));
  pat.actor.look(GazeAngles{20, 0});
  EXPECT_THAT(pat.at(1000_ms, "bone.leftEye.rotation.y"), about(0.17365F));  // sin 10°
}

TEST(Gaze, SwitchesPicturesBySector) {
  const FramesControl pupils{.target = "eyes", .frames = {"left", "up", "right", "down"}, .rest = "ahead"};
  auto pat = obedient(sheet_of({{Kind::eye, "pupils", {steadily(pupils)}, Way::sector, 20}}));
  const auto shown = [&](GazeAngles target) {
    pat.actor.look(target);
    const auto choice = static_cast<std::size_t>(pat.at(pat.actor.now() + 1000_ms, "sprite.eyes"));
    return pat.actor.body().channels()[pat.actor.body().find("sprite.eyes").value()].choices.at(choice);
  };
  EXPECT_EQ(shown({15, -5}), "left");
  EXPECT_EQ(shown({5, 15}), "up");
  EXPECT_EQ(shown({-15, 0}), "right");
  EXPECT_EQ(shown({0, -15}), "down");
  EXPECT_EQ(shown({4, 4}), "ahead");
}

TEST(Blinks, ComeAsOftenAsAPersonsInConversation) {
  auto pat = lively(sheet_of(eyes_and_head()));
  EXPECT_NEAR(count_blinks(pat, 600'000_ms) / 10.0, 20, 5);
}

TEST(Blinks, AndGlancesGiveWayToAClipThatKeysThem) {
  auto pat = lively(sheet_of(eyes_and_head()));
  pat.play(score_of({curve_of("blink", {{0_ms, 0}, {60'000_ms, 0}}), curve_of("gaze.yaw", {{0_ms, 7}})}));
  EXPECT_EQ(count_blinks(pat, 30'000_ms), 0);
  EXPECT_EQ(sight_at(pat, 30'000_ms), 7);
  pat.actor.blink();
  EXPECT_EQ(count_blinks(pat, 31'000_ms), 1);
}

TEST(Blinks, GoOnBeforeAndAfterAClipsKeysForTheLids) {
  auto pat = lively(sheet_of(eyes_and_head()));
  Score score = score_of({curve_of("blink", {{30'000_ms, 0}, {60'000_ms, 0}})});
  score.timelines[0].end = 100'000_ms;
  pat.play(score);
  EXPECT_GT(count_blinks(pat, 30'000_ms), 5);
  EXPECT_EQ(count_blinks(pat, 60'000_ms), 0);
  EXPECT_GT(count_blinks(pat, 90'000_ms), 5);
}

TEST(Blinks, AClockThatLeapsToTheTimeOfDayIsNotReplayed) {
  auto pat = lively(sheet_of(eyes_and_head()));
  const Time today = 1000_ms * 1'800'000'000;
  pat.to(today);
  EXPECT_GT(count_blinks(pat, today + 30'000_ms), 5);
}

}  // namespace
}  // namespace troupe
