#include <cmath>

#include "clips.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

void expect_json_comes_back(const std::string& text) {
  Report report;
  EXPECT_EQ(must(parse_json(write_clips(read_clips(text), vector_json_format, report))),
            must(parse_json(text)));
  EXPECT_EQ(text_of(report), "");
}

Score through_binary(const std::string& keys, Report& report) {
  return read_clips(write_clips(read_clips(clip_of(keys)), vector_bin_format, report));
}

TEST(VectorRoundTrip, JsonKeepsEveryTrack) {
  expect_json_comes_back(clip_with_everything());
}

TEST(VectorRoundTrip, JsonKeepsEverySpelling) {
  for (
      const std::string& keys : {
          std::string(),
          key_of(
              "RobotAudio", 0,
              R"("audioEventId": 5, "probability": 0.5, "volume": 0.8, "hasAlts": false, "audioName": "x")"),
          key_of("RobotAudio", 0, R"("audioEventId": [1, 2, 3, 4, 5, 6, 7, 8, 9, 18446744073709551615])"),
          key_of(
              "RobotAudio", 0,
              R"("eventGroups": [{"eventIds": [1, 2], "volumes": [1], "probabilities": [1], "x": 1}], "states": [])"),
          key_of("ProceduralFace", 0,
                 R"("faceCenterX": 4, "leftEye": [1, 2, 300], "$type": "Face", "note": null)"),
          key_of(
              "BackpackLights", 0,
              R"("durationTime_ms": 0, "Front": "RED", "Middle": [300, 7, 0, 255], "Back": [0, 0, 1], "Left": [1, 0, 0, 0])"),
          key_of("FaceAnimation", 0, R"("animName": "a", "frameDuration_ms": 33, "scanlineOpacity": 1)"),
          head_key(33.333333333, 66.5, 200.25) + head_key(40, 0, -90),
          body_key(0, 33, "12.7", 999) + body_key(33, 33, "0", 1) + body_key(66, 33, "1e9", 1),
      }) {
    expect_json_comes_back(clip_of(keys));
  }
  expect_json_comes_back(R"({"c": [)" + head_key(0, 33, 1) + R"(], "version": 2})");
}

TEST(VectorRoundTrip, BinaryKeepsEveryByte) {
  Report report;
  const std::string binary = write_clips(read_clips(clip_with_everything()), vector_bin_format, report);
  EXPECT_EQ(format_of(binary), "vector-bin");
  EXPECT_EQ(write_clips(read_clips(binary), vector_bin_format, report), binary);
  EXPECT_EQ(must(parse_json(write_clips(read_clips(binary), vector_json_format, report))),
            must(parse_json(clip_with_everything())));
  EXPECT_EQ(text_of(report), "");
}

TEST(VectorRoundTrip, AnEditedKeyLosesItsOldSpellingButNotItsUnknownMembers) {
  Score score =
      read_clips(clip_of(key_of("RobotAudio", 0, R"("audioEventId": 5, "volume": 0.5, "$type": "Audio")")));
  std::get<Sounds>(score.timelines[0].tracks[0].content).items[0].groups[0][0].volume = 0.25;
  EXPECT_EQ(
      must(parse_json(write_clips(score, vector_json_format))),
      must(parse_json(clip_of(key_of(
          "RobotAudio", 0,
          R"("eventGroups": [{"eventIds": [5], "volumes": [0.25], "probabilities": [1]}], "$type": "Audio")")))));
}

TEST(VectorRoundTrip, ASpellingThatTheRobotRejectsIsRepaired) {
  const std::string faulty = clip_of(
      body_key(0, 33, R"("50")", 1) + body_key(33, 33, R"("straight")", 1) +
      R"({"name": "headanglekeyframe", "TRIGGERTIME_MS": 66, "angle_deg": 5, "durationTime_ms": 33})");
  Report report;
  EXPECT_EQ(must(parse_json(write_clips(read_clips(faulty), vector_json_format, report))),
            must(parse_json(clip_of(body_key(0, 33, "50", 1) + body_key(33, 33, R"("STRAIGHT")", 1) +
                                    head_key(66, 33, 5)))));
  EXPECT_THAT(text_of(report), HasSubstr("spelt afresh"));
}

TEST(VectorRoundTrip, ProbabilitiesOverOneAreKeptWithAWarningForJson) {
  const std::string text = clip_of(
      key_of("RobotAudio", 33,
             R"("eventGroups": [{"eventIds": [1, 2], "volumes": [1, 1], "probabilities": [1, 0.5]}])"));
  Report report;
  EXPECT_EQ(must(parse_json(write_clips(read_clips(text), vector_json_format, report))),
            must(parse_json(text)));
  EXPECT_THAT(text_of(report), HasSubstr("33 ms: warning: a group's probabilities add up to more than 1"));
}

