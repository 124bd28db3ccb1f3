#include <cmath>
#include <limits>

#include "clips.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Timeline imported(const std::string& keys) {
  return read_clips(clip_of(keys)).timelines.at(0);
}

std::string refusal_of(std::string_view bytes) {
  Report report;
  return error_of(read_clips(bytes, report));
}

TEST(VectorImport, GivesOneFirmwareTrackForEachOfTheRobotsInOrderOfAppearance) {
  const Timeline timeline = read_clips(clip_with_everything()).timelines.at(0);
  std::vector<std::string> names;
  for (const Track& track : timeline.tracks) names.push_back(track.name);
  EXPECT_EQ(timeline.name, "c");
  EXPECT_EQ(timeline.profile, Profile::firmware);
  EXPECT_THAT(names, ElementsAre("LiftHeight", "ProceduralFace", "HeadAngle", "RobotAudio", "BackpackLights",
                                 "FaceAnimation", "Event", "BodyMotion", "RecordHeading",
                                 "TurnToRecordedHeading", "SpriteBox"));
}

TEST(VectorImport, MapsEachKeyToItsItem) {
  const Timeline timeline = read_clips(clip_with_everything()).timelines.at(0);
  EXPECT_EQ(items_of<Moves>(timeline).at(0), (Move{0_ms, 99_ms, 70, 5}));
  EXPECT_EQ(items_of<Signals>(timeline).at(0), (Signal{198_ms, "TAPPED_BLOCK", true}));
  EXPECT_EQ(items_of<Flipbooks>(timeline).at(0), (Flipbook{165_ms, "sparkle"}));
  EXPECT_EQ(items_of<Turns>(timeline).at(0), (Turn{330_ms, 500_ms, -45, 200, 900, 1000, 3, 2, false}));
  EXPECT_EQ(items_of<Drives>(timeline).at(0), (Drive{0_ms, 99_ms, Drive::Path::arc, 40, -50}));
  EXPECT_EQ(items_of<Drives>(timeline).at(1).path, Drive::Path::spin);
  EXPECT_EQ(items_of<Drives>(timeline).at(2).path, Drive::Path::straight);
  EXPECT_EQ(items_of<Sounds>(timeline).at(0), (SoundCue{99_ms,
                                                        {{{{4'000'000'000}, 1, 0.5}, {{7}, 0.25, 0.25}}},
                                                        {{{1}, {2}}},
                                                        {{{3}, {4}}},
                                                        {{{5}, 0.1, 250_ms, 3}}}));
  SpriteKey sprite = items_of<Sprites>(timeline).at(1);
  sprite.extras.clear();
  EXPECT_EQ(sprite, (SpriteKey{0_ms, "SpriteBox_1", "star", SpriteKey::eye_layer, true,
                               SpriteKey::Ending::loop, 100, -4, 7, 20, 30}));
}

TEST(VectorImport, PutsTheFaceOnTheRobotsChannels) {
  const auto face = std::get<Curve>(read_clips(clip_with_everything()).timelines.at(0).tracks.at(1).content);
  const auto value_of = [&](std::string_view channel) {
    return face.items.at(0).values.at(robot::vector_body().find(channel).value());
  };
  ASSERT_EQ(face.channels.size(), 56U);
  EXPECT_EQ(face.channels.back(), "eye.right.glow_lightness");
  EXPECT_EQ(value_of("face.angle"), 12.5);
  EXPECT_EQ(value_of("face.scale_y"), 1.1);
  EXPECT_EQ(value_of("face.scanline_opacity"), 0.5);
  EXPECT_EQ(value_of("eye.right.scale_x"), 1.5);
  EXPECT_THAT(face.items.at(0).extras, IsEmpty());
}

TEST(VectorImport, FillsShortEyesAndIgnoresHalfAPair) {
  const Key key =
      items_of<Curve>(imported(key_of("ProceduralFace", 0, R"("faceCenterX": 9, "leftEye": [3])"))).at(0);
  EXPECT_EQ(key.values[1], 0);
  EXPECT_EQ(key.values[robot::channel::left_eye + robot::eye::center_x], 3);
  EXPECT_EQ(key.values[robot::channel::left_eye + robot::eye::scale_y], 1);
  EXPECT_EQ(key.values[robot::channel::right_eye + robot::eye::lightness], 1);
}

TEST(VectorImport, ReadsColoursAsFractionsBytesOrNames) {
  const Key key =
      items_of<Curve>(
          imported(key_of(
              "BackpackLights", 0,
              R"("durationTime_ms": 66, "Front": [1, 0.5, 0, 9], "Middle": [255, 51, 0], "Back": "CYAN")")))
          .at(0);
  EXPECT_THAT(key.values, ElementsAre(1, 0.5, 0, 1, 0.2, 0, 0, 1, 1));
  EXPECT_EQ(key.hold, 66_ms);
}

TEST(VectorImport, ReadsOldAudioAsOneGroupWithEvenChances) {
  const SoundCue cue =
      items_of<Sounds>(imported(key_of("RobotAudio", 0,
                                       R"("audioEventId": [5, 6], "volume": 0.5, "audioName": ["a", "b"])")))
          .at(0);
  EXPECT_THAT(cue.groups,
              ElementsAre(ElementsAre(SoundChoice{{5, "a"}, 0.5, 0.5}, SoundChoice{{6, "b"}, 0.5, 0.5})));
}

TEST(VectorImport, KeepsWhatTheRobotWouldRejectButCanBeUnderstood) {
  const Timeline timeline =
      imported(head_key(99, 33, 80) + head_key(0, 33, 1) + key_of("Event", 0, R"("event_id": "wave")"));
  EXPECT_THAT(items_of<Moves>(timeline), ElementsAre(Move{99_ms, 33_ms, 80}, Move{0_ms, 33_ms, 1}));
  EXPECT_EQ(items_of<Signals>(timeline).at(0).name, "wave");
}

TEST(VectorImport, SaysWhatItLeavesOutOrMakesUp) {
  Report report;
  const Score score = must(read_clips(
      clip_of(key_of("DeviceAudio", 0, "") + key_of("HeadAngle", 0, R"("angle_deg": 3)")), report));
  EXPECT_EQ(score.timelines.at(0).tracks.size(), 1U);
  EXPECT_THAT(text_of(report), HasSubstr(R"("DeviceAudioKeyFrame", which is not one of the robot's tracks)"));
  EXPECT_THAT(text_of(report), HasSubstr(R"(a key has no "durationTime_ms")"));
}

TEST(VectorImport, ABadClipIsNamedAndDoesNotHideTheGoodOnes) {
  Report report;
  const std::string file =
      "{\"bad\": [" + body_key(66, 33, R"("WIGGLE")", 1) + "], \"good\": [" + head_key(0, 33, 1) + "]}";
  const Score score = must(read_clips(file, report));
  ASSERT_EQ(score.timelines.size(), 1U);
  EXPECT_EQ(score.timelines[0].name, "good");
  EXPECT_THAT(text_of(report),
              HasSubstr(R"(clip "bad", track "BodyMotion", 66 ms, line 1: error: "radius_mm" must be)"));
}

TEST(VectorImport, RefusesTimesThatNoScoreCanHold) {
  EXPECT_THAT(refusal_of(clip_of(head_key(-1, 33, 0))), HasSubstr("negative"));
  EXPECT_THAT(refusal_of(clip_of(head_key(0, 4e9, 0))), HasSubstr("24 hours"));
  EXPECT_THAT(refusal_of(clip_of(head_key(1e300, 0, 0))), HasSubstr("24 hours"));
}

TEST(VectorImport, ReadsWhatFlatcPrintsWithBareNamesAndNoDefaults) {
  const Timeline timeline = read_clips(R"({ clips: [ { Name: "a: b", keyframes: {
      ProceduralFaceKeyFrame: [ { faceAngle: nan, faceCenterX: -inf, leftEye: [], rightEye: [] } ],
      BodyMotionKeyFrame: [ { durationTime_ms: 99, radius_mm: "-50" } ],
      TurnToRecordedHeadingKeyFrame: [ {} ] } } ] })")
                                .timelines.at(0);
  EXPECT_EQ(timeline.name, "a: b");
  EXPECT_TRUE(std::isnan(items_of<Curve>(timeline).at(0).values[0]));
  EXPECT_EQ(items_of<Curve>(timeline).at(0).values[1], std::numeric_limits<float>::lowest());
  EXPECT_THAT(items_of<Drives>(timeline), ElementsAre(Drive{0_ms, 99_ms, Drive::Path::arc, 0, -50}));
  EXPECT_THAT(items_of<Turns>(timeline), ElementsAre(Turn{}));
}

