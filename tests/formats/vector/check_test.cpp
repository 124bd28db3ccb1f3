#include "clips.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string findings(const std::string& keys, const ExportOptions& options = {}) {
  return text_of(check_clips(clip_of(keys), options));
}

std::string event_key(double time_ms, const std::string& name = "TAPPED_BLOCK") {
  return key_of("Event", time_ms, R"("event_id": ")" + name + '"');
}

std::string audio_key(const std::string& ids, const std::string& volumes, const std::string& probabilities) {
  return key_of("RobotAudio", 0,
                R"("eventGroups": [{"eventIds": )" + ids + R"(, "volumes": )" + volumes +
                    R"(, "probabilities": )" + probabilities + "}]");
}

std::string flipbook_key(double time_ms) {
  return key_of("FaceAnimation", time_ms, R"("animName": "a")");
}

TEST(VectorCheck, AGoodClipGetsOnlyTheNoteAboutItsLights) {
  const Report report = check_clips(clip_with_everything());
  ASSERT_EQ(report.items.size(), 1U) << text_of(report);
  EXPECT_THAT(text_of(report), HasSubstr("note: a stock robot does not show a clip's lights"));
}

TEST(VectorCheck, TimesMustStrictlyIncreaseWithinATrack) {
  EXPECT_THAT(
      findings(head_key(66, 33, 0) + head_key(0, 33, 0)),
      HasSubstr(R"(clip "c", track "HeadAngle", 0 ms: error: a track's times must strictly increase)"));
  EXPECT_THAT(findings(event_key(33.1) + event_key(33.9)), HasSubstr("strictly increase"));
  EXPECT_EQ(findings(head_key(66, 33, 0) + event_key(0)), "");
}

