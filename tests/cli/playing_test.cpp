#include "cli/cli.hpp"
#include "disk/disk.hpp"
#include "formats/pictures/decoding.hpp"
#include "media/png.hpp"
#include "support/scores.hpp"
#include "troupe/media/sound.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Cli, SamplePrintsALineForEachFrameThroughTheEnd) {
  const std::string input = file("a.troupe", score_of({curve_of("x\"", {{0_ms, 0}, {150_ms, 3}})}));
  EXPECT_EQ(succeed({"sample", input, "--rate", "10"}),
            R"({"time_ms":0,"channels":{"x\"":0},"events":[]}
{"time_ms":100,"channels":{"x\"":2},"events":[]}
{"time_ms":200,"channels":{"x\"":3},"events":[{"time_ms":150,"kind":"end","name":"main"}]}
)");
}

TEST_F(Cli, SampleGivesTheSameEventsAtAnyRateAndReleasesWaits) {
  const std::string input =
      file("a.troupe", score_of({Signals{{{10_ms, "tap", true}}}, Launches{{{20_ms, "hum"}}}},
                                {{0_ms, 50_ms, 1}}, {steady("hum", 5_ms)}));
  for (const char* rate : {"0.5", "29.97", "1000"}) {
    EXPECT_THAT(
        sampled_events({input, "--rate", rate, "--wait", "100"}),
        ElementsAre("10 wait tap", "120 launch hum", "160 wait tap", "270 launch hum", "300 end main"));
  }
}

TEST_F(Cli, AVeryLongClipNeedsUntilAndIsEnteredAnywhereAtOnce) {
  const std::vector<Repeat> repeats(4, {0_ms, 1000_ms, 254});
  const std::string input =
      file("a.troupe", score_of({Launches{{{500_ms, "hum"}}}}, repeats, {steady("hum", 900_ms)}));
  EXPECT_THAT(succeed({"info", input}), HasSubstr("4228250625400 ms"));
  EXPECT_THAT(troupe({"sample", input}).err, HasSubstr("--until"));
  EXPECT_THAT(sampled_events({input, "--from", "4000000000000", "--until", "4000000002000"}),
              ElementsAre("4000000000500 launch hum", "4000000001500 launch hum"));
  EXPECT_THAT(sampled_events({input, "--from", "1000", "--as-written"}),
              ElementsAre("4228250625400 end main"));
}

TEST_F(Cli, EveryEventUpToUntilIsDelivered) {
  const std::string input =
      file("a.troupe", score_of({Signals{{{995_ms, "late"}, {1000_ms, "last"}, {1001_ms, "beyond"}}}}));
  EXPECT_THAT(sampled_events({input, "--until", "1000"}), ElementsAre("995 event late", "1000 event last"));
  EXPECT_EQ(sampled_events({input, "--until", "1010"}).back(), "1001 end main");
  const auto last_line_time = [&](const char* until) {
    return to_compact_text(*json_lines(succeed({"sample", input, "--until", until})).back().find("time_ms"));
  };
  EXPECT_EQ(last_line_time("1000"), "1000");
  EXPECT_EQ(last_line_time("994"), "990");
}

TEST_F(Cli, ASoundJustBeforeUntilIsHeard) {
  const std::string input = file("a.troupe", score_of({Sounds{{{995_ms, {{{SoundId::named("hello")}}}}}}}));
  succeed({"render", input, "--until", "1000", "--assets", "examples", "-o", path("a.wav")});
  const std::vector<float> samples = must(media::read_audio(path("a.wav"))).samples;
  EXPECT_GT(*std::max_element(samples.begin(), samples.end()), 0.05F);
}

TEST_F(Cli, StartingPastTheEndIsAnError) {
  const std::string input = file("a.troupe", nods({"a"}));
  EXPECT_THAT(messages({"sample", input, "--from", "100"}, 1), HasSubstr("past its end, at 99 ms"));
  EXPECT_THAT(messages({"sample", input, "--from", "100", "--as-written"}, 1), HasSubstr("past its end"));
  EXPECT_THAT(sampled_events({input, "--from", "100", "--loops", "2"}), ElementsAre("198 end a"));
}

TEST_F(Cli, TheLastFrameIsTheOneThatHoldsTheEnd) {
  const std::string input = file("a.troupe", nods({"a"}));
  for (const char* profile : {"full", "firmware"}) {
    for (const char* speed : {"1", "70", "333.3"}) {
      const auto lines =
          json_lines(succeed({"sample", input, "--profile", profile, "--speed", speed, "--loops", "3",
                              "--from", "7", "--rate", speed[0] == '1' ? "1000" : "200000"}));
      EXPECT_EQ(lines.back().find("events")->array()->size(), 1U) << profile << " " << speed;
    }
  }
}

TEST_F(Cli, InfoGivesTheLengthsThatSamplePlays) {
  Score score{{},
              {timeline_of("book", {Flipbooks{{{10_ms, "dizzy"}}}}),
               timeline_of("outer", {Launches{{{5_ms, "robot"}}}}),
               timeline_of("robot", {Launches{{{7_ms, "book"}}}, Moves{Motor::head, {{0_ms, 50_ms, 9}}}})}};
  score.timelines[2].profile = Profile::firmware;
  const std::string input = file("a.troupe", score);
  const auto infos =
      json_lines(succeed({"info", input, "examples/hello.troupe", "--json", "--assets", "examples"}));
  ASSERT_EQ(infos.size(), 2U);
  for (const Json& clip : *infos[0].find("clips")->array()) {
    const std::string name = *clip.find("name")->string();
    EXPECT_EQ(sampled_events({input, "--clip", name, "--assets", "examples"}).back(),
              to_compact_text(*clip.find("duration_ms")) + " end " + name);
  }
}

