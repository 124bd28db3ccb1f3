// What the author of a score is told about the robot.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/support.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string track(std::string_view name, std::string_view type, std::string_view items,
                  std::string_view members = "") {
  return fmt::format(R"({{"name": "{}", "type": "{}", "items": [{}], {}}},)", name, type, items, members);
}

std::string clip(std::string_view name, std::string_view tracks, std::string_view members = "") {
  return fmt::format(R"({{"name": "{}", "tracks": [{}], {}}},)", name, tracks, members);
}

std::string score(std::string_view clips, std::string_view effects = "") {
  return fmt::format(R"({{"troupe": 1, "effects": [{}], "timelines": [{}]}})", effects, clips);
}

Report checked(std::string_view text) {
  Report report;
  must(check_for_target(text, "vector", {}, report));
  return report;
}

std::vector<std::string> lines_of(const Report& report, Severity severity) {
  std::vector<std::string> lines;
  for (const Diagnostic& item : report.items) {
    if (item.severity == severity) lines.push_back(to_string(item));
  }
  return lines;
}

// A check and an export must agree on them.
std::vector<std::string> warnings(std::string_view text) {
  Report exported;
  must(write_score(must(read_score(text, exported)).score, "vector-bin", {}, exported));
  EXPECT_THAT(lines_of(checked(text), Severity::warning),
              testing::UnorderedElementsAreArray(lines_of(exported, Severity::warning)));
  return lines_of(exported, Severity::warning);
}

TEST(ScoreCheck, CurveKeysOutOfRangeGiveTheFirstAndACount) {
  const std::string keys = R"({"time_ms": 0, "value": 1}, {"time_ms": 100, "value": 12},
                              {"time_ms": 200, "value": 15}, {"time_ms": 300, "value": -1})";
  EXPECT_THAT(
      warnings(score(clip("c", track("stare", "curve", keys, R"("channel": "eye.left.scale_x")")))),
      ElementsAre(R"(clip "c", track "stare", 100 ms: warning: the eye.left.scale_x of 12 is clamped to 10 )"
                  "(and 2 more like it)"));
}

TEST(ScoreCheck, AnEffectThatPassesALimitIsPlacedOnItsLaunchTrack) {
  const std::string text = score(
      clip("c", track("accents", "launch", R"({"time_ms": 330, "effect": "rear"})")),
      R"({"name": "rear", "type": "wave", "form": "steady", "channel": "head.angle", "magnitude": 60})");
  EXPECT_THAT(warnings(text),
              ElementsAre(AllOf(StartsWith(R"(clip "c", track "accents", 330 ms)"),
                                HasSubstr("head.angle as far as 60, and it is clamped to 45"))));
}

TEST(ScoreCheck, AKeyIsToldOnceWhereItWasWrittenHoweverOftenItPlays) {
  const std::string text =
      score(clip("outer", track("steps", "launch", R"({"time_ms": 990, "effect": "inner"})"),
                 R"("repeats": [{"start_ms": 0, "end_ms": 1320, "count": 3}])") +
            clip("inner", track("slow", "drive", R"({"time_ms": 0, "duration_ms": 66, "speed": 20})") +
                              track("dash", "drive", R"({"time_ms": 70, "duration_ms": 99, "speed": 400})")));
  EXPECT_THAT(warnings(text), ElementsAre(R"(clip "inner", track "dash", 70 ms: warning: )"
                                          "the speed of 400 mm/s is clamped to 220 mm/s"));
}

TEST(ScoreCheck, AFirmwareTimelineIsJudgedUnderItsOwnTrackNames) {
  const std::string moves = R"({"time_ms": 0, "duration_ms": 99, "target": 80},
                               {"time_ms": 100, "duration_ms": 5, "target": 0})";
  const Report report = checked(
      score(clip("c", track("nod", "move", moves, R"("motor": "head")"), R"("profile": "firmware")")));
  EXPECT_THAT(lines_of(report, Severity::warning),
              ElementsAre(R"(clip "c", track "nod", 0 ms: warning: the angle of 80° is clamped to 45°)",
                          StartsWith(R"(clip "c", track "nod", 100 ms: warning: the key is skipped)")));
}

TEST(ScoreCheck, RoutineBakingIsOneNoteForEachClip) {
  const std::string keys = R"({"time_ms": 0, "value": 0, "easing": "sine-in"}, {"time_ms": 500, "value": 9})";
  const std::string tracks = track("a", "curve", keys, R"("channel": "face.center_x")") +
                             track("b", "curve", keys, R"("channel": "head.angle")") +
                             track("c", "sound", R"({"time_ms": 10, "sound": "beep"})");
  const Report report = checked(score(clip("one", tracks) + clip("two", tracks)));
  EXPECT_EQ(report.items.size(), 2U);
  EXPECT_THAT(lines_of(report, Severity::note),
              ElementsAre(AllOf(StartsWith(R"(clip "one": note)"), HasSubstr("0.1 px"), HasSubstr("1°")),
                          StartsWith(R"(clip "two": note)")));
}

TEST(ScoreCheck, WhatBothTheExportAndTheRobotFindIsToldOnce) {
  const std::string key = R"({"time_ms": 10, "box": "hat", "asset": "a", "opacity_percent": 60})";
  EXPECT_THAT(warnings(score(clip("c", track("props", "sprite", key)))),
              ElementsAre(StartsWith(R"(clip "c", track "props", 10 ms: warning: the alpha of 60)")));
}

TEST(ScoreCheck, ADroppedEventSuggestsTheNamesThatTheRobotKnows) {
  const std::string events =
      R"({"time_ms": 0, "name": "found", "waits": true}, {"time_ms": 33, "name": "TAPED_BLOCK"})";
  EXPECT_THAT(warnings(score(clip("c", track("cues", "event", events)))),
              ElementsAre(AllOf(HasSubstr("does not know"), HasSubstr("TTS_BEGIN, CHANGE_EYE_COLOR")),
                          HasSubstr("did you mean TAPPED_BLOCK?")));
}

TEST(ScoreCheck, OnlyATurnThatCannotFinishInTimeIsReported) {
  const auto turn_back_in = [](int duration_ms) {
    const std::string turn =
        fmt::format(R"({{"time_ms": 990, "duration_ms": {}, "speed": 100, "shortest": true}})", duration_ms);
    return warnings(
        score(clip("c", track("mark", "record_heading", R"({"time_ms": 0})") +
                            track("away", "drive",
                                  R"({"time_ms": 0, "duration_ms": 990, "speed": 90, "path": "spin"})") +
                            track("back", "turn", turn))));
  };
  EXPECT_THAT(turn_back_in(1100), IsEmpty());
  EXPECT_THAT(turn_back_in(330),
              ElementsAre(AllOf(StartsWith(R"(clip "c", track "back", 990 ms)"),
                                HasSubstr("will not hurry a turn"), HasSubstr("59° left"))));
}

}  // namespace
}  // namespace troupe::test
