#include <gmock/gmock.h>

#include "base/rotation.hpp"
#include "formats/gltf/animated_file.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Exported {
  Exported(const Score& score, std::string_view format, const ExportOptions& options)
      : bytes(must(write_score(score, format, options, report))) {}

  /// With no file beside it.
  [[nodiscard]] Score score() const {
    Report ignored;
    return must(read_score(bytes, ignored)).score;
  }

  Report report;
  std::string bytes;
};

Curve turning(const std::string& stem, Quaternion from, Quaternion to, Time length,
              const Easing& easing = {}) {
  return {{stem + ".x", stem + ".y", stem + ".z", stem + ".w"},
          {{0_ms, {from.x, from.y, from.z, from.w}, easing}, {length, {to.x, to.y, to.z, to.w}}}};
}

Score smile() {
  return score_of({curve_of("shape.smile", {{0_ms, 0}, {1000_ms, 1}})});
}

TEST(GltfExport, KeysStayWithinTheStatedErrorUnderEveryEasing) {
  const Gltf avatar = AnimatedFile().open();
  for (const char* name :
       {"linear", "step", "cubic-out", "circ-in-out", "expo-in", "back-out", "elastic-out", "bounce-out"}) {
    SCOPED_TRACE(name);
    const Easing easing = easing_named(name).value();
    const auto eased = [&](const std::string& channel, double to) {
      return Curve{{channel}, {{0_ms, {0.2}, easing}, {40'300_us, {to}, easing}, {300_ms, {0.1}}}};
    };
    const Score score = score_of(
        {eased("shape.smile", 0.9), eased("node.box.position.y", 3), eased("node.box.scale.x", 2),
         turning("node.box.rotation", from_degrees({0, 20, 0}), from_degrees({50, 170, 9}), 250_ms, easing)});
    AvatarPlaying truth(avatar.avatar(), score);
    AvatarPlaying copy(avatar.avatar(), Exported(score, "gltf", {.avatar = &avatar}).score());
    for (Time time; time <= 300_ms; time += 173_us) {
      const AvatarPose& wanted = truth.at(time);
      const AvatarPose& got = copy.at(time);
      ASSERT_NEAR(got.shapes[0][0], wanted.shapes[0][0], 0.004) << time;
      ASSERT_NEAR(got.nodes[0].translation.y, wanted.nodes[0].translation.y, 0.001) << time;
      ASSERT_NEAR(got.nodes[0].scale.x, wanted.nodes[0].scale.x, 0.001) << time;
      ASSERT_LE(degrees_between(got.nodes[0].rotation, wanted.nodes[0].rotation), 0.1) << time;
    }
  }
}

TEST(GltfExport, ALineTakesTwoKeysAndWhatRestsTakesNone) {
  const Gltf avatar = AnimatedFile().open();
  const Exported exported(smile(), "gltf", {.avatar = &avatar});
  const Score score = exported.score();
  ASSERT_EQ(score.timelines[0].tracks.size(), 1);
  EXPECT_EQ(item_count(score.timelines[0].tracks[0]), 2);
  EXPECT_THAT(text_of(exported.report), HasSubstr("within 0.004 in a weight, 0.1° in a turn and 0.1%"));
}

TEST(GltfExport, AJumpIsMadeWhenItIsDue) {
  const Gltf avatar = AnimatedFile().open();
  const Score score = score_of(
      {Curve{{"shape.smile"}, {{0_ms, {0}, {Easing::Shape::step}}, {700'300_us, {1}}, {900_ms, {1}}}}});
  Performing playing(Exported(score, "gltf", {.avatar = &avatar}).score());
  EXPECT_EQ(playing.at(700'298_us, "shape.smile"), 0);
  EXPECT_EQ(playing.at(700'300_us, "shape.smile"), 1);
}

TEST(GltfExport, EverythingElseInTheAvatarIsKept) {
  AnimatedFile file(R"({"nodes": [{"name": "box", "mesh": 0, "extras": {"none": null, "empty": []}}],
      "extensionsUsed": ["X_odd"], "extensions": {"X_odd": {"id": 9007199254740993, "empty": {}}},
      "images": [{"uri": "skin.png", "name": "skin"}], "unheard_of": [1.5]})");
  file.begin_animation("own");
  file.add(target_of(0, "scale"), "CUBICSPLINE", {0}, {0, 0, 0, 2, 2, 2, 0, 0, 0}, 3);
  const Gltf avatar = file.open();
  const Exported text(smile(), ".gltf", {.avatar = &avatar});
  const Json copy = must(parse_json(text.bytes));
  for (const char* member : {"asset", "nodes", "meshes", "extensions", "extensionsUsed", "unheard_of"})
    EXPECT_EQ(*copy.find(member), *find(file.document, member)) << member;

  const Exported binary(smile(), ".glb", {.avatar = &avatar});
  EXPECT_THAT(binary.bytes, AllOf(testing::StartsWith("glTF"), HasSubstr("\x89PNG, or its start")));
  EXPECT_EQ(binary.score(), text.score());
  EXPECT_THAT(binary.score().timelines,
              ElementsAre(file.score().timelines[0], testing::Field(&Timeline::name, "main")));
}

TEST(GltfExport, AGlbKeepsItsOtherChunks) {
  const Gltf plain = AnimatedFile().open();
  const std::string chunk("\x04\0\0\0MINEdata", 12);
  std::string bytes = Exported({}, ".glb", {.avatar = &plain}).bytes + chunk;
  for (std::size_t i = 0; i < 4; ++i) bytes[8 + i] = static_cast<char>(bytes.size() >> (8 * i));
  Report report;
  const Gltf avatar = must(Gltf::open(bytes, {}, report));
  EXPECT_TRUE(Exported(smile(), ".glb", {.avatar = &avatar}).bytes.ends_with(chunk));
  EXPECT_THAT(text_of(Exported(smile(), ".gltf", {.avatar = &avatar}).report), HasSubstr("extra GLB chunks"));
}

TEST(GltfExport, AnAvatarsOwnAnimationIsKeptExactlyUnlessItWasChanged) {
  AnimatedFile file;
  file.add(target_of(0, "weights"), "CUBICSPLINE", {0, 1}, {0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0}, 1);
  const Gltf avatar = file.open();
  EXPECT_EQ(Exported(file.score(), "gltf", {.avatar = &avatar}).score(), file.score());
  const Exported changed(smile(), "gltf", {.avatar = &avatar});
  EXPECT_EQ(changed.score().timelines.size(), 1);
  EXPECT_THAT(text_of(changed.report), HasSubstr("replaces the avatar's own animation"));
}

TEST(GltfExport, AMatrixIsTakenApartAndAColourIsPointedTo) {
  const Gltf avatar = AnimatedFile(R"({"materials": [{"name": "skin"}],
      "nodes": [{"name": "box", "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 5, 6, 7, 1]}]})")
                          .open();
  const Score score = score_of({curve_of("node.box.position.x", {{0_ms, 0}, {100_ms, 1}}),
                                curve_of("material.skin.colour.g", {{0_ms, 0}, {100_ms, 1}})});
  const Exported exported(score, ".gltf", {.avatar = &avatar});
  EXPECT_EQ(
      must(parse_json(exported.bytes)).find("nodes")->array()->at(0),
      must(parse_json(
          R"({"name": "box", "translation": [5, 6, 7], "rotation": [0, 0, 0, 1], "scale": [2, 2, 2]})")));
  EXPECT_THAT(text_of(exported.report), HasSubstr("KHR_animation_pointer"));
  EXPECT_THAT(AvatarPlaying(avatar.avatar(), exported.score()).at(50_ms).finishes[0].colour,
              ElementsAre(1, 0.5F, 1, 1));
}

TEST(GltfExport, WhatCannotBeHeldIsReported) {
  const Gltf avatar = AnimatedFile().open();
  Score score =
      score_of({Signals{{{10_ms, "door", true}}}, curve_of("shape.pout", {{0_ms, 0}, {100_ms, 1}})});
  score.timelines[0].markers.push_back({0_ms, "start"});
  EXPECT_THAT(text_of(Exported(score, ".vrm", {.avatar = &avatar}).report),
              AllOf(HasSubstr("cannot hold events"), HasSubstr("released at once"), HasSubstr("markers"),
                    HasSubstr(R"(has no "shape.pout")"), HasSubstr("moves nothing"), HasSubstr("is no VRM")));
  EXPECT_THAT(text_of(Exported(score, "vrma", {}).report),
              HasSubstr(R"(cannot hold what is moved by "shape.pout")"));
}

TEST(GltfExport, ItNeedsAnAvatarAndAnEnd) {
  Report report;
  EXPECT_THAT(error_of(write_score(smile(), "gltf", {}, report)), HasSubstr("--character"));
  const Gltf avatar = AnimatedFile().open();
  Score score = smile();
  score.timelines[0].repeats.push_back({0_ms, 1000_ms, 1'000'000});
  EXPECT_THAT(error_of(write_score(score, "gltf", {.avatar = &avatar}, report)), HasSubstr("--until"));
  EXPECT_EQ(clip_of(Exported(score, "gltf", {.until = 2500_ms, .avatar = &avatar}).score()).duration(),
            2500_ms);
}

TEST(VrmaExport, AScoresOwnCurvesComeBack) {
  const auto rising = [](const std::string& channel, double to) {
    return curve_of(channel, {{0_ms, 0}, {400_ms, to}});
  };
  const Score score =
      score_of({rising("viseme.E", 1), rising("emote.pout", 0.5), rising("blink", 1), rising("gaze.yaw", 30),
                rising("gaze.pitch", -20), rising("bone.hips.position.z", 0.4),
                turning("bone.leftHand.rotation", {}, from_degrees({30, 0, 0}), 400_ms)});
  const Exported exported(score, "vrma", {});
  EXPECT_EQ(exported.report.count(Severity::warning), 0) << text_of(exported.report);
  Performing truth(score);
  Performing copy(exported.score());
  for (const Time time : {0_ms, 400_ms}) {
    for (const std::string& channel : keyed_channels(score))
      EXPECT_NEAR(copy.at(time, channel), truth.at(time, channel), 0.001) << channel;
  }
}

TEST(VrmaExport, AGazeStaysWithinTheStatedError) {
  const Score score =
      score_of({curve_of("gaze.yaw", {{0_ms, -40}, {400_ms, 40}}), curve_of("gaze.pitch", {{0_ms, 30}})});
  Performing truth(score);
  Performing copy(Exported(score, "vrma", {}).score());
  for (Time time; time <= 400_ms; time += 7_ms) {
    for (const char* angle : {"gaze.yaw", "gaze.pitch"})
      ASSERT_NEAR(copy.at(time, angle), truth.at(time, angle), 0.1);
  }
}

}  // namespace
}  // namespace troupe::test
