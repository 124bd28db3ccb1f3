#include <gmock/gmock.h>

#include "base/rotation.hpp"
#include "formats/gltf/animated_file.hpp"
#include "formats/gltf/generic_avatar.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Not;

/// glTF's formula for a cubic spline between two keys, which are stored as slope in, value, slope out.
float hermite(const std::vector<float>& keys, std::size_t width, std::size_t column, float seconds, float t) {
  const auto row = [&](std::size_t index) { return keys[index * width + column]; };
  return (2 * t * t * t - 3 * t * t + 1) * row(1) + seconds * (t * t * t - 2 * t * t + t) * row(2) +
         (-2 * t * t * t + 3 * t * t) * row(4) + seconds * (t * t * t - t * t) * row(3);
}

std::vector<float> numbers_of(std::initializer_list<Quaternion> turns) {
  std::vector<float> numbers;
  for (const Quaternion& turn : turns) numbers.insert(numbers.end(), {turn.x, turn.y, turn.z, turn.w});
  return numbers;
}

std::string messages_of(const AnimatedFile& file) {
  Report report;
  const std::string refusal = error_of(file.read(report));
  return text_of(report) + refusal;
}

Transform world_of(const Avatar& avatar, const AvatarPose& pose, std::size_t node) {
  Transform world;
  for (std::optional<std::size_t> at = node; at; at = avatar.nodes[*at].parent) {
    const Transform& own = pose.nodes[*at];
    world = {own.translation + rotated(own.rotation, world.translation), own.rotation * world.rotation};
  }
  return world;
}

