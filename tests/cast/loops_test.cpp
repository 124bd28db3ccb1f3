#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "avatar/skeleton.hpp"
#include "base/rotation.hpp"
#include "formats/gltf/generic_avatar.hpp"
#include "support/support.hpp"
#include "troupe/avatar/anatomy.hpp"
#include "troupe/avatar/poser.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/gltf/gltf.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe::test {
namespace {

/// By bone, facing +z, in heights of the hips.
using Places = std::map<std::string_view, Vec3>;

constexpr int steps = 56;

/// The channels at each step of one loop, and just before its end.
std::vector<std::vector<float>> frames_of(const Character& character, Time length) {
  Performer performer(character, {.spontaneous = false});
  std::vector<std::vector<float>> frames;
  Frame frame;
  for (int step = 0; step <= steps; ++step) {
    performer.advance(Time{std::min(length.us * step / steps, length.us - 1)}, frame);
    frames.emplace_back(frame.channels().begin(), frame.channels().end());
  }
  return frames;
}

Places places_of(const Avatar& avatar, const Skeleton& skeleton, const std::vector<Transform>& nodes) {
  Places places;
  for (const Skeleton::Bone& bone : skeleton.bones()) {
    Vec3 place;
    for (std::optional at = bone.node; at; at = avatar.nodes[*at].parent)
      place = Affine::of(nodes[*at]).point(place);
    places[bone.name] = rotated(skeleton.facing(), place) * (1 / skeleton.hips_height());
  }
  return places;
}

std::vector<Places> play(const Avatar& avatar, const Clip& loop) {
  const Character character = must(Character::bake({}, anatomy_of(avatar), loop));
  const Skeleton skeleton(avatar);
  const Poser poser(avatar, character.body());
  std::vector<Places> moments;
  AvatarPose pose;
  for (const std::vector<float>& channels : frames_of(character, loop.duration())) {
    poser.pose(channels, pose);
    moments.push_back(places_of(avatar, skeleton, pose.nodes));
  }
  return moments;
}

std::vector<Places> play(const Avatar& avatar, std::string_view name) {
  return play(avatar, must(stock::loop(name, avatar)));
}

template <class Measure>
Between<float> range_of(const std::vector<Places>& moments, const Measure& measure) {
  Between<float> range{measure(moments[0]), measure(moments[0])};
  for (const Places& places : moments)
    range = {std::min(range.low, measure(places)), std::max(range.high, measure(places))};
  return range;
}

Vec3 direction(const Places& places, const std::string& from, const std::string& to) {
  return normalised(places.at(to) - places.at(from));
}

TEST(Loops, EndAsTheyBeginAndLeaveTheFaceAndTheHeadsAimToGaze) {
  for (const std::string_view name : stock::loop_names) {
    SCOPED_TRACE(name);
    const Clip loop = must(stock::loop(name));
    const Character character = must(Character::bake({}, anatomy_of(generic_vrm_avatar()), loop));
    const Body& body = character.body();
    for (const std::string& channel : loop.channels())
      EXPECT_EQ(body.channels()[body.find(channel).value()].part & part::face, 0U) << channel;

    const auto frames = frames_of(character, loop.duration());
    EXPECT_THAT(frames.back(), testing::Pointwise(testing::FloatNear(0.001F), frames.front()));
    for (const std::vector<float>& channels : frames) {
      // From the head down, as a bust with any of these bones would have it.
      Quaternion head;
      for (const std::string bone : {"head", "neck", "upperChest", "chest", "spine", "hips"}) {
        head = load_rotation(&channels[body.find("bone." + bone + ".rotation.x").value()]) * head;
        if (bone == "spine") continue;
        EXPECT_GT(rotated(head, {0, 0, 1}).z, 0.9975F) << bone;  // 4°.
      }
    }
  }
}

class LoopsOn : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    CORPUS_OR_SKIP(folder, "face/data/avatars");
    Report report;
    avatar = must(Gltf::open(read_bytes(folder / GetParam()), {}, report)).avatar();
    ASSERT_TRUE(Skeleton(avatar).is_humanoid());
  }

  Avatar avatar;
};

TEST_P(LoopsOn, IdleHangsTheArmsBesideTheHips) {
  for (const Places& places : play(avatar, must(stock::loop("idle")))) {
    EXPECT_LT(direction(places, "leftUpperArm", "leftHand").y, -0.9F);
    EXPECT_LT(direction(places, "rightUpperArm", "rightHand").y, -0.9F);
  }
  // Fitted to the avatar, they spread by as much as its hips need.
  for (const Places& places : play(avatar, "idle")) {
    EXPECT_LT(direction(places, "leftUpperArm", "leftHand").y, -0.85F);
    EXPECT_GT(places.at("leftHand").x, places.at("leftUpperLeg").x + 0.1F);
    EXPECT_LT(places.at("rightHand").x, places.at("rightUpperLeg").x - 0.1F);
  }
}

TEST_P(LoopsOn, IdleBreathes) {
  const auto lean =
      range_of(play(avatar, "idle"), [](const Places& at) { return direction(at, "chest", "neck").z; });
  EXPECT_THAT(lean.high - lean.low, testing::AllOf(testing::Gt(0.015F), testing::Lt(0.1F)));
}

TEST_P(LoopsOn, TalkRaisesEachHandInFrontAndLowersItAgain) {
  const auto moments = play(avatar, "talk");
  for (const std::string side : {"left", "right"}) {
    const auto reach = range_of(
        moments, [&](const Places& at) { return direction(at, side + "LowerArm", side + "Hand").z; });
    EXPECT_GT(reach.high, 0.9F);
    EXPECT_LT(reach.low, 0.4F);
  }
}

TEST_P(LoopsOn, WalkSwingsEachArmAgainstItsLeg) {
  const auto moments = play(avatar, "walk");
  const auto lead = [](const Places& at, const std::string& bone) {
    return at.at("left" + bone).z - at.at("right" + bone).z;
  };
  EXPECT_GT(lead(moments[0], "Foot"), 0.3F);
  EXPECT_LT(lead(moments[0], "Hand"), -0.2F);
  EXPECT_LT(lead(moments[steps / 2], "Foot"), -0.3F);
  EXPECT_GT(lead(moments[steps / 2], "Hand"), 0.2F);
}

TEST_P(LoopsOn, EachKeepsAFootOnTheGround) {
  const Skeleton skeleton(avatar);
  const float ankle = skeleton.rest_position(skeleton.find("leftFoot")->node).y / skeleton.hips_height();
  for (const std::string_view name : stock::loop_names) {
    const auto lift = range_of(play(avatar, name), [&](const Places& at) {
      return std::min(at.at("leftFoot").y, at.at("rightFoot").y) - ankle;
    });
    EXPECT_GT(lift.low, -0.015F) << name;
    EXPECT_LT(lift.high, name == "walk" ? 0.03F : 0.01F) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(RealAvatars, LoopsOn,
                         testing::Values("AIAN_F_1_Casual.glb", "brunette-t.glb", "Godette_vrm_v4.vrm",
                                         "cool_loops.vrm", "VRMC_vrm_expressions_isBinary_Overrides.vrm"));

}  // namespace
}  // namespace troupe::test
