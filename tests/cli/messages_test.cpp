#include "cli/cli.hpp"
#include "support/scores.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view group = R"({"Animations": [{"Name": "wave_01"}, {"Name": "wvae_02"}]})";

Score sounding(std::string_view name) {
  return score_of({Sounds{{{0_ms, {{{SoundId::named(name)}}}}}}});
}

TEST_F(Cli, CheckSaysOnceWhatItCouldNotLookFor) {
  file("in/a.troupe", sounding("purr"));
  file("in/b.troupe", score_of({Flipbooks{{{0_ms, "heart"}}}}));
  const std::string findings = succeed({"check", path("in"), "--strict"});
  EXPECT_THAT(findings, HasSubstr("note: sprites and sound files were not looked for"));
  EXPECT_EQ(occurrences(findings, "not looked for"), 1);
  EXPECT_THAT(succeed({"check", file("c.troupe", nods({"c"}))}), Not(HasSubstr("not looked for")));
  EXPECT_EQ(messages({"check", path("in"), "--quiet"}), "");
}

TEST_F(Cli, CheckKnowsSoundNamesFromTheClipsOfAssets) {
  file("robot/a.json", sounding("Play__Purr"), "vector-json");
  const auto check = [&](std::string_view name) {
    return succeed(
        {"check", file("a.troupe", sounding(name)), "--assets", path("robot"), "--target", "vector"});
  };
  EXPECT_THAT(check("Play__Pur"), HasSubstr("has no audio file; did you mean \"Play__Purr\"?"));
  EXPECT_THAT(check("play__purr"), Not(HasSubstr("audio file")));
  file("robot/Play__Pur.wav", "");
  EXPECT_THAT(check("Play__Pur"), Not(HasSubstr("audio file")));
}

TEST_F(Cli, CheckFindsAGroupsAbsentClips) {
  const std::string input = file("groups/a.json", group);
  file("groups/b.json", group);
  file("clips/a.bin", nods({"wave_01", "wave_02"}), "vector-bin");
  const auto warns = AllOf(HasSubstr(R"(warning: its clip "wvae_02" was not found; did you mean "wave_02"?)"),
                           HasSubstr("1 warning"));
  EXPECT_THAT(succeed({"check", input, path("clips")}), warns);
  EXPECT_THAT(succeed({"check", input, "--assets", path("clips")}), warns);
  EXPECT_EQ(occurrences(succeed({"check", path("groups"), "--strict"}), "no clips were given"), 1);
}

TEST_F(Cli, OpeningAGroupShowsHowToPlayIt) {
  const std::string input = file("animationGroups/ag_wave.json", group);
  file("animations/a.troupe", nods({"wave_01"}));
  const auto shows = HasSubstr("animations --trigger ag_wave -o out.gif`");
  EXPECT_THAT(messages({"info", input}, 1), shows);
  EXPECT_THAT(messages({"render", path("animationGroups"), "-o", path("a.gif")}, 1), shows);
}

TEST_F(Cli, AnUnknownTriggerSaysWhetherGroupsOrTheMapAreMissing) {
  const std::string input = file("a.troupe", nods({"a"}));
  file("groups/ag_wave.json", group);
  file("map/map.json", R"([{"CladEvent": "Wave", "AnimName": "ag_wave"}])");
  EXPECT_THAT(messages({"sample", input, "--trigger", "Wave"}, 1),
              HasSubstr("neither groups nor a trigger map"));
  EXPECT_THAT(messages({"sample", input, "--trigger", "Wave", "--assets", path("groups")}, 1),
              HasSubstr("but no trigger map"));
  EXPECT_THAT(messages({"sample", input, "--trigger", "Wave", "--assets", path("map")}, 1),
              HasSubstr("but no groups"));
}

TEST_F(Cli, AGuessAtADeviceEndsTheMessage) {
  EXPECT_THAT(messages({"play", "examples/hello.troupe", "--on", "speakr"}, 2),
              testing::EndsWith("did you mean \"speaker\"?\n"));
}

TEST_F(Cli, PlayingASoundSaysToMakeAScoreOfIt) {
  succeed({"render", "examples/hello.troupe", "--until", "100", "-o", path("a.wav")});
  EXPECT_THAT(messages({"play", path("a.wav"), "--on", "vmc"}, 1),
              HasSubstr("make a score of it first, with `troupe perform`"));
}

TEST_F(Cli, OnlyAFailureIsCalledAnError) {
  file("in/a.troupe", nods({"a"}));
  file("in/package.json", R"({"name": "mine", "files": ["a"]})");
  const std::vector<std::vector<std::string>> choosing = {
      {"sample", path("in"), "--clip", "a"},
      {"convert", path("in"), "--clip", "a", "-o", path("a.troupe")},
      {"render", path("in"), "--clip", "a", "--view", "face", "-o", path("a.gif")}};
  auto all = choosing;
  for (const char* command : {"info", "check", "sample"}) all.push_back({command, path("in")});
  for (const auto& words : all) EXPECT_THAT(messages(words), HasSubstr("package.json: note:"));
  EXPECT_THAT(messages({"check", path("in/package.json")}, 1), HasSubstr("error:"));

  file("in/cut.json", "{\"a\": [");
  EXPECT_THAT(messages({"check", path("in")}, 1), HasSubstr("error:"));
  for (const auto& words : choosing)
    EXPECT_THAT(messages(words), AllOf(HasSubstr("cut.json"), Not(HasSubstr("error:"))));
}

TEST_F(Cli, ANoteThatManyFilesShareIsCounted) {
  for (const char* name : {"a", "b", "c", "d", "e"}) file("in/" + std::string(name) + ".json", "{}");
  EXPECT_THAT(succeed({"check", path("in")}),
              AllOf(HasSubstr("c.json"), Not(HasSubstr("d.json")), HasSubstr("and 2 more files")));
  EXPECT_THAT(succeed({"check", path("in"), "--verbose"}),
              AllOf(HasSubstr("e.json"), Not(HasSubstr("more files"))));
}

TEST_F(Cli, AMisspeltCommandOrFlagGetsASuggestion) {
  EXPECT_THAT(messages({"rendr", "a"}, 2), HasSubstr("did you mean \"render\"?"));
  EXPECT_THAT(messages({"render", "a", "--ouput=a.gif"}, 2), HasSubstr("did you mean \"--output\"?"));
  EXPECT_THAT(messages({"check", "a", "--strikt"}, 2), HasSubstr("did you mean \"--strict\"?"));
}

TEST_F(Cli, RenderTellsOfStaleFramesAndOfPadding) {
  const std::string input = file("a.troupe", nods({"a"}));
  std::vector<std::string> words = {"render",      input, "--view", "face",
                                    "--eye-color", "0,1", "-o",     path("f/%d.png")};
  EXPECT_EQ(messages(words), "");
  EXPECT_EQ(messages(words), "");
  words.insert(words.end(), {"--until", "33"});
  EXPECT_THAT(messages(words), HasSubstr("2.png: warning: the 2 frames from here on are left"));
  EXPECT_TRUE(std::filesystem::exists(path("f/3.png")));
  EXPECT_THAT(messages({"render", input, "--view", "face", "--size", "33x20", "-o", path("a.mp4")}),
              HasSubstr("note: MP4 needs even sides, so 33 × 20 is padded with black to 34 × 20"));
}

}  // namespace
}  // namespace troupe::test
