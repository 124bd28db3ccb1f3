#include "avatar/arm_room.hpp"

#include <gtest/gtest.h>

#include "character/channel_names.hpp"
#include "mannequin.hpp"

namespace troupe::test {
namespace {

Timeline hanging(const std::string& arm, float degrees) {
  const Quaternion down = from_degrees({0, 0, degrees});
  const Curve curve{channel_names::parts_of(channel_names::bone(arm, "rotation"), "xyzw"),
                    {{.values = {down.x, down.y, down.z, down.w}}}};
  return {.name = "loop", .tracks = {{.name = arm, .content = curve}}};
}

TEST(ArmRoom, SpreadsEachArmPastBroadHips) {
  Mannequin stout;
  for (const char* leg : {"leftUpperLeg", "rightUpperLeg"})
    stout.avatar.nodes[stout.nodes[leg]].rest.translation.x *= 2;
  for (const auto& [side, sign] : {std::pair<std::string, float>{"left", 1}, {"right", -1}}) {
    Timeline loop = hanging(side + "UpperArm", -77 * sign);
    give_arms_room(loop, stout.avatar);
    const std::vector<double>& key = std::get<Curve>(loop.tracks[0].content).items[0].values;
    const std::vector<float> parts(key.begin(), key.end());
    const Places places = stout.posed({{side + "UpperArm", load_rotation(parts.data())}});
    EXPECT_NEAR(places.at(side + "Hand").x / places.at(side + "UpperLeg").x, 2.5F, 0.01F) << side;
  }
}

TEST(ArmRoom, ChangesNothingForAPersonOrForWhatHasNoBody) {
  Timeline loop = hanging("leftUpperArm", -77);
  give_arms_room(loop, Mannequin().avatar);
  give_arms_room(loop, {});
  EXPECT_EQ(loop, hanging("leftUpperArm", -77));
}

}  // namespace
}  // namespace troupe::test
