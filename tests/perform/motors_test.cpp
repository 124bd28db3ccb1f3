#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "score/unroll.hpp"
#include "support/playing.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {
namespace {

using namespace test;
using Path = Drive::Path;
constexpr double pi = std::numbers::pi;

Score head(std::vector<Move> moves) {
  return score_of({Moves{Motor::head, std::move(moves)}});
}

robot::FloorPose final_pose(const Score& score, const BakeOptions& baking = {},
                            const PlayOptions& options = {}) {
  Performing run(score, options, baking);
  run.to(60'000_ms);
  return pose_of(run.frame).floor;
}

TEST(Head, FollowsATrapezoidOfSpeed) {
  Performing run(head({{0_ms, 1000_ms, 36}}));
  EXPECT_NEAR(run.at(50_ms, "head.angle"), 36 * 0.05 * 0.05 / 0.18, 1e-5);
  EXPECT_NEAR(run.at(410_ms, "head.angle"), 36 * 0.36 / 0.9, 1e-5);
  EXPECT_NEAR(run.at(970_ms, "head.angle"), 36 * (1 - 0.03 * 0.03 / 0.18), 1e-5);
  EXPECT_EQ(run.at(5000_ms, "head.angle"), 36);
}

TEST(Head, TakesOverAtThePresentSpeed) {
  Performing run(head({{0_ms, 1000_ms, 18}, {500_ms, 1000_ms, 37}}));
  EXPECT_NEAR(run.at(501_ms, "head.angle"), 9.02, 1e-3);  // Still 20°/s.
  const float before = run.at(900_ms, "head.angle");
  EXPECT_NEAR(run.at(1000_ms, "head.angle") - before, 0.1 * (28 - 0.05 * 20) / 0.9, 1e-4);
}

TEST(Motors, StayInRange) {
  Performing run(score_of(
      {Moves{Motor::head, {{0_ms, 10_ms, 90}, {20_ms, 0_ms, -90}}}, Moves{Motor::lift, {{0_ms, 10_ms, 0}}}}));
  EXPECT_EQ(run.at(15_ms, "head.angle"), 45);
  EXPECT_EQ(run.at(20_ms, "head.angle"), -22);
  EXPECT_EQ(run.at(20_ms, "lift.height"), 32);
}

TEST(Lift, IsPlannedByTheAngleOfItsArms) {
  Performing run(score_of({Moves{Motor::lift, {{0_ms, 1000_ms, 92}}}}));
  EXPECT_NEAR(run.at(500_ms, "lift.height"),
              45 + 66 * std::sin((std::asin(-13 / 66.0) + std::asin(47 / 66.0)) / 2), 1e-4);
}

TEST(Variability, DrawsWholeTargetsAndInTheFullProfileRampsToo) {
  for (const Profile profile : {Profile::full, Profile::firmware}) {
    std::set<float> targets;
    std::set<long> early_progress;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      Performing run(Performer(robot::vector_body(), {.seed = seed}));
      run.play(head({{0_ms, 990_ms, 20, 2}}), {}, {.profile = profile});
      const float early = run.at(33_ms, "head.angle");
      targets.insert(run.at(2000_ms, "head.angle"));
      early_progress.insert(std::lround(1e4 * early / run.at(2000_ms, "head.angle")));
    }
    EXPECT_THAT(targets, testing::ElementsAre(18, 19, 20, 21, 22));
    EXPECT_EQ(early_progress.size() > 1, profile == Profile::full);
  }
}

TEST(Treads, DriveStraightWithinTheirTopSpeed) {
  EXPECT_EQ(final_pose(score_of(
                {Drives{{{0_ms, 500_ms, Path::straight, 999}, {600_ms, 1000_ms, Path::straight, -10}}}})),
            (robot::FloorPose{100, 0, 0, 100, 100}));
}

TEST(Treads, ArcAboutACentreOnTheLeftForAPositiveRadius) {
  for (const double side : {1.0, -1.0}) {
    const auto pose = final_pose(score_of({Drives{{{0_ms, 1000_ms, Path::arc, 50 * pi, 100 * side}}}}));
    EXPECT_NEAR(pose.x_mm, 100, 1e-4);
    EXPECT_NEAR(pose.y_mm, 100 * side, 1e-4);
    EXPECT_NEAR(pose.heading_deg, 90 * side, 1e-4);
    EXPECT_NEAR(pose.left_tread_mm, 50 * pi * (1 - 0.23 * side), 1e-4);
  }
}

TEST(Treads, SpinOnTheSpotAndOnTheRobotRampUp) {
  const Score score = score_of({Drives{{{0_ms, 990_ms, Path::spin, 200}}}});
  EXPECT_NEAR(final_pose(score).heading_deg, 198, 1e-4);
  EXPECT_EQ(final_pose(score).x_mm, 0);
  EXPECT_NEAR(final_pose(score, firmware).heading_deg, 198 - 200 * 200 / (2 * 50 * 180 / pi), 1e-4);
}

TEST(Treads, OnTheRobotRadiusZeroIsInRadiansAndTheExtremesAreStraight) {
  const auto drive = [](double speed, double radius) {
    return final_pose(score_of({Drives{{{0_ms, 990_ms, Path::arc, speed, radius}}}}), firmware);
  };
  EXPECT_NEAR(drive(1, 0).heading_deg, (0.99 - 0.01) * 180 / pi, 1e-3);
  EXPECT_EQ(drive(100, 32767).heading_deg, 0);
  EXPECT_EQ(drive(100, -40000).heading_deg, 0);
  EXPECT_EQ(drive(100, 50.9), drive(100, 50));
}

TEST(Treads, GoFurtherWithEachRepeatAndLoop) {
  const Score score = score_of({Drives{{{0_ms, 100_ms, Path::straight, 100}}}}, {{0_ms, 200_ms, 2}});
  EXPECT_NEAR(final_pose(score, {}, {.rate = 3, .loops = 2}).x_mm, 60, 1e-4);
}

/// Records a heading of 0, spins to 100°, then turns.
double heading_after(Turn turn, const BakeOptions& baking = {}) {
  turn.time = 1320_ms;
  if (turn.duration == Time{}) turn.duration = 9000_ms;
  return final_pose(
             score_of({HeadingRecords{{{0_ms}}}, Drives{{{33_ms, 1000_ms, Path::spin, 100}}}, Turns{{turn}}}),
             baking)
      .heading_deg;
}

TEST(Turn, ReturnsToTheRecordedHeadingByTheWayAsked) {
  EXPECT_NEAR(heading_after({.speed = 200, .shortest = true}), 0, 1e-4);
  EXPECT_NEAR(heading_after({.offset_deg = -90, .speed = -200, .shortest = true}), 270, 1e-4);
  EXPECT_NEAR(heading_after({.speed = 200}), 360, 1e-4);
  EXPECT_NEAR(heading_after({.speed = -200}), 0, 1e-4);
  EXPECT_NEAR(heading_after({.speed = -200, .half_turns = 2}), -360, 1e-4);
}

TEST(Turn, OnTheRobotStopsWithinToleranceOrWhenTheClipEnds) {
  EXPECT_NEAR(heading_after({.speed = 200, .tolerance_deg = 5, .shortest = true}, firmware), 5, 1e-4);
  const Turn hurried{.duration = 330_ms, .speed = 50, .shortest = true};
  EXPECT_GT(heading_after(hurried, firmware), 80);
  EXPECT_NEAR(heading_after(hurried), 0, 1e-4) << "the full profile arrives in the time given";
}

TEST(Performer, KeepsThePoseAndTheRecordedHeadingForTheNextClip) {
  Performing run(score_of({Moves{Motor::head, {{0_ms, 100_ms, 30}}}, curve_of("lift.height", {{0_ms, 70}}),
                           Drives{{{0_ms, 500_ms, Path::spin, 100}, {600_ms, 400_ms, Path::spin, 100}}},
                           HeadingRecords{{{550_ms}}}}));
  run.to(800_ms);
  run.play(score_of(
      {Moves{Motor::lift, {{100_ms, 100_ms, 40}}}, Turns{{{100_ms, 500_ms, 0, 100, 0, 0, 0, 0, true}}}}));
  run.to(900_ms);
  EXPECT_EQ(pose_of(run.frame).head_deg, 30);
  EXPECT_FLOAT_EQ(pose_of(run.frame).lift_mm, 70);
  EXPECT_NEAR(pose_of(run.frame).floor.heading_deg, 70, 1e-4);
  EXPECT_NEAR(run.at(2000_ms, "floor.heading"), 50, 1e-4);
}

TEST(Performer, StoppingHaltsTheMotorsAndRestoresTheRestingFace) {
  Performing run(
      score_of({Moves{Motor::head, {{0_ms, 1000_ms, 40}}}, Drives{{{0_ms, 1000_ms, Path::straight, 100}}},
                curve_of("face.scale_y", {{0_ms, 0.5}})}));
  run.to(500_ms);
  run.actor.stop();
  EXPECT_FLOAT_EQ(run.at(2000_ms, "head.angle"), 20);
  EXPECT_FLOAT_EQ(run.at(2000_ms, "floor.x"), 50);
  EXPECT_EQ(run.at(2000_ms, "face.scale_y"), 1);
}

TEST(Performer, ALockedMotorStopsAndIgnoresItsMoves) {
  Performing run(
      score_of({Moves{Motor::head, {{0_ms, 1000_ms, 40}}}, Drives{{{0_ms, 1000_ms, Path::straight, 100}}}}),
      {.locks = part::head});
  run.to(300_ms);
  run.actor.set_locks(part::head | part::treads);
  EXPECT_EQ(run.at(2000_ms, "head.angle"), 0);
  EXPECT_FLOAT_EQ(run.at(2000_ms, "floor.x"), 30);
}

TEST(Performer, AnUpperLayersMovesBlendByWeightOrAdd) {
  Performing run(head({{0_ms, 10_ms, 10}}));
  run.to(100_ms);
  run.play(head({{0_ms, 10_ms, 30}}), {.layer = 1, .weight = 0.5F});
  EXPECT_FLOAT_EQ(run.at(200_ms, "head.angle"), 20);
  run.play(head({{0_ms, 10_ms, 5}}), {.layer = 1, .additive = true});
  EXPECT_FLOAT_EQ(run.at(300_ms, "head.angle"), 15);
  run.actor.stop(1);
  EXPECT_FLOAT_EQ(run.at(300_ms, "head.angle"), 10);
}

/// Launches `inner` at 100 ms, and plays on until 3 s.
Score nesting(Track::Content inner, std::optional<Time> cut, std::optional<Time> end = {}) {
  Score score = score_of({Launches{{{100_ms, "inner", cut}}}});
  score.timelines[0].end = 3000_ms;
  score.timelines.push_back(timeline_of("inner", {std::move(inner)}));
  score.timelines[1].end = end;
  return score;
}

const Drives long_drive{{{0_ms, 2000_ms, Path::straight, 100}}};
const Turns long_turn{{{0_ms, 2000_ms, 90, 50, 0, 0}}};

TEST(Treads, StopWithTheTimelineThatDroveThem) {
  for (const BakeOptions& baking : {BakeOptions{}, firmware}) {
    EXPECT_NEAR(final_pose(nesting(long_drive, 500_ms), baking).x_mm, 50, 1e-4);
    EXPECT_NEAR(final_pose(nesting(long_drive, {}, 500_ms), baking).x_mm, 50, 1e-4);
    EXPECT_NEAR(final_pose(nesting(long_turn, 500_ms), baking).heading_deg, 25, 0.2);
  }
}

TEST(Treads, RunOnPastALaunchsEndIfAnotherTimelineHasTakenThem) {
  Score score = nesting(long_drive, 500_ms);
  score.timelines[0].tracks.push_back({"own", Drives{{{300_ms, 1000_ms, Path::straight, 10}}}});
  EXPECT_NEAR(final_pose(score).x_mm, 30, 1e-4);
}

TEST(Treads, StopWithTheirTimelineWhenUnrolledToo) {
  const Timeline drive = must(unroll_items(nesting(long_drive, {}, 500_ms), "main", {}));
  EXPECT_EQ(std::get<Drives>(drive.tracks.at(0).content).items.at(0).duration, 500_ms);
  const Timeline turn = must(unroll_items(nesting(long_turn, 500_ms), "main", {}));
  const Drive& stop = std::get<Drives>(turn.tracks.at(1).content).items.at(0);
  EXPECT_EQ(stop.time, 600_ms);
  EXPECT_EQ(stop.speed, 0);
}

TEST(Check, WarnsOfSpeedsThatAreClamped) {
  Report report;
  check(score_of({Drives{{{0_ms, 9_ms, Path::spin, 300}, {10_ms, 9_ms, Path::straight, -221}}},
                  Drives{{{0_ms, 9_ms, Path::spin, 400}}}, Turns{{{.speed = 301}}}}),
        report);
  ASSERT_EQ(report.items.size(), 3U) << text_of(report);
  EXPECT_EQ(report.items[0].cause, "the speed of -221 mm/s is clamped to -220 mm/s");
  EXPECT_EQ(report.items[1].cause, "the speed of 400°/s is clamped to 300°/s");
  EXPECT_EQ(report.items[2].cause, "the speed of 301°/s is clamped to 300°/s");
}

TEST(Check, NotesOverAMillionMotorMovesThroughRepeatsAndLaunches) {
  const auto findings = [](std::int64_t count) {
    Score score = score_of({Launches{{{0_ms, "nod"}}}}, {{0_ms, 1000_ms, count}});
    score.timelines.push_back(
        timeline_of("nod", {Moves{Motor::head, {{0_ms, 1_ms, 5}}}}, {{0_ms, 1_ms, 99}, {0_ms, 2_ms, 99}}));
    Report report;
    check(score, report);
    return text_of(report);
  };
  EXPECT_EQ(findings(99), "");
  EXPECT_THAT(findings(100), testing::HasSubstr("over a million motor moves"));
}

TEST(Check, WarnsOfOverTenThousandLaunchesASecond) {
  const auto findings = [](Time period) {
    Score score = score_of({Launches{{{0_ms, "hum"}}}}, {{0_ms, period, 100'000}});
    score.effects = {steady("hum", 50_us)};
    Report report;
    check(score, report);
    return text_of(report);
  };
  EXPECT_EQ(findings(101_us), "");
  EXPECT_THAT(findings(99_us), testing::HasSubstr("over 10000 launches, moves and cues a second"));
}

TEST(Check, FindsTheOneCrowdedTimelineAmongMany) {
  Score score{.effects = {steady("hum", 1000_ms)}};
  for (int i = 0; i < 2000; ++i) {
    score.timelines.push_back(timeline_of(std::to_string(i), {Launches{{{0_ms, "hum"}}}}));
  }
  score.timelines[1234].repeats = {{0_ms, 1_ms, 256}};
  Report report;
  check(score, report);
  ASSERT_EQ(report.items.size(), 1U);
  EXPECT_THAT(text_of(report), testing::HasSubstr("\"1234\""));
}

TEST(Turn, RampsUpAndBrakesAsAskedButTheRobotBrakesAtItsAcceleration) {
  const Turn turn{0_ms, 1980_ms, 90, 100, 200, 500, 0, 0, true};
  const Score score = score_of({Turns{{turn}}});
  Performing full(score);
  EXPECT_NEAR(full.at(250_ms, "floor.heading"), 6.25, 1e-3);
  EXPECT_NEAR(full.at(1150_ms, "floor.heading"), 87.5, 1e-3);
  EXPECT_NEAR(Performing(score, {}, firmware).at(1150_ms, "floor.heading"), 83.75, 1e-3);
}

TEST(Turn, IsCompleteAlreadyWithinItsTolerance) {
  EXPECT_NEAR(heading_after({.offset_deg = 104, .speed = 200, .tolerance_deg = 5, .shortest = true}), 100,
              1e-4);
  EXPECT_NEAR(heading_after({.offset_deg = 104, .speed = 200, .shortest = true}), 104, 1e-4);
}

TEST(Variability, ReachesTheLiftWhichStillArrivesOnTime) {
  std::set<long> heights;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Performing run(Performer(robot::vector_body(), {.seed = seed}));
    run.play(score_of({Moves{Motor::lift, {{0_ms, 990_ms, 60, 2}}}}));
    heights.insert(std::lround(run.at(990_ms, "lift.height")));
  }
  EXPECT_THAT(heights, testing::ElementsAre(58, 59, 60, 61, 62));
}

TEST(Motors, StandStillDuringAWaitAndThenGoOn) {
  Performing run(
      score_of({Moves{Motor::head, {{0_ms, 1000_ms, 36}}}, Drives{{{0_ms, 1000_ms, Path::straight, 100}}},
                Signals{{{500_ms, "tap", true}}}}));
  EXPECT_FLOAT_EQ(run.at(2000_ms, "head.angle"), 18);
  EXPECT_FLOAT_EQ(run.at(2000_ms, "floor.x"), 50);
  run.actor.release("tap");
  EXPECT_FLOAT_EQ(run.at(2250_ms, "floor.x"), 75);
  EXPECT_EQ(run.at(2500_ms, "head.angle"), 36);
}

}  // namespace
}  // namespace troupe
