#include "cli/cli.hpp"
#include "support/scores.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Timeline nod(std::string name, double target = 20) {
  return timeline_of(std::move(name), {Moves{Motor::head, {{0_ms, 99_ms, target}, {99_ms, 99_ms, 0}}}});
}

constexpr std::string_view one_bad_clip = R"({"troupe": 1, "timelines": [
  {"name": "bad", "tracks": [{"name": "t", "type": "event", "items": [{"time_ms": "soon", "name": "x"}]}]},
  {"name": "good"}]})";

TEST_F(Cli, InfoPrintsTheFormatClipsAndTracks) {
  const Json info =
      must(parse_json(succeed({"info", file("a.dat", Score{{}, {nod("nod")}}, "vector-bin"), "--json"})));
  EXPECT_EQ(*info.find("format"), Json("vector-bin"));
  EXPECT_EQ(to_compact_text(*info.find("clips")),
            R"([{"name":"nod","duration_ms":198,"tracks":[{"name":"HeadAngle","items":2}]}])");
}

TEST_F(Cli, WrongUsageIsStatusTwo) {
  const std::string input = file("a.troupe", Score{{}, {nod("nod")}});
  for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
           {},
           {"dance"},
           {"render", input},
           {"render", input, "-o", path("a.bmp")},
           {"render", input, "-o", path("a.gif"), "--size", "9000x10"},
           {"convert", input, "-o", path("a.txt")},
           {"check", input, "--target", "toaster"},
           {"sample", input, "--rate", "0"},
           {"sample", input, "--from", "nan"},
       }) {
    const Outcome outcome = troupe(words);
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_THAT(succeed({"render", "--help"}), HasSubstr("--no-noise"));
}

TEST_F(Cli, BadFilesAreNamedAndLeaveTheOutputIntact) {
  const std::string whole = read_bytes(file("whole.bin", Score{{}, {nod("nod")}}, "vector-bin"));
  fs::resize_file(file("huge.json", "{"), 257U << 20);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {file("empty.bin", ""), "empty"},
      {file("cut.bin", whole.substr(0, whole.size() / 2)), "error"},
      {file("cut.json", "{\"a\": [\n{"), "line 2"},
      {file("picture.json", "\x89PNG\r\n\x1a\n........"), "PNG"},
      {path("huge.json"), "256 MiB"},
      {path("absent.json"), "error"},
  };
  for (const auto& [input, cause] : cases) {
    for (const auto& [command, name] : {std::pair{"convert", "out.troupe"}, {"render", "out.gif"}}) {
      const Outcome outcome = troupe({command, input, "-o", file(name, "precious")});
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, AllOf(HasSubstr(input), HasSubstr(cause)));
      EXPECT_EQ(read_bytes(path(name)), "precious");
    }
    for (const char* command : {"info", "check", "sample"}) EXPECT_EQ(troupe({command, input}).status, 1);
  }
}

TEST_F(Cli, ABadClipDoesNotHideTheGoodOnes) {
  const std::string input = file("mixed.troupe", one_bad_clip);
  const Outcome info = troupe({"info", input});
  EXPECT_EQ(info.status, 1);
  EXPECT_THAT(info.out, HasSubstr("good"));
  EXPECT_THAT(info.err, HasSubstr("line 2, clip \"bad\""));
  EXPECT_THAT(sampled_events({input, "--clip", "good"}), ElementsAre("0 end good"));
  succeed({"convert", input, "--clip", "good", "-o", path("one.troupe")});
  EXPECT_EQ(troupe({"convert", input, "-o", path("rest.troupe")}).status, 1);
  EXPECT_THAT(clips_in(path("rest.troupe")), ElementsAre("good"));
}

TEST_F(Cli, ConvertingInPlaceNeverDropsABadClipUnasked) {
  const std::string input = file("mixed.troupe", one_bad_clip);
  EXPECT_THAT(troupe({"convert", input, "-o", input}).err, HasSubstr("--partial"));
  EXPECT_EQ(read_bytes(input), one_bad_clip);
  troupe({"convert", input, "-o", input, "--partial"});
  EXPECT_THAT(clips_in(input), ElementsAre("good"));
}

TEST_F(Cli, AWorldsSettingsAreReferredToServe) {
  EXPECT_THAT(messages({"check", "examples/world/world.json"}, 1), HasSubstr("`troupe serve` checks"));
  EXPECT_THAT(messages({"info", "examples/world/world.json"}, 1), HasSubstr("`troupe serve` checks"));
  EXPECT_THAT(messages({"check", "examples/world"}), HasSubstr("`troupe serve` checks"));
}