TEST(VectorRoundTrip, NanSurvivesInBinaryAndBecomesThePreviousValueInJson) {
  Score score = read_clips(
      clip_of(key_of("ProceduralFace", 0, R"("faceAngle": 7)") + key_of("ProceduralFace", 33, "")));
  std::get<Curve>(score.timelines[0].tracks[0].content).items[1].values[0] = std::nan("");
  const Score binary = read_clips(write_clips(score, vector_bin_format));
  EXPECT_TRUE(std::isnan(items_of<Curve>(binary.timelines[0])[1].values[0]));
  EXPECT_TRUE(items_of<Curve>(binary.timelines[0])[1].extras.empty());
  EXPECT_EQ(items_of<Curve>(read_clips(write_clips(binary, vector_json_format)).timelines[0])[1].values[0],
            7);
}

TEST(VectorRoundTrip, SeveralClipsInJsonAreAllWrittenWithAWarning) {
  Report report;
  const std::string text = write_clips(read_clips(R"({"b": [], "a": []})"), vector_json_format, report);
  EXPECT_EQ(read_clips(text).timelines.size(), 2U);
  EXPECT_THAT(text_of(report),
              HasSubstr(R"(loads only the alphabetically first, "a"; pick one with --clip)"));
}

TEST(JsonToBinary, RoundsHalvesAwayFromZeroAndClampsToTheFieldsType) {
  Report report;
  const Score score = through_binary(head_key(32.5, 66.4, -2.5) + head_key(200, 33, 200), report);
  EXPECT_THAT(items_of<Moves>(score.timelines[0]),
              ElementsAre(Move{33_ms, 66_ms, -3}, Move{200_ms, 33_ms, 127}));
  EXPECT_THAT(text_of(report), HasSubstr(R"(32.5 ms: warning: "angle_deg" is rounded from -2.5 to -3)"));
  EXPECT_THAT(text_of(report), HasSubstr("times are rounded to whole milliseconds"));
  EXPECT_THAT(text_of(report),
              HasSubstr(R"(200 ms: warning: "angle_deg" is clamped from 200 to the -128 to 127)"));
}

TEST(JsonToBinary, NarrowsANumberAsItIsWritten) {
  // As doubles, both lie exactly between two floats, and would round to the even one.
  Report report;
  const Score score = through_binary(
      key_of("ProceduralFace", 0, R"("leftEye": [1.0000000596046448, 1.0000001788139343])"), report);
  const std::vector<double>& values = items_of<Curve>(score.timelines[0])[0].values;
  EXPECT_EQ(static_cast<float>(values[6]), 1.0000000596046448F);
  EXPECT_EQ(static_cast<float>(values[7]), 1.0000001788139343F);
  EXPECT_THAT(text_of(report), HasSubstr("narrowed to 32 bits"));
}

TEST(JsonToBinary, SeparatesKeysThatRoundToOneTime) {
  const std::string binary =
      write_clips(read_clips(clip_of(head_key(32.6, 0, 1) + head_key(33.2, 33, 2))), vector_bin_format);
  EXPECT_EQ(text_of(check_clips(binary)), "");
}

TEST(JsonToBinary, TellsOfEachDroppedMemberOnceForTheClip) {
  Report report;
  const std::string sound =
      R"("audioEventId": [5], "probability": [1], "audioName": ["Play__X"], "hasAlts": true)";
  const Score score =
      through_binary(key_of("RobotAudio", 0, sound) + key_of("RobotAudio", 33, sound), report);
  EXPECT_THAT(items_of<Sounds>(score.timelines[0])[1].groups, ElementsAre(ElementsAre(SoundChoice{{5}})));
  EXPECT_EQ(report.items.size(), 2U);
  EXPECT_THAT(
      text_of(report),
      HasSubstr(R"("audioName" is dropped, because a binary clip has no place for it (and 1 more like it))"));
}

TEST(JsonToBinary, WritesAllThatTheLoaderReadsWithoutChecking) {
  const Score score =
      read_clips(clip_of(key_of("ProceduralFace", 0, R"("faceScaleX": 3, "leftEye": [1])") +
                         key_of("BackpackLights", 0, R"("durationTime_ms": 33, "Front": "RED")") +
                         key_of("RobotAudio", 0, R"("eventGroups": [{"eventIds": [1]}])")));
  const std::string binary = write_clips(score, vector_bin_format);
  EXPECT_THAT(text_of(check_clips(binary)), Not(testing::ContainsRegex("error|warning")));
  EXPECT_EQ(items_of<Curve>(read_clips(binary).timelines[0])[0].values,
            items_of<Curve>(score.timelines[0])[0].values);
}

}  // namespace
}  // namespace troupe::test