TEST(GltfImport, StepsHoldAndLinesBlendAndBothKeepTheirEndsOutsideTheirKeys) {
  AnimatedFile file;
  file.add(target_of(0, "translation"), "STEP", {0.1F, 0.3F}, {1, 2, 3, 4, 5, 6}, 3);
  file.add(target_of(0, "scale"), "LINEAR", {0.1F, 0.5F}, {2, 2, 2, 4, 6, 2}, 3);
  AvatarPlaying playing(file.open().avatar(), file.score());
  EXPECT_EQ(playing.at(0_ms).nodes[0], (Transform{{1, 2, 3}, {}, {2, 2, 2}}));
  EXPECT_EQ(playing.at(299'999_us).nodes[0].translation, (Vec3{1, 2, 3}));
  EXPECT_EQ(playing.at(300_ms).nodes[0], (Transform{{4, 5, 6}, {}, {3, 4, 2}}));
  EXPECT_EQ(playing.at(500_ms).nodes[0], (Transform{{4, 5, 6}, {}, {4, 6, 2}}));
}

TEST(GltfImport, ACubicSplineIsExactEvenWhereItReturnsToItsStart) {
  const std::vector<float> keys{9, 9, 9, 0, 1, 2, 3, 4, -2, -1, 4, 1, 5, 1, 2.0001F, 9, 9, 9};
  AnimatedFile file;
  file.add(target_of(0, "translation"), "CUBICSPLINE", {0, 2}, keys, 3);
  const Score score = file.score();
  for (const Track& track : score.timelines[0].tracks) EXPECT_LE(item_count(track), 3);
  AvatarPlaying playing(file.open().avatar(), score);
  for (int ms = 0; ms <= 2000; ms += 25) {
    const auto at = [&](std::size_t column) {
      return hermite(keys, 3, column, 2, static_cast<float>(ms) / 2000);
    };
    EXPECT_LT(length(playing.at(milliseconds(ms)).nodes[0].translation - Vec3{at(0), at(1), at(2)}), 1e-5)
        << ms;
  }
}

TEST(GltfImport, ARotationGoesTheShortWayAtASteadySpeed) {
  AnimatedFile file;
  file.add(target_of(0, "rotation"), "LINEAR", {0, 1}, numbers_of({{}, from_degrees({0, 160, 0}) * -1}), 4);
  AvatarPlaying playing(file.open().avatar(), file.score());
  for (int tenth = 0; tenth <= 10; ++tenth) {
    const Quaternion expected = from_degrees({0, 16 * static_cast<float>(tenth), 0});
    EXPECT_LT(degrees_between(playing.at(100_ms * tenth).nodes[0].rotation, expected), 0.01);
  }
}

TEST(GltfImport, ACubicRotationIsFollowedWithinTheStatedError) {
  const std::vector<float> keys =
      numbers_of({{}, {}, {1, 0, -1, 0}, {0, 2, 0, -1}, from_degrees({40, 100, -30}), {}});
  AnimatedFile file;
  file.add(target_of(0, "rotation"), "CUBICSPLINE", {0, 1.5F}, keys, 4);
  EXPECT_THAT(messages_of(file), HasSubstr("followed within 0.02°"));
  AvatarPlaying playing(file.open().avatar(), file.score());
  for (int ms = 0; ms <= 1500; ++ms) {
    const auto at = [&](std::size_t part) {
      return hermite(keys, 4, part, 1.5F, static_cast<float>(ms) / 1500);
    };
    ASSERT_LT(degrees_between(playing.at(milliseconds(ms)).nodes[0].rotation, {at(0), at(1), at(2), at(3)}),
              0.02);
  }
}

TEST(GltfImport, AShapeIsSharedOnlyIfEveryNodeMovesItAlike) {
  AnimatedFile file(R"({"nodes": [{"name": "face", "mesh": 0}, {"name": "teeth", "mesh": 0}]})");
  file.add(target_of(0, "weights"), "LINEAR", {0, 1}, {0, 0, 1, 0.5F}, 1);
  file.add(target_of(1, "weights"), "LINEAR", {0, 1}, {0, 0, 1, 0}, 1);
  EXPECT_THAT(keyed_channels(file.score()), ElementsAre("shape.smile", "shape.frown@face"));
  EXPECT_THAT(AvatarPlaying(file.open().avatar(), file.score()).at(500_ms).shapes,
              ElementsAre(ElementsAre(0.5F, 0.25F), ElementsAre(0.5F, 0)));
}

TEST(GltfImport, NodesWhoseShapesRestApartKeepTheirOwnWeights) {
  AnimatedFile file(R"({"nodes": [{"mesh": 0, "weights": [0.5, 0]}, {"mesh": 0, "weights": [0, 0.25]}]})");
  file.add(target_of(1, "weights"), "STEP", {0, 1}, {1, -0.5F, 0, 0}, 1);
  EXPECT_THAT(AvatarPlaying(file.open().avatar(), file.score()).at(0_ms).shapes,
              ElementsAre(ElementsAre(0.5F, 0), ElementsAre(1, -0.5F)));
}

TEST(GltfImport, AHumanoidsClipPlaysOnAnyOtherHumanoid) {
  const std::map<std::string, std::size_t> bones = generic_vrm_avatar().vrm.value().bones;
  const std::size_t arm = bones.at("leftUpperArm");
  for (const char* from : {"mixamo", "VRMC_vrm", "VRMC_vrm_animation"}) {
    AnimatedFile source = AnimatedFile::humanoid(from, 100, 1);
    const Avatar original = source.open().avatar();
    AvatarPose rest;
    for (const AvatarNode& node : original.nodes) rest.nodes.push_back(node.rest);
    const Quaternion above = world_of(original, rest, bones.at("leftShoulder")).rotation;
    const Quaternion forwards = inverse(above) * from_degrees({0, -90, 0}) * above * rest.nodes[arm].rotation;
    const Vec3 elbow = rest.nodes[arm + 1].translation;
    source.add(target_of(arm, "rotation"), "LINEAR", {1}, numbers_of({forwards}), 4);
    source.add(target_of(0, "translation"), "LINEAR", {1}, {0, 90, 45}, 3);
    source.add(target_of(arm + 1, "translation"), "LINEAR", {1}, {elbow.x, elbow.y, elbow.z}, 3);
    EXPECT_THAT(keyed_channels(source.score()), testing::Each(testing::StartsWith("bone.")));

    for (const char* to : {"mixamo", "VRMC_vrm"}) {
      SCOPED_TRACE(fmt::format("from {} to {}", from, to));
      const Avatar avatar = AnimatedFile::humanoid(to, 2, -3).open().avatar();
      const AvatarPose pose = AvatarPlaying(avatar, source.score()).at(500_ms);
      const auto place = [&](std::size_t node) { return world_of(avatar, pose, node).translation; };
      EXPECT_LT(length(place(bones.at("leftHand")) - place(arm) - Vec3{0, 0, 1}), 1e-3);
      EXPECT_LT(length(place(0) - Vec3{0, 1.8F, 0.9F}), 1e-3);
    }
  }
}

TEST(GltfImport, AVrmAnimationDirectsAnyCharactersFace) {
  AnimatedFile file(R"({"nodes": [{}, {}, {}, {}, {}], "extensions": {"VRMC_vrm_animation": {
      "humanoid": {"humanBones": {"leftHand": {"node": 4}}}, "lookAt": {"node": 3},
      "expressions": {"preset": {"ee": {"node": 0}, "blinkLeft": {"node": 1}}, "custom": {"pout": {"node": 2}}}}}})");
  for (std::size_t node = 0; node < 3; ++node)
    file.add(target_of(node, "translation"), "LINEAR", {0, 1}, {0, 7, 7, 1, 7, 7}, 3);
  file.add(target_of(3, "rotation"), "LINEAR", {0, 1}, numbers_of({{}, from_degrees({10, 25, 0})}), 4);
  file.add(target_of(4, "rotation"), "LINEAR", {0}, numbers_of({from_degrees({10, 0, 0})}), 4);
  Report report;
  const auto [format, score] = must(file.read(report));
  EXPECT_EQ(format, "vrma");
  EXPECT_THAT(keyed_channels(score), Contains("bone.leftHand.rotation.x"));
  Performing playing(score);
  for (const char* channel : {"viseme.E", "blink.left", "emote.pout"})
    EXPECT_EQ(playing.at(500_ms, channel), 0.5F);
  EXPECT_NEAR(playing.at(1000_ms, "gaze.yaw"), 25, 1e-3);
  EXPECT_NEAR(playing.at(1000_ms, "gaze.pitch"), -10, 1e-3);
}

