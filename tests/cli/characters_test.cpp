#include <filesystem>

#include "cli/cli.hpp"
#include "disk/disk.hpp"
#include "formats/pictures/decoding.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string greeting = "examples/greeting.troupe";

class Characters : public Cli {
 protected:
  /// A score that holds one control at a value.
  std::string holding(const std::string& control, double value) const {
    return file(
        control + ".troupe",
        Score{.timelines = {timeline_of("hold", {Curve{{control}, {{0_ms, {value}}, {100_ms, {value}}}}})}});
  }

  Image picture_of(const std::string& character, const std::string& score) const {
    succeed({"render", score, "--character", character, "--still", "--size", "96x96", "--rate", "1", "-o",
             path("%d.png")});
    return must(pictures::read_png(disk(), path("0.png")));
  }

  void expect_a_face(const std::string& character) const {
    SCOPED_TRACE(character);
    EXPECT_THAT(messages({"sample", greeting, "--character", character, "--rate", "1"}),
                Not(HasSubstr("not played")));
    const Image at_rest = picture_of(character, holding("blink", 0));
    for (const char* control : {"emote.happy", "viseme.aa"})
      EXPECT_FALSE(picture_of(character, holding(control, 1)) == at_rest) << control;
  }
};

TEST_F(Characters, TheExamplePlaysOnEachBuiltInOne) {
  for (const char* character : {"vector", "head", "puppet"}) expect_a_face(character);
}

TEST_F(Characters, TheExamplePlaysOnRealAvatars) {
  CORPUS_OR_SKIP(avatars, "face/data/avatars");
  for (const char* name : {"AIAN_F_1_Casual.glb", "brunette-t.glb", "Godette_vrm_v4.vrm", "cool_loops.vrm"})
    expect_a_face(avatars / name);
  // This one has brows but no mouth.
  const std::string robot = avatars / "RobotExpressive.glb";
  succeed({"sample", greeting, "--character", robot, "--rate", "1"});
  EXPECT_FALSE(picture_of(robot, holding("emote.angry", 1)) == picture_of(robot, holding("emote.angry", 0)));
}

TEST_F(Characters, AVrmAnimationKeepsEveryVisemeOfARealVrm) {
  CORPUS_OR_SKIP(avatars, "face/data/avatars");
  for (const char* name : {"Godette_vrm_v4.vrm", "cool_loops.vrm"}) {
    EXPECT_THAT(messages({"convert", greeting, "--character", avatars / name, "-o", path("a.vrma")}),
                Not(HasSubstr("viseme.")));
  }
}

TEST_F(Characters, AnExportSaysThatItLeavesOutACharactersEvents) {
  const std::string sheet = file("bell.character", R"({"character": 1, "model": "head",
      "emotes": [{"name": "ring", "components": [{"event": "ding"}]}]})");
  EXPECT_THAT(messages({"convert", holding("emote.ring", 1), "--character", sheet, "-o", path("a.glb")}),
              HasSubstr("events or parameters"));
}

TEST_F(Characters, TheExamplesExportSuitsTheRobot) {
  for (const char* name : {"greeting.json", "greeting.bin"}) {
    succeed({"convert", greeting, "--character", "vector", "-o", path(name)});
    EXPECT_THAT(messages({"check", path(name), "--target", "vector", "--strict"}), HasSubstr("0 errors"));
  }
}

TEST_F(Characters, TheSeedPicksTheTakeUnlessItIsStill) {
  const auto take = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"sample", greeting, "--character", "puppet", "--rate", "10"});
    return succeed(words);
  };
  EXPECT_TRUE(take({"--seed", "1"}) == take({"--seed", "1"}));
  EXPECT_FALSE(take({"--seed", "1"}) == take({"--seed", "2"}));
  EXPECT_TRUE(take({"--seed", "1", "--still"}) == take({"--seed", "2", "--still"}));
}

TEST_F(Characters, RigSaysWhatMovesAndWhatIsMissing) {
  const Json rig = must(parse_json(succeed({"rig", "assets/head.glb", "--json"})));
  EXPECT_EQ(rig.find("visemes")->object()->size(), 15);
  EXPECT_THAT(*rig.find("visemes")->find("aa")->array(), ElementsAre(Json("shape.viseme_aa")));
  EXPECT_EQ(*rig.find("gaze"), Json("bone"));
  EXPECT_THAT(
      succeed({"rig", file("empty.gltf", R"({"asset": {"version": "2.0"}})")}),
      AllOf(HasSubstr("Missing, and what stands in:"), HasSubstr("viseme PP"), HasSubstr("nothing\n")));
}