TEST_F(Cli, AFolderIsJoinedIntoOneFileOrSpreadOverMany) {
  file("in/é a/one.JSON", Score{{}, {nod("one")}}, "vector-json");
  file("in/two.troupe", Score{{}, {nod("../two"), nod("three")}});
  file("in/group.json",
       R"({"Animations": [{"Name": "one", "Weight": 1, "Mood": "Default", "CooldownTime_Sec": 0}]})");
  succeed({"convert", path("in"), "-o", path("all.bin")});
  EXPECT_THAT(clips_in(path("all.bin")), ElementsAre("../two", "three", "one"));

  const Outcome spread = troupe({"convert", path("in"), "-o", path("out/"), "--to", "vector-json"});
  EXPECT_THAT(spread.err, testing::Not(HasSubstr("loads only")));
  EXPECT_THAT(clips_in(path("out/_.._two.json")), ElementsAre("../two"));
  EXPECT_THAT(clips_in(path("out/three.json")), ElementsAre("three"));
  EXPECT_THAT(clips_in(path("out/é a/one.json")), ElementsAre("one"));
  EXPECT_THAT(succeed({"check", path("in")}), HasSubstr("3 files: 0 errors"));
}

TEST_F(Cli, ExportingOneClipBakesInWhatItLaunches) {
  const std::string input =
      file("a.troupe", Score{{}, {timeline_of("outer", {Launches{{{0_ms, "inner"}}}}), nod("inner")}});
  succeed({"convert", input, "--clip", "outer", "-o", path("a.json")});
  EXPECT_THAT(clips_in(path("a.json")), ElementsAre("outer"));
  EXPECT_THAT(troupe({"convert", input, "--clip", "outre", "-o", path("a.json")}).err,
              HasSubstr("did you mean \"outer\"?"));
}

TEST_F(Cli, MediaPathsFollowAScoreToAnotherFolder) {
  file("a/song.wav", "");
  succeed({"convert", file("a/score.troupe", score_of({Media{"song.wav"}})), "-o", path("b/c/score.troupe")});
  EXPECT_THAT(read_bytes(path("b/c/score.troupe")), HasSubstr("\"../../a/song.wav\""));
  succeed({"check", "--strict", path("b")});
}

TEST_F(Cli, CheckFailsOnWhatIsRejectedAndIfStrictOnWhatIsClamped) {
  const auto head_key = [](int time, int angle) {
    return R"({"Name": "HeadAngleKeyFrame", "durationTime_ms": 33, "angleVariability_deg": 0, "triggerTime_ms": )" +
           std::to_string(time) + R"(, "angle_deg": )" + std::to_string(angle) + "}";
  };
  const std::string clamped = file("a.json", "{\"a\": [" + head_key(66, 80) + "]}");
  EXPECT_THAT(succeed({"check", clamped, "--target", "vector"}),
              HasSubstr("clip \"a\", track \"HeadAngle\", 66 ms: warning"));
  EXPECT_EQ(troupe({"check", clamped, "--target", "vector", "--strict"}).status, 1);
  const std::string unsorted = file("b.json", "{\"b\": [" + head_key(66, 0) + "," + head_key(0, 0) + "]}");
  succeed({"check", unsorted});
  EXPECT_EQ(troupe({"check", unsorted, "--target", "vector"}).status, 1);
}

TEST_F(Cli, CheckFindsMisspeltSpritesAndSounds) {
  const std::string input = file(
      "a.troupe", score_of({Flipbooks{{{0_ms, "hart"}}}, Sounds{{{0_ms, {{{SoundId::named("ohh")}}}}}}}));
  EXPECT_THAT(succeed({"check", input, "--assets", "examples"}),
              AllOf(HasSubstr("sprite \"hart\""), HasSubstr("sound \"ohh\"")));
}

TEST_F(Cli, TheExamplesAreCleanAndTheRobotAcceptsThem) {
  succeed({"check", "examples", "--strict"});
  // The world's avatars are no clips.
  fs::copy("examples", path("examples"), fs::copy_options::recursive);
  fs::remove_all(path("examples/world"));
  succeed({"convert", path("examples"), "-o", path("all.bin")});
  succeed({"check", path("all.bin"), "--target", "vector"});
  EXPECT_GE(clips_in(path("all.bin")).size(), 6U);
}

}  // namespace
}  // namespace troupe::test
