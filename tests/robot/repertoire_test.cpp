#include "troupe/robot/repertoire.hpp"

#include <gtest/gtest.h>

#include "robot/clip_chooser.hpp"

namespace troupe::robot {
namespace {

std::string clip_of(const GroupEntry* entry) {
  return entry != nullptr ? entry->clip : "nothing";
}

TEST(Mood, IsNamedInAnyLetterCase) {
  EXPECT_EQ(mood_named("highstim"), Mood::high_stimulation);
}

TEST(ClipChooser, DrawsInProportionToWeight) {
  const Group group = {{"rare", 1}, {"never", 0}, {"common", 3}};
  ClipChooser chooser(1);
  std::map<std::string, int> counts;
  for (int i = 0; i < 4000; ++i) ++counts[clip_of(chooser.choose(group, {}))];
  EXPECT_NEAR(counts["rare"], 1000, 90);
  EXPECT_EQ(counts["never"], 0);
}

TEST(ClipChooser, PrefersTheMoodAndFallsBackOnDefault) {
  const Group group = {{"plain"}, {"excited", 1, Mood::high_stimulation, 1000_ms}};
  ClipChooser chooser;
  EXPECT_EQ(clip_of(chooser.choose(group, {.mood = Mood::frustrated})), "plain");
  EXPECT_EQ(clip_of(chooser.choose(group, {.mood = Mood::high_stimulation})), "excited");
  EXPECT_EQ(clip_of(chooser.choose(group, {999_ms, Mood::high_stimulation})), "plain");
  EXPECT_EQ(clip_of(chooser.choose(group, {1000_ms, Mood::high_stimulation})), "excited");
  EXPECT_EQ(clip_of(chooser.choose({group[1]}, {})), "nothing");
}

TEST(ClipChooser, FitsTheHeadAngleWithBothEndsIncluded) {
  const Group group = {{.clip = "down", .head_max_deg = 9}, {.clip = "up", .head_min_deg = 10}};
  EXPECT_EQ(clip_of(ClipChooser().choose(group, {.head_deg = 9})), "down");
  EXPECT_EQ(clip_of(ClipChooser().choose(group, {.head_deg = 10})), "up");
}

TEST(ClipChooser, SharesCooldownsBetweenGroupsAndTakesTheCoolestAsALastResort) {
  const GroupEntry slow{.clip = "slow", .cooldown = 5000_ms};
  const GroupEntry quick{.clip = "quick", .cooldown = 2000_ms};
  ClipChooser chooser;
  chooser.choose({slow}, {});
  chooser.choose({quick}, {});
  const Group both = {slow, quick};
  EXPECT_EQ(clip_of(chooser.choose(both, {.now = 1000_ms, .strict_cooldown = true})), "nothing");
  EXPECT_EQ(clip_of(chooser.choose(both, {1000_ms})), "quick");
  EXPECT_EQ(clip_of(chooser.choose(both, {.now = 2000_ms, .strict_cooldown = true})), "quick")
      << "it was not restarted";
}

TEST(Repertoire, FindsAGroupByItsTriggerOrItsOwnName) {
  const Repertoire repertoire{{{"ag_hello", {{"wave"}}}}, {{"Greeting", "ag_hello"}}};
  EXPECT_EQ(repertoire.find("greeting")->at(0).clip, "wave");
  EXPECT_EQ(repertoire.find("ag_hello")->at(0).clip, "wave");
  EXPECT_EQ(repertoire.find("other"), nullptr);
}

}  // namespace
}  // namespace troupe::robot
