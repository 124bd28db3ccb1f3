#include "troupe/formats/vector/assets.hpp"

#include "clips.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr std::string_view group_text = R"({"Animations": [
  {"Name": "a", "Weight": 2, "Mood": "HighStim", "CooldownTime_Sec": 1.5,
   "UseHeadAngle": true, "HeadAngleMin_Deg": -5, "HeadAngleMax_Deg": 10},
  {"Name": "b", "UseHeadAngle": false, "HeadAngleMin_Deg": 1, "HeadAngleMax_Deg": 2}]})";
constexpr std::string_view map_text = R"([{"CladEvent": "Hello", "AnimName": "ag_hello"}])";

TEST(VectorAssets, ReadsAGroup) {
  const robot::Group group = must(read_group(group_text));
  ASSERT_EQ(group.size(), 2U);
  EXPECT_EQ(group[0].clip, "a");
  EXPECT_EQ(group[0].weight, 2);
  EXPECT_EQ(group[0].mood, robot::Mood::high_stimulation);
  EXPECT_EQ(group[0].cooldown, 1500_ms);
  EXPECT_EQ(group[0].head_max_deg, 10);
  EXPECT_EQ(group[1].mood, robot::Mood::any);
  EXPECT_EQ(group[1].head_max_deg, robot::GroupEntry().head_max_deg);
}

TEST(VectorAssets, ReadsATriggerMapPlainOrWrapped) {
  EXPECT_THAT(must(read_trigger_map(map_text)), ElementsAre(Pair("Hello", "ag_hello")));
  EXPECT_THAT(must(read_trigger_map("{\"Pairs\": " + std::string(map_text) + "}")),
              ElementsAre(Pair("Hello", "ag_hello")));
}

TEST(VectorAssets, NamesTheLineAndCauseOfAFault) {
  EXPECT_THAT(error_of(read_group("{\"Animations\": [\n{\"Name\": \"a\", \"Mood\": \"Glum\"}]}")),
              HasSubstr("line 2: error: \"Mood\" must be"));
  EXPECT_THAT(error_of(read_group(R"({"Animations": [{"Name": "a", "Weight": -1}]})")),
              HasSubstr("0 or more"));
  EXPECT_THAT(error_of(read_group(R"({"Animations": [{"Name": "a", "CooldownTime_Sec": 1e300}]})")),
              HasSubstr("seconds"));
  EXPECT_THAT(error_of(read_trigger_map(R"([{"CladEvent": "Hello"}])")), HasSubstr("AnimName"));
  EXPECT_THAT(error_of(read_group(map_text)), HasSubstr("a trigger map, not an animation group"));
  EXPECT_THAT(error_of(read_trigger_map(clip_with_everything())), HasSubstr("a clip, not a trigger map"));
}

TEST(VectorAssets, AreToldApartByContent) {
  EXPECT_EQ(vector_asset_kind(group_text), VectorAsset::group);
  EXPECT_EQ(vector_asset_kind(map_text), VectorAsset::trigger_map);
  EXPECT_EQ(vector_asset_kind("{\"Animations\": [" + head_key(0, 33, 0) + "]}"), VectorAsset::none);
  EXPECT_EQ(vector_asset_kind("\x0c"), VectorAsset::none);
}

TEST(SoundNames, AreLearntFromOneScoreAndGivenToAnother) {
  const Score named = read_clips(
      clip_of(key_of("RobotAudio", 0, R"("audioEventId": [5, 6], "audioName": ["Play__Five", ""])")));
  Score nameless = read_clips(write_clips(named, vector_bin_format));
  SoundNames names;
  learn_sound_names(named, names);
  apply_sound_names(names, nameless);
  EXPECT_THAT(names, ElementsAre(Pair(5, "Play__Five")));
  EXPECT_EQ(items_of<Sounds>(nameless.timelines[0])[0].groups,
            items_of<Sounds>(named.timelines[0])[0].groups);
}

}  // namespace
}  // namespace troupe::test