TEST(VectorImport, GivesANameToTheLastClipThatHasIt) {
  Report report;
  const Score score = must(
      read_clips(R"({"clips": [{"Name": "a", "keyframes": {}}, {"Name": "a", "keyframes": {}}]})", report));
  EXPECT_EQ(score.timelines.at(0).name, "a (1)");
  EXPECT_EQ(score.timelines.at(1).name, "a");
  EXPECT_THAT(text_of(report), HasSubstr("a later clip has the same name"));
  EXPECT_THAT(text_of(check_clips(write_clips(score, vector_bin_format))),
              HasSubstr("an earlier clip has the same name"));
}

TEST(VectorImport, NamesTheLineOfASyntaxError) {
  EXPECT_THAT(refusal_of("{\"c\": [\n" + head_key(0, 33, 1) + "\n{\"Name\": "), HasSubstr("line 3"));
}

TEST(VectorImport, SaysWhatTheRobotsOtherFilesAre) {
  EXPECT_THAT(refusal_of(R"({"Animations": [{"Name": "a", "Weight": 1}]})"),
              HasSubstr("an animation group, not a clip"));
  EXPECT_THAT(refusal_of(R"([{"CladEvent": "Hi", "AnimName": "ag_hi"}])"), HasSubstr("a trigger map"));
  EXPECT_THAT(refusal_of(R"({"sequence": [{"fileList": ["a.png"]}]})"), HasSubstr("a sprite sequence"));
  EXPECT_THAT(refusal_of(R"({"onColors": [[1, 0, 0, 1]], "offColors": []})"),
              HasSubstr("a backpack light pattern"));
}