TEST(VectorCheck, TheRobotLoadsOneKeyMoreThanItsNominalLimit) {
  std::string keys;
  for (int i = 0; i < 1001; ++i) keys += event_key(i * 33);
  EXPECT_EQ(findings(keys), "");
  EXPECT_THAT(findings(keys + event_key(40'000)), HasSubstr("40000 ms: error: the track has 1002 keys"));
}

TEST(VectorCheck, FindsKeysThatTheTickCursorSkips) {
  EXPECT_THAT(findings(head_key(0, 0, 0)), HasSubstr("warning: the key is skipped, because no 33 ms tick"));
  EXPECT_THAT(findings(head_key(40, 20, 0)), HasSubstr("no 33 ms tick falls within its 20 ms"));
  EXPECT_THAT(findings(head_key(0, 200, 0) + head_key(99, 200, 0)),
              HasSubstr("99 ms: warning: the key is skipped, because an earlier"));
  EXPECT_THAT(findings(body_key(0, 200, "9", 1) + body_key(99, 200, "9", 1)),
              HasSubstr("99 ms: warning: the key is skipped"));
  EXPECT_THAT(findings(event_key(1) + event_key(2)), HasSubstr("2 ms: warning: the key is skipped"));
  EXPECT_EQ(findings(head_key(0, 60, 0) + head_key(50, 60, 0)), "");
}

TEST(VectorCheck, FindsValuesThatAreClampedOrWrapped) {
  EXPECT_THAT(findings(head_key(0, 33, 50)), HasSubstr("warning: the angle of 50° is clamped to 45°"));
  EXPECT_THAT(findings(head_key(0, 33, 200)),
              AllOf(HasSubstr("wraps round to -56"), Not(HasSubstr("clamped to 45"))));
  EXPECT_THAT(findings(key_of("LiftHeight", 0,
                              R"("durationTime_ms": 33, "height_mm": 0, "heightVariability_mm": 0)")),
              HasSubstr("clamped to 32 mm"));
  EXPECT_THAT(findings(body_key(0, 33, R"("STRAIGHT")", -250)), HasSubstr("clamped to -220 mm/s"));
  EXPECT_EQ(findings(body_key(0, 33, R"("TURN_IN_PLACE")", 250)), "");
  EXPECT_THAT(findings(body_key(0, 33, "0", 2)), HasSubstr("radians per second"));
  EXPECT_THAT(findings(body_key(0, 33, "40000", 2)), HasSubstr("means straight"));
}

TEST(VectorCheck, GivesOneMessageForAFaceHoweverManyValuesAreOut) {
  const Report report = check_clips(clip_of(key_of(
      "ProceduralFace", 66,
      R"("leftEye": [100, 0, 11, 1, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0])")));
  EXPECT_EQ(text_of(report),
            "clip \"c\", track \"ProceduralFace\", 66 ms: warning: the eye.left.center_x of 100 is "
            "clamped to 92, and 4 other values are clamped too\n");
}

TEST(VectorCheck, FindsFaceMembersThatTheRobotIgnores) {
  EXPECT_THAT(findings(key_of("ProceduralFace", 0, R"("faceScaleY": 2)")),
              HasSubstr(R"("faceScaleY" is ignored without "faceScaleX")"));
  EXPECT_THAT(findings(key_of("ProceduralFace", 0, R"("faceangle": 2)")),
              HasSubstr("exactly that letter case"));
  EXPECT_THAT(findings(key_of("ProceduralFace", 0, R"("leftEye": [0, 0])")),
              HasSubstr("has 2 values, not 25"));
}

TEST(VectorCheck, RejectsWordsThatTheRobotDoesNotKnow) {
  EXPECT_THAT(findings(event_key(0, "TAPPED_BLOK")),
              HasSubstr(R"(error: the robot has no event "TAPPED_BLOK", though it has TAPPED_BLOCK)"));
  EXPECT_THAT(findings(body_key(0, 33, R"("straight")", 1)),
              HasSubstr("error: \"radius_mm\" is \"straight\""));
  EXPECT_THAT(findings(body_key(0, 33, R"("WIGGLE")", 1)), HasSubstr("error: \"radius_mm\" must be"));
  EXPECT_THAT(findings(key_of("DeviceAudio", 33, "")),
              HasSubstr("33 ms: error: a key is for \"DeviceAudioKeyFrame\""));
  EXPECT_THAT(findings(sprite_key(0, "SpriteBox_41")), HasSubstr("error: the robot has no box"));
  EXPECT_THAT(findings(sprite_key(0, "SpriteBox_1", "Layer_11")),
              HasSubstr(R"(error: "layer" is "Layer_11")"));
}

TEST(VectorCheck, AppliesTheRulesOfJsonToJsonAlone) {
  EXPECT_THAT(findings(key_of("HeadAngle", 0, R"("durationTime_ms": 33, "angle_deg": 1)")),
              HasSubstr(R"(error: it has no "angleVariability_deg")"));
  EXPECT_THAT(findings(body_key(0, 33, R"("50")", 1)), HasSubstr("must have no quotes"));
  const std::string excess = audio_key("[1, 2]", "[1, 1]", "[0.75, 0.75]");
  EXPECT_THAT(findings(excess), HasSubstr("error: a group's probabilities"));
  EXPECT_THAT(text_of(check_clips(write_clips(read_clips(clip_of(excess)), vector_bin_format))),
              HasSubstr("warning: a group's probabilities"));
}

TEST(VectorCheck, AddsProbabilitiesInSinglePrecision) {
  const std::string tenths = "[0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]";
  EXPECT_THAT(findings(audio_key("[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]", tenths, tenths)),
              HasSubstr("more than 1"));
}

TEST(VectorCheck, FindsAudioThatIsSkippedOrEmpty) {
  EXPECT_THAT(findings(audio_key("[1, 2]", "[1]", "[1]")), HasSubstr("warning: a group is skipped"));
  EXPECT_THAT(findings(audio_key("[0, 2]", "[1, 1]", "[0.5, 0.5]")),
              HasSubstr("warning: a sound whose id is 0"));
  EXPECT_THAT(findings(audio_key("[0]", "[1]", "[1]")), HasSubstr("error: an audio group has no event"));
}

TEST(VectorCheck, AColourHasThreeOrFourNumbers) {
  const auto lights = [](const std::string& front) {
    return findings(
        key_of("BackpackLights", 0,
               R"("durationTime_ms": 33, "Middle": "RED", "Back": [0, 0, 0], "Front": )" + front));
  };
  EXPECT_THAT(lights("[1, 1]"), HasSubstr("error"));
  EXPECT_THAT(lights("[1, 1, 1, 1, 1]"), HasSubstr("error"));
  EXPECT_THAT(lights("[255, 1, 1, 1]"), Not(HasSubstr("error")));
}

TEST(VectorCheck, SpriteBoxesComeInAnyOrderButNotTwoAtOnce) {
  EXPECT_EQ(
      findings(sprite_key(99, "SpriteBox_1") + sprite_key(0, "SpriteBox_1") + sprite_key(0, "SpriteBox_2")),
      "");
  EXPECT_THAT(findings(sprite_key(0, "SpriteBox_1") + sprite_key(0, "SpriteBox_1")),
              HasSubstr("two keys at this time"));
}

TEST(VectorCheck, FindsFlipbooksThatRunIntoEachOther) {
  EXPECT_THAT(findings(flipbook_key(0) + flipbook_key(330), with_sequences_of(10)),
              HasSubstr("330 ms: error: it starts"));
  EXPECT_THAT(findings(flipbook_key(0) + flipbook_key(99), with_sequences_of(10)),
              HasSubstr("cuts it short"));
  EXPECT_EQ(findings(flipbook_key(0) + flipbook_key(363), with_sequences_of(10)), "");
  EXPECT_THAT(findings(flipbook_key(0) + sprite_key(0, "SpriteBox_40")),
              HasSubstr("collides with a key of that box"));
}

TEST(VectorCheck, OnlyTheAlphabeticallyFirstMemberIsLoaded) {
  EXPECT_THAT(text_of(check_clips(R"({"b": [], "a": []})")),
              HasSubstr(R"(clip "b": warning: the clip is skipped)"));
  EXPECT_THAT(text_of(check_clips(R"({"$schema": "x", "c": [)" + head_key(0, 33, 0) + "]}")),
              HasSubstr(R"(member "$schema": error)"));
}

TEST(VectorCheck, WarnsOfAByteOrderMark) {
  EXPECT_THAT(text_of(check_clips("\xEF\xBB\xBF" + clip_of(head_key(0, 33, 0)))),
              HasSubstr("warning: the robot expects plain UTF-8"));
}

TEST(VectorCheck, TheRobotDoesNotLoadWhatFlatcPrints) {
  EXPECT_THAT(
      text_of(check_clips(R"({clips: [{Name: "a", keyframes: {ProceduralFaceKeyFrame: [{leftEye: []}]}}]})")),
      AllOf(HasSubstr("does not load the JSON that flatc prints"),
            HasSubstr(R"(no "rightEye", which crashes)")));
}

}  // namespace
}  // namespace troupe::test