TEST_F(Cli, SoundNamesAreLearntFromJsonClips) {
  const Score score = score_of({Sounds{{{0_ms, {{{SoundId::named("Purr")}}}}}}});
  const std::string binary = file("a.bin", score, "vector-bin");
  file("clips/a.json", score, "vector-json");
  EXPECT_EQ(sampled_events({binary})[0], "0 sound " + std::to_string(SoundId::named("Purr").id));
  EXPECT_EQ(sampled_events({binary, "--assets", path("clips")})[0], "0 sound Purr");
}

TEST_F(Cli, TriggersDrawClipsByMoodAndCooldown) {
  file("animations/a.bin", Score{{}, {timeline_of("calm", {}), timeline_of("wild", {})}}, "vector-bin");
  file("cladToFileMaps/map.json", R"([{"CladEvent": "Greet", "AnimName": "ag_greet"}])");
  file("animationGroups/ag_greet.json", R"({"Animations": [
    {"Name": "calm", "Weight": 1, "Mood": "Default", "CooldownTime_Sec": 0},
    {"Name": "wild", "Weight": 1, "Mood": "HighStim", "CooldownTime_Sec": 60}]})");
  EXPECT_THAT(sampled_events(
                  {path("animations"), "--trigger", "Greet", "--trigger", "ag_greet", "--mood", "HighStim"}),
              ElementsAre("33 end wild", "66 end calm"));
  EXPECT_THAT(troupe({"sample", path("animations"), "--trigger", "Great"}).err,
              HasSubstr("did you mean \"Greet\"?"));
}

TEST_F(Cli, TheIdleFaceFollowsTheSeed) {
  const std::string input = file("a.troupe", score_of({curve_of("face.angle", {{0_ms, 0}})}));
  const auto idle = [&](const char* seed) {
    return succeed({"sample", input, "--idle", "9000", "--rate", "1", "--seed", seed});
  };
  EXPECT_EQ(idle("1"), idle("1"));
  EXPECT_NE(idle("1"), idle("2"));
}

TEST_F(Cli, RendersTheBareScreenAsNumberedFrames) {
  const std::string input = file("a.troupe", score_of({curve_of("face.scale_y", {{0_ms, 1}, {66_ms, 0}})}));
  succeed({"render", input, "--view", "face", "--no-noise", "--eye-colour", "0,1", "-o", path("f/%04d.png")});
  const Image open = must(pictures::read_png(disk(), path("f/0000.png")));
  ASSERT_EQ(open.width, 184);
  ASSERT_EQ(open.height, 96);
  EXPECT_EQ(open.at(54, 48), (Rgba{248, 0, 0}));
  EXPECT_EQ(must(pictures::read_png(disk(), path("f/0002.png"))).at(54, 30), Rgba{});
  EXPECT_FALSE(fs::exists(path("f/0003.png")));
}

TEST_F(Cli, SpritesAreFoundBesideTheClipAndCanBeMapped) {
  file("sprites/red.png", must(media::encode_png(Image::filled(4, 4, {248, 0, 0}))));
  file("sprites/blue.png", must(media::encode_png(Image::filled(4, 4, {0, 0, 248}))));
  const std::string input = file("clips/a.troupe", score_of({Sprites{{{0_ms, "box", "red"}}}}));
  succeed({"render", input, "--view", "face", "-o", path("a.png")});
  EXPECT_EQ(must(pictures::read_png(disk(), path("a.png"))).at(1, 1), (Rgba{248, 0, 0}));
  succeed({"render", input, "--view", "face", "--sprite", "box=blue", "-o", path("a.png")});
  EXPECT_EQ(must(pictures::read_png(disk(), path("a.png"))).at(1, 1), (Rgba{0, 0, 248}));
}

TEST_F(Cli, RendersEachClipOfAFolder) {
  succeed({"render", "examples", "--size", "64x40", "--rate", "1", "-o", path("out/")});
  EXPECT_THAT(read_bytes(path("out/hello.gif")), StartsWith("GIF89a"));
  EXPECT_THAT(read_bytes(path("out/dance.gif")), StartsWith("GIF89a"));
}

TEST_F(Cli, AVideoCarriesTheUsersSounds) {
  succeed({"render", "examples/hello.troupe", "--view", "face", "-o", path("-hello.mp4")});
  const std::vector<float> samples = must(media::read_audio(path("-hello.mp4"))).samples;
  EXPECT_GT(*std::max_element(samples.begin(), samples.end()), 0.05F);
}

TEST_F(Cli, EveryRealClipPlaysAndDraws) {
  CORPUS_OR_SKIP(data, "robot/data");
  const Outcome outcome =
      troupe({"render", data / "bin", "--view", "face", "--rate", "5", "-o", path("out/")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("warning")));
  EXPECT_EQ(std::count(outcome.out.begin(), outcome.out.end(), '\n'), 321);
}

}  // namespace
}  // namespace troupe::test
