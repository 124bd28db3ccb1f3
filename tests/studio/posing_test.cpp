#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/vectors.hpp"
#include "edit/document.hpp"
#include "studio/stage/posing_face.hpp"
#include "studio/stage/posing_keys.hpp"
#include "studio/stage/posing_motors.hpp"
#include "support/support.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/perform/performer.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::studio {
namespace {

namespace channel = robot::channel;
namespace eye = robot::eye;
using Role = FaceHandle::Role;
using Values = std::map<std::size_t, float>;
using testing::ElementsAre;

constexpr std::size_t left_lid = channel::left_eye + eye::upper_lid_y;
constexpr std::size_t face_x = channel::face + 1;

std::vector<float> played(const Score& score, Time time) {
  const Clip clip = bake(score, score.timelines[0].name).value();
  Performer performer(robot::vector_body());
  EXPECT_TRUE(performer.play(Binding(clip, performer.body()), {.hold = true}));
  Frame frame;
  performer.advance(time, frame);
  return {frame.channels().begin(), frame.channels().end()};
}

Score keyed(const Score& score, Time time, const Values& values) {
  edit::Document document = edit::Document::open(score).value();
  const std::vector<float> before = played(score, time);
  std::vector<float> posed = before;
  for (const auto& [index, value] : values) posed[index] = value;
  const Result<void> done = document.apply("key", [&](edit::Draft& draft) {
    Report report;
    key_pose(draft, time, before, posed, report);
    return Result<void>();
  });
  EXPECT_TRUE(done) << to_string(done.error());
  return document.score();
}

Score score_of(std::vector<Track> tracks, Profile profile = Profile::full) {
  return {.timelines = {{.name = "clip", .tracks = std::move(tracks), .profile = profile}}};
}

const std::vector<Move>& moves_of(const Score& score) {
  return std::get<Moves>(score.timelines[0].tracks[0].content).items;
}

/// What a robot would reject, skip or change.
std::size_t faults_on_vector(const Score& score) {
  Report report;
  const std::string file = write_score(score, "troupe", {}, report).value();
  EXPECT_TRUE(check_for_target(file, "vector", {}, report));
  return std::count_if(report.items.begin(), report.items.end(),
                       [](const Diagnostic& item) { return item.severity != Severity::note; });
}

robot::Face turned_face() {
  robot::Face face = robot::resting_face();
  face.angle = 8;
  face.scale_x = 0.7F;
  face.scale_y = 0.6F;
  for (robot::Eye* each : {&face.left, &face.right})
    (*each)[eye::upper_lid_y] = (*each)[eye::lower_lid_y] = 0.2F;
  face.left[eye::angle] = -12;
  face.right[eye::angle] = 12;
  return face;
}

TEST(Posing, EveryHandleFollowsThePointer) {
  const robot::Face face = turned_face();
  for (const FaceHandle& handle : face_handles()) {
    const bool is_free =
        handle.role == Role::move || handle.role == Role::size || handle.role == Role::corner;
    const Vec2 by = handle.role == Role::turn ? Vec2{3, 0} : Vec2{is_free ? 2.F : 0.F, 3};
    const Vec2 moved = place_of(handle, dragged(face, handle, by, false)) - place_of(handle, face);
    EXPECT_LT(length(moved - by), is_free ? 0.01 : 1.3) << handle.name;
  }
}

TEST(Posing, AMirroredDragKeepsTheEyesAlikeAndAnyOtherLeavesOneAlone) {
  robot::Face face = robot::resting_face();
  face.right[eye::center_x] = -face.left[eye::center_x];
  for (const FaceHandle& handle : face_handles()) {
    if (handle.side != robot::Side::left) continue;
    const Vec2 by{4, handle.towards.y > 0 ? -5.F : 5.F};
    EXPECT_EQ(dragged(face, handle, by, false).right, face.right) << handle.name;
    const robot::Face both = dragged(face, handle, by, true);
    EXPECT_NE(both.right, face.right) << handle.name;
    for (const Vec2 point : {Vec2{1, 1}, Vec2{-1, -1}}) {
      const Vec2 left = robot::eye_point(both, robot::Side::left, point);
      const Vec2 right = robot::eye_point(both, robot::Side::right, point);
      EXPECT_LT(length(Vec2{robot::screen_width - left.x, left.y} - right), 0.01) << handle.name;
    }
  }
}

TEST(Posing, ADragStaysInRangeAndCanRegrowAnEyeFromNothing) {
  robot::Face shut = robot::resting_face();
  shut.left[eye::scale_x] = shut.left[eye::scale_y] = 0;
  for (const FaceHandle& handle : face_handles()) {
    for (const Vec2 by : {Vec2{1e9F, -1e9F}, Vec2{-1e9F, 1e9F}}) {
      const robot::Face face = dragged(shut, handle, by, true);
      EXPECT_EQ(face, robot::clamped(face)) << handle.name;
    }
    if (handle.name == "Left eye size") {
      EXPECT_NEAR(dragged(shut, handle, {-21.5F, 28.5F}, false).left[eye::scale_y], 1, 0.01);
    }
  }
}

TEST(Posing, AMotorTakesTheValueThatIsLookedAt) {
  for (const MotorHandle& handle : motor_handles()) {
    for (const Vec3 from : {Vec3{300, -240, 160}, Vec3{500, 0, 50}})
      EXPECT_EQ(value_along(handle, from, place_of(handle, 40) - from), 40) << handle.name;
  }
}

TEST(Posing, AnEmptyTimelineGetsAFaceCurveAndMovesThatArrive) {
  const Values pose{{left_lid, 0.5F}, {channel::head, 30}, {channel::lift, 80}};
  const Score score = keyed(score_of({}), 1000_ms, pose);
  EXPECT_EQ(score.timelines[0].tracks.size(), 3U);
  for (const auto& [index, value] : pose) EXPECT_NEAR(played(score, 1000_ms)[index], value, 1e-3);
  EXPECT_NEAR(played(score, 500_ms)[left_lid], 0.25, 1e-3);
  EXPECT_LT(played(score, 900_ms)[channel::head], 30);
  EXPECT_EQ(keyed(score, 1000_ms, {{channel::head, 10}, {left_lid, 0.1F}}),
            keyed(score_of({}), 1000_ms, {{left_lid, 0.1F}, {channel::head, 10}, {channel::lift, 80}}));
}

TEST(Posing, WhatAnEffectAddsIsNotKeyed) {
  Score score = score_of({{"gaze", Curve{{"face.center_x"}, {{0_ms, {0}}, {1000_ms, {10}}}}},
                          {"nudge", Launches{{{0_ms, "aside"}}}}});
  score.effects.push_back({"aside", Wave{.channels = {"face.center_x"}, .form = Wave::Form::steady}});
  ASSERT_NE(played(score, 500_ms)[face_x], 5);
  const Score after = keyed(score, 500_ms, {{face_x, 20}});
  EXPECT_NEAR(played(after, 500_ms)[face_x], 20, 1e-3);
  EXPECT_EQ(after.timelines[0].tracks.size(), 2U);
}

TEST(Posing, AMoveThatIsUnderWayIsCutInTwoOnTheRobotsTicks) {
  const Score score = score_of({{"head", Moves{Motor::head, {{0_ms, 990_ms, 40}}}}}, Profile::firmware);
  const Score after = keyed(score, 500_ms, {{channel::head, -10}});
  EXPECT_THAT(moves_of(after), ElementsAre(Move{0_ms, 500_ms, -10}, Move{528_ms, 462_ms, 40}));
  EXPECT_EQ(faults_on_vector(after), 0U);
}

TEST(Posing, AMoveAtTheVeryStartJumpsUnlessTheRobotWouldSkipIt) {
  const std::vector<Track> tracks{{"head", Moves{Motor::head, {{0_ms, 330_ms, 40}}}}};
  EXPECT_EQ(played(keyed(score_of(tracks), {}, {{channel::head, 9}}), {})[channel::head], 9);
  EXPECT_THAT(moves_of(keyed(score_of(tracks, Profile::firmware), {}, {{channel::head, 9}})),
              ElementsAre(Move{0_ms, 33_ms, 9}, Move{33_ms, 297_ms, 40}));
}

void expect_clean_poses(const Score& score, const std::string& name) {
  const Time length = bake(score, score.timelines[0].name).value().duration();
  const std::size_t faults = faults_on_vector(score);
  for (const Time time :
       {length / 3 - length / 3 % 1_ms + 1_ms, robot::tick * (length / 2 / robot::tick + 1)}) {
    SCOPED_TRACE(fmt::format("{} at {}", name, to_string(time)));
    const Values pose{{left_lid, 0.371F}, {channel::head, 17}, {channel::lift, 61}};
    const Score after = keyed(score, time, pose);
    EXPECT_LE(faults_on_vector(after), faults);
    const std::vector<float> shown = played(after, time);
    for (const auto& [index, value] : pose) EXPECT_NEAR(shown[index], value, 0.01) << "channel " << index;
  }
}

TEST(Posing, RealClipsShowThePoseAndStillSuitTheRobot) {
  CORPUS_OR_SKIP(folder, "robot/data/animations");
  std::size_t clips = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".json") continue;
    Report report;
    const auto read = read_score(test::read_bytes(entry.path()), report);
    if (!read || read->score.timelines.empty()) continue;
    expect_clean_poses(read->score, entry.path().filename().string());
    ++clips;
  }
  EXPECT_GT(clips, 100U);
}

}  // namespace
}  // namespace troupe::studio