TEST(VectorImport, LeavesOtherFilesToOtherFormats) {
  for (const char* other : {"", "{}", "[]", "hello", R"({"name": "x", "list": [1]})", "\x89PNG\r\n\x1a\n....",
                            "GIF89a......", R"({"asset": {}, "animations": [{"name": "walk"}]})"}) {
    EXPECT_EQ(format_of(other), "none") << other;
  }
  EXPECT_EQ(format_of(std::string(64, '\0')), "none");
}

TEST(VectorImport, AClipMayHaveAnyName) {
  for (const std::string name : {"Animations", "clips", "Pairs"}) {
    EXPECT_EQ(read_clips("{\"" + name + "\": [" + head_key(0, 33, 1) + "]}").timelines.at(0).name, name);
  }
}

TEST(VectorImport, GivesAbsentFieldsTheSchemasDefaults) {
  const Timeline timeline = read_clips(R"({ clips: [ { Name: "a", keyframes: {
      LiftHeightKeyFrame: [ {} ], ProceduralFaceKeyFrame: [ { leftEye: [], rightEye: [] } ],
      RobotAudioKeyFrame: [ { states: [ {} ], switches: [ {} ], parameters: [ {} ] } ],
      SpriteBoxKeyFrame: [ { spriteBoxName: "SpriteBox_1", layer: "Layer_3", assetName: "a",
                             renderMethod: "RGBA", spriteSeqEndType: "Hold" } ] } } ] })")
                                .timelines.at(0);
  EXPECT_EQ(items_of<Moves>(timeline).at(0).variability, 0);
  const std::vector<double>& face = items_of<Curve>(timeline).at(0).values;
  EXPECT_THAT(std::vector(face.begin(), face.begin() + 6), ElementsAre(0, 0, 0, 1, 1, 1));
  const SoundCue& cue = items_of<Sounds>(timeline).at(0);
  EXPECT_THAT(cue.states, ElementsAre(SoundSetting{}));
  EXPECT_THAT(cue.switches, ElementsAre(SoundSetting{}));
  EXPECT_THAT(cue.parameters, ElementsAre(SoundParameter{}));
  SpriteKey sprite = items_of<Sprites>(timeline).at(0);
  sprite.extras.clear();
  EXPECT_EQ(sprite,
            (SpriteKey{0_ms, "SpriteBox_1", "a", 3, false, SpriteKey::Ending::hold, 100, 0, 0, 0, 0}));
}

}  // namespace
}  // namespace troupe::test