TEST_F(Characters, ASavedRigFindsItsAvatarAfterBothHaveMoved) {
  const std::string avatar = file("old/models/zoë 1.glb", read_bytes("assets/head.glb"));
  const std::string direct = succeed({"sample", greeting, "--character", avatar, "--rate", "3"});
  succeed({"rig", avatar, "-o", path("old/cast/zoë.character")});
  fs::rename(path("old"), path("new"));
  EXPECT_TRUE(succeed({"sample", greeting, "--character", path("new/cast/zoë.character"), "--rate", "3"}) ==
              direct);
}

TEST_F(Characters, RiggingAgainKeepsACharacterThatWasEdited) {
  const std::string edited = R"({"character": 1, "name": "mine"})";
  EXPECT_THAT(messages({"rig", "assets/head.glb", "-o", file("a.character", edited)}),
              HasSubstr("a.character.old"));
  succeed({"rig", "assets/head.glb", "-o", path("a.character")});
  EXPECT_EQ(read_bytes(path("a.character.old")), edited);
  EXPECT_FALSE(fs::exists(path("a.character.old2")));
}

TEST_F(Characters, SecondsPerCentsAndOtherProgramsWordsGetAWarning) {
  const std::string sheet = file("a.character", R"({"character": 1, "model": "head",
      "emotes": [{"name": "glad", "components": [{"shape": "jawOpen", "weight": 0.5, "delay_ms": 0.4}]}]})");
  const std::string score = file("a.troupe", R"({"troupe": 1,
      "effects": [{"name": "glad", "type": "emote", "emote": "happy"}],
      "timelines": [{"name": "a", "tracks": [
        {"name": "a", "type": "launch", "items": [{"time_ms": 0, "effect": "glad", "magnitude": 80}]},
        {"name": "b", "type": "launch", "items": [{"time_ms": 0, "effect": "glad", "duration_ms": 1.5, "strength": 1}]},
        {"name": "c", "type": "curve", "channel": "viseme.M", "items": [{"time_ms": 0, "value": 100}]}]}]})");
  EXPECT_THAT(
      succeed({"check", score, "--character", "head"}),
      AllOf(HasSubstr("magnitude of 80"), HasSubstr("1.5 ms is too short"), HasSubstr(R"(mean "magnitude")"),
            HasSubstr("viseme.M of 100"), HasSubstr("the visemes are sil, PP")));
  EXPECT_THAT(
      messages({"sample", score, "--character", sheet}),
      AllOf(HasSubstr(R"(mean "max")"), HasSubstr("0.4 is too short"), HasSubstr("speech does not show")));
}

TEST_F(Characters, AnAvatarsOwnAnimationCanBeItsLoop) {
  const Score gape{
      .timelines = {timeline_of("Idle", {Curve{{"shape.jawOpen"}, {{0_ms, {0.5}}, {100_ms, {0.5}}}}})}};
  succeed({"convert", file("gape.troupe", gape), "--character", "head", "--still", "-o", path("a.glb")});
  EXPECT_THAT(
      succeed({"sample", holding("blink", 0), "--character", path("a.glb"), "--body", "Idle", "--still"}),
      testing::ContainsRegex(R"("shape.jawOpen": ?0.5)"));
}

TEST_F(Characters, TheRobotsScreenKeepsItsShapeAtAnySize) {
  const auto lit = [&](const char* size) {
    succeed({"render", holding("blink", 0), "--character", "vector", "--view", "face", "--size", size,
             "--rate", "1", "-o", path("%d.png")});
    const Image image = must(pictures::read_png(disk(), path("0.png")));
    return std::count_if(image.pixels.begin(), image.pixels.end(),
                         [&](auto each) { return each != image.at(0, 0); });
  };
  EXPECT_EQ(lit("184x184"), lit("184x96"));
}

TEST_F(Characters, AFaultInASheetNamesItsFileAndExpression) {
  const std::string sheet = file("typo.character", R"({"character": 1, "model": "head",
      "emotes": [{"name": "glad", "components": [{"shape": "jawOpn"}]}]})");
  EXPECT_THAT(
      messages({"sample", greeting, "--character", sheet}, 1),
      AllOf(HasSubstr("typo.character"), HasSubstr(R"(emote "glad", component 1)"), HasSubstr("jawOpen")));
}

TEST_F(Characters, AnAvatarsFilesMayBeInAnyCaseButNotBehindALinkOutOfItsFolder) {
  const std::string avatar = file(
      "in/a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "Data/A.bin", "byteLength": 4}]})");
  file("in/data/a.BIN", "1234");
  succeed({"rig", avatar});
  fs::rename(path("in/data"), path("outside"));
  fs::create_directory_symlink(path("outside"), path("in/Data"));
  EXPECT_THAT(messages({"rig", avatar}, 1), AllOf(HasSubstr("buffer 0"), HasSubstr("outside the folder")));
}

}  // namespace
}  // namespace troupe::test