TEST(GltfImport, APointerMovesAMaterialOrANodeAndAnyOtherIsReported) {
  AnimatedFile file(R"({"nodes": [{"name": "box"}], "materials": [{"name": "skin"}]})");
  for (const char* pointer :
       {"/materials/0/emissiveFactor", "/nodes/0/scale", "/materials/1/emissiveFactor"}) {
    file.add(R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" +
                 std::string(pointer) + "\"}}}",
             "LINEAR", {0, 1}, {0, 0, 0, 1, 1, 1}, 3);
  }
  EXPECT_THAT(messages_of(file), AllOf(HasSubstr("channel 2: warning"), HasSubstr("/materials/1/")));
  const AvatarPose pose = AvatarPlaying(file.open().avatar(), file.score()).at(250_ms);
  EXPECT_EQ(pose.finishes[0].emission, grey(0.25F));
  EXPECT_EQ(pose.nodes[0].scale, grey(0.25F));
}

TEST(GltfImport, EachAnimationIsATimelineWithANameOfItsOwn) {
  AnimatedFile file;
  for (const char* name : {"walk", "", "walk"}) {
    file.begin_animation(name);
    file.add(target_of(0, "scale"), "LINEAR", {0.5F}, {1, 1, 1}, 3);
  }
  std::vector<std::string> names;
  const Score score = file.score();
  for (const Timeline& timeline : score.timelines) names.push_back(timeline.name);
  EXPECT_THAT(names, ElementsAre("walk", "animation_1", "walk_2"));
  EXPECT_EQ(clip_of(score).duration(), 500_ms);
}

TEST(GltfImport, AFileWithNoAnimationSaysSo) {
  EXPECT_THAT(messages_of(AnimatedFile()),
              AllOf(HasSubstr("note: this file has no animation"), HasSubstr("no error")));
}

TEST(GltfImport, AnAnimationThatBeginsBeforeZeroIsMoved) {
  AnimatedFile file;
  file.add(target_of(0, "weights"), "LINEAR", {-1, 1}, {0, 0, 1, 0}, 1);
  EXPECT_THAT(messages_of(file), HasSubstr("moved 1000 ms later"));
  EXPECT_THAT(Performing(file.score()).at(500_ms, "shape.smile"), FloatNear(0.25F, 1e-6F));
}

TEST(GltfImport, ADamagedAnimationIsNamedAndTheOthersAreRead) {
  const auto fault_of = [](std::string_view interpolation, const std::vector<float>& seconds) {
    AnimatedFile file;
    file.add(target_of(0, "scale"), "LINEAR", {0}, {1, 1, 1}, 3);
    file.begin_animation("bad");
    file.add(target_of(0, "scale"), interpolation, seconds, {1, 1, 1, 2, 2, 2}, 3);
    EXPECT_EQ(file.score().timelines.size(), 1);
    EXPECT_THAT(messages_of(file), HasSubstr(R"(animation 1 "bad", sampler 0: error)"));
    return messages_of(file);
  };
  EXPECT_THAT(fault_of("LINEAR", {1, 0}), HasSubstr("key 1 is earlier"));
  EXPECT_THAT(fault_of("LINEAR", {0, 1e30F}), HasSubstr("24 hours"));
  EXPECT_THAT(fault_of("LINEAR", {0}), HasSubstr("need 3 numbers"));
  EXPECT_THAT(fault_of("SMOOTH", {0, 1}), HasSubstr("no kind of interpolation"));
}

TEST(GltfImport, KeysPastTheLimitAreRefusedBeforeTheyAreMade) {
  AnimatedFile file(R"({"nodes": [{}], "animations": [{"samplers": [{"input": 1, "output": 2}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}]})");
  Json::Array accessors = *find(file.document, "accessors")->array();
  for (const char* type : {"SCALAR", "VEC3"})
    accessors.emplace_back(Json::Object{{"componentType", 5126}, {"count", 5'000'001}, {"type", type}});
  set(file.document, "accessors", accessors);
  EXPECT_THAT(messages_of(file), AllOf(HasSubstr("limit of 5000000 keys"), Not(HasSubstr("no error"))));
}

}  // namespace
}  // namespace troupe::test
