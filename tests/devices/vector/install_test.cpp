#include "cli/cli.hpp"
#include "home.hpp"
#include "robot_web.hpp"
#include "troupe/formats/vector/assets.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Not;
using Files = RobotWeb::Files;

constexpr const char* group_path = "assets/animationGroups/Greeting/ag_hello.json";
constexpr const char* clip_path = "assets/animations/wave.json";
constexpr const char* still_path = "assets/sprites/independentSprites/snore.png";

Files stock_files() {
  return {{group_path,
           "// Anki's\r\n{\"Animations\": [{\"Name\": \"anim_hello\", \"Weight\": 2.0, \"Own\": 1}]}"},
          {"assets/cladToFileMaps/AnimationTriggerMap.json",
           R"([{"CladEvent": "Hello", "AnimName": "ag_hello"}])"},
          {clip_path, "an older wave"}};
}

Files files_in(const fs::path& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_bytes(entry.path());
  }
  return files;
}

std::vector<std::string> members_of(const Files& files) {
  std::vector<std::string> clips;
  for (const robot::GroupEntry& entry : must(read_group(files.at(group_path)))) clips.push_back(entry.clip);
  return clips;
}

class Install : public Cli {
 protected:
  Install() {
    web.change([](RobotWeb::State& state) { state.files = stock_files(); });
    fs::copy("examples/sprites", folder / "sprites", fs::copy_options::recursive);
  }

  std::string clip(const std::string& name) const {
    const Score score{
        {}, {timeline_of(name, {Flipbooks{{{0_ms, "dizzy"}}}, Sprites{{{0_ms, "SpriteBox_1", "snore"}}}})}};
    return file(name + ".troupe", score);
  }

  void copy_stock_files_to(const std::string& place) const {
    for (const auto& [name, bytes] : stock_files()) write_bytes(folder / place / name, bytes);
  }

  std::string on_robot(std::vector<std::string> words, int status = 0) const {
    words.insert(words.begin(), {"install", "--on", "127.0.0.1:" + web.ports()});
    return messages(words, status);
  }

  /// In place of any earlier refusal.
  void refuse(const std::string& method, net::Status status = net::Status::method_not_allowed) {
    web.change([&](RobotWeb::State& state) { state.refusals = {{method, status}}; });
  }

  Home home;
  RobotWeb web;
};

TEST_F(Install, WritesTheClipItsSpritesAndTheGroupAndUndoesThem) {
  EXPECT_THAT(on_robot({clip("wave"), "--trigger", "Hello"}),
              AllOf(HasSubstr("restart"), Not(HasSubstr("silent"))));
  const RobotWeb::State state = web.state();
  EXPECT_THAT(members_of(state.files), ElementsAre("anim_hello", "wave"));
  EXPECT_THAT(state.files.at(group_path), HasSubstr("\"Own\": 1"));
  EXPECT_THAT(state.engine_clips, ElementsAre("wave"));
  EXPECT_THAT(state.animation_clips, ElementsAre("wave"));
  EXPECT_EQ(state.files.at(still_path), read_bytes("examples/sprites/snore.png"));
  EXPECT_THAT(state.files, Contains(Key("assets/sprites/spriteSequences/dizzy/definition.json")));

  EXPECT_THAT(on_robot({clip("wave"), "--trigger", "ag_hello"}),
              AllOf(HasSubstr("installed already"), Not(HasSubstr("warning"))));
  EXPECT_EQ(web.state().files, state.files);

  fs::remove(path("wave.troupe"));
  on_robot({"wave", "--undo"});
  EXPECT_EQ(web.state().files, stock_files());
  EXPECT_THAT(files_in(home.folder.path), IsEmpty());
  EXPECT_THAT(on_robot({"wave", "--undo"}, 1), HasSubstr("no record"));
}

TEST_F(Install, ANameThatTheGroupHasAlreadyIsWarnedOf) {
  EXPECT_THAT(on_robot({clip("anim_hello"), "--trigger", "Hello"}),
              HasSubstr("has a clip named \"anim_hello\" already"));
}

TEST_F(Install, ClipsThatShareAGroupAndSpritesAreUndoneInAnyOrder) {
  on_robot({clip("wave"), "--trigger", "Hello"});
  on_robot({clip("my bow"), "--trigger", "Hello"});
  on_robot({clip("wave"), "--undo"});
  EXPECT_THAT(members_of(web.state().files), ElementsAre("anim_hello", "my bow"));
  EXPECT_THAT(web.state().files, Contains(Key(still_path)));
  on_robot({clip("my bow"), "--undo"});
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, UndoingKeepsWhatOthersHaveSinceAddedToTheGroup) {
  on_robot({clip("wave"), "--trigger", "Hello"});
  web.change([](RobotWeb::State& state) {
    state.files[group_path] = R"({"Animations": [{"Name": "wave"}, {"Name": "theirs"}]})";
  });
  on_robot({"wave", "--undo"});
  EXPECT_THAT(members_of(web.state().files), ElementsAre("theirs"));
}

TEST_F(Install, AReadOnlyDiskIsExplainedAndLeavesNothingToUndo) {
  web.change([](RobotWeb::State& state) { state.is_read_only = true; });
  EXPECT_THAT(on_robot({clip("wave")}, 1), AllOf(HasSubstr("read-only"), HasSubstr("mount -o rw,remount /")));
  EXPECT_THAT(files_in(home.folder.path), IsEmpty());
}

TEST_F(Install, AnUndoThatTheDiskRefusesCanBeTriedAgain) {
  on_robot({clip("wave"), "--trigger", "Hello"});
  web.change([](RobotWeb::State& state) { state.is_read_only = true; });
  EXPECT_THAT(on_robot({"wave", "--undo"}, 1), HasSubstr("read-only"));
  web.change([](RobotWeb::State& state) { state.is_read_only = false; });
  on_robot({"wave", "--undo"});
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, ARobotThatCannotBeReadGetsTheGroupFromTheUsersCopy) {
  refuse("GET");
  EXPECT_THAT(on_robot({clip("wave"), "--trigger", "Hello"}, 1), HasSubstr("--assets"));
  copy_stock_files_to("copy");
  for (const char* name : {"wave", "bow"})
    on_robot({clip(name), "--trigger", "Hello", "--assets", path("copy")});
  EXPECT_THAT(members_of(web.state().files), ElementsAre("anim_hello", "wave", "bow"));
  EXPECT_THAT(on_robot({"wave", "--undo"}), HasSubstr("wave.json stays, since it may have replaced"));
  on_robot({"bow", "--undo"});
  EXPECT_EQ(web.state().files.at(group_path), stock_files().at(group_path));
  EXPECT_THAT(web.state().files, Contains(Key(clip_path)));
}

TEST_F(Install, AFileThatFailsToBeReadIsNotTakenForAbsent) {
  refuse("GET", net::Status::internal_error);
  EXPECT_THAT(on_robot({clip("wave")}, 1), HasSubstr("failed to read"));
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, UndoingLeavesWhatItCannotReadOrDelete) {
  on_robot({clip("wave"), "--trigger", "Hello"});
  const Files installed = web.state().files;
  refuse("GET");
  EXPECT_THAT(on_robot({"wave", "--undo"}), HasSubstr("can no longer be read"));
  EXPECT_EQ(web.state().files, installed);
  refuse("DELETE");
  EXPECT_THAT(on_robot({"wave", "--undo"}), HasSubstr("would not delete"));
  refuse("");
  on_robot({"wave", "--undo"});
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, UndoingLeavesAFileThatHasChangedUntilItIsDeleted) {
  on_robot({clip("wave")});
  web.change([](RobotWeb::State& state) { state.files[clip_path] = state.files[still_path] = "theirs"; });
  EXPECT_THAT(on_robot({"wave", "--undo"}), HasSubstr("wave.json has been changed since"));
  EXPECT_EQ(web.state().files.at(clip_path), "theirs");
  EXPECT_EQ(web.state().files.at(still_path), "theirs");
  web.change([](RobotWeb::State& state) {
    for (const char* changed : {clip_path, still_path}) state.files.erase(changed);
  });
  on_robot({"wave", "--undo"});
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, InstallingAgainBacksUpWhatHasChangedAndLosesNoOriginal) {
  on_robot({clip("wave")});
  web.change([](RobotWeb::State& state) { state.files[clip_path] = state.files[still_path] = "theirs"; });
  on_robot({clip("wave")});
  on_robot({file("wave.troupe", nods({"wave"}))});
  on_robot({"wave", "--undo"});
  EXPECT_EQ(web.state().files.at(clip_path), "theirs");
  EXPECT_EQ(web.state().files.at(still_path), "theirs");
  EXPECT_THAT(files_in(home.folder.path), ElementsAre(testing::Pair(testing::_, "an older wave")));
}

TEST_F(Install, RobotsThatShareAnAddressCanHaveBackupsOfTheirOwn) {
  on_robot({clip("wave"), "--backup", path("first")});
  const Files first = web.state().files;
  web.change([](RobotWeb::State& state) { state.files = {{clip_path, "the second's"}}; });
  succeed({"install", clip("wave"), "--on", "unlocked:127.0.0.1:" + web.ports() + "@80", "--backup",
           path("second")});
  on_robot({"wave", "--undo", "--backup", path("second")});
  EXPECT_THAT(web.state().files, ElementsAre(testing::Pair(clip_path, "the second's")));
  web.change([&](RobotWeb::State& state) { state.files = first; });
  on_robot({"wave", "--undo", "--backup", path("first")});
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, ChangingASpriteThatAnotherClipShowsIsAWarning) {
  on_robot({clip("wave")});
  fs::copy("examples/sprites/dizzy/00.png", path("sprites/snore.png"), fs::copy_options::overwrite_existing);
  EXPECT_THAT(on_robot({clip("bow")}), HasSubstr("snore.png changes for wave too"));
}

TEST_F(Install, AClipInSeveralPartsCannotJoinATrigger) {
  Moves shaking{Motor::head};
  for (int i = 0; i < 1100; ++i) shaking.items.push_back({33_ms * i, 33_ms, i % 2 == 0 ? 5.0 : -5.0});
  EXPECT_THAT(on_robot({file("long.troupe", score_of({shaking})), "--trigger", "Hello"}, 1),
              HasSubstr("would play only the first 32967 ms"));
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, UndoingDoesNotBringBackAGroupThatWasDeleted) {
  copy_stock_files_to("robot");
  succeed({"install", clip("wave"), "--trigger", "Hello", "-o", path("robot")});
  fs::remove(folder / "robot" / group_path);
  succeed({"install", "wave", "-o", path("robot"), "--undo"});
  EXPECT_THAT(files_in(path("robot")), Not(Contains(Key(group_path))));
}

TEST_F(Install, NothingIsWrittenForABadClipOrTrigger) {
  EXPECT_THAT(on_robot({clip("wave"), "--trigger", "Helo"}, 1), HasSubstr("did you mean \"Hello\""));
  const std::string rejected =
      file("bad.json", R"({"bad": [{"Name": "RobotAudioKeyFrame", "triggerTime_ms": 0,
      "eventGroups": [{"eventIds": [1, 2], "volumes": [1, 1], "probabilities": [0.9, 0.9]}]}]})");
  EXPECT_THAT(on_robot({rejected}, 1), HasSubstr("probabilities"));
  file("sprites/snore.png", "no picture");
  EXPECT_THAT(on_robot({clip("wave")}, 1), HasSubstr("snore.png"));
  EXPECT_EQ(web.state().files, stock_files());
}

TEST_F(Install, AFolderGetsATreeThatPlaysAsTheRobotWould) {
  copy_stock_files_to("");
  const std::string out = path("out");
  EXPECT_THAT(
      messages({"install", clip("wave"), "--trigger", "Hello", "-o", out, "--assets", path("")}),
      AllOf(HasSubstr("read-only"), HasSubstr("restart"), HasSubstr("/anki/data/assets/cozmo_resources/")));
  EXPECT_THAT(members_of(files_in(out)), ElementsAre("anim_hello", "wave"));
  const auto screen_of = [&](const std::string& input) {
    return succeed({"render", input, "--view", "face", "--profile", "firmware", "-o", "-", "--to", "gif"});
  };
  succeed({"convert", clip("wave"), "-o", path("wave.json")});
  EXPECT_TRUE(screen_of(out + "/assets/animations/wave.json") == screen_of(path("wave.json")));
  EXPECT_THAT(messages({"install", clip("wave"), "-o", out, "--undo"}),
              AllOf(HasSubstr("copy " + out + "/assets into"), HasSubstr("delete these from its"),
                    HasSubstr(std::string("cozmo_resources/: ") + clip_path + " " + still_path)));
  EXPECT_EQ(files_in(out), (Files{{group_path, stock_files().at(group_path)}}));
}

TEST_F(Install, UndoingATreeWithNoGroupLeavesNothingToCopy) {
  succeed({"install", clip("wave"), "-o", path("out")});
  EXPECT_THAT(messages({"install", "wave", "-o", path("out"), "--undo"}),
              AllOf(HasSubstr("delete these"), Not(HasSubstr("put back"))));
  EXPECT_TRUE(fs::is_empty(path("out")));
}

TEST_F(Install, AssetsAddToTheFoldersBesideTheClipAndComeFirst) {
  copy_stock_files_to("copy");
  fs::copy("examples/sprites/dizzy/00.png", path("copy/snore.png"));
  succeed({"install", clip("wave"), "--trigger", "Hello", "--assets", path("copy"), "-o", path("out")});
  const Files files = files_in(path("out"));
  EXPECT_THAT(files, Contains(Key("assets/sprites/spriteSequences/dizzy/definition.json")));
  EXPECT_EQ(files.at(still_path), read_bytes(path("copy/snore.png")));
  EXPECT_THAT(
      messages({"install", "examples/lovestruck.troupe", "--assets", path("copy"), "-o", path("out")}),
      AllOf(HasSubstr("own sound is silent"), Not(HasSubstr("not found"))));
}

TEST_F(Install, GroupsBesideTheClipAreFoundThoughAssetsNamesAnotherFolder) {
  copy_stock_files_to("");
  fs::rename(clip("wave"), path("assets/wave.troupe"));
  succeed({"install", path("assets/wave.troupe"), "--trigger", "Hello", "--assets", path("sprites"), "-o",
           path("out")});
  EXPECT_THAT(members_of(files_in(path("out"))), ElementsAre("anim_hello", "wave"));
}

TEST_F(Install, AClipWithNothingForTheRobotIsRefused) {
  EXPECT_THAT(messages({"install", "examples/heartbeat.troupe", "-o", path("out")}, 1),
              AllOf(HasSubstr("touch is dropped"), HasSubstr("nothing is left for the robot to play")));
  EXPECT_FALSE(fs::exists(path("out")));
}

TEST_F(Install, TheFirstOfSeveralClipsIsNotSaidToPlay) {
  EXPECT_THAT(messages({"install", file("two.troupe", nods({"a", "b"})), "-o", path("out")}),
              HasSubstr("using \"a\", the first of 2 clips"));
}

TEST_F(Install, AFolderThatHoldsARobotsFilesIsBackedUp) {
  copy_stock_files_to("robot");
  EXPECT_THAT(messages({"install", "examples/hello.troupe", "--trigger", "Hello", "-o", path("robot")}),
              HasSubstr("own sound is silent"));
  EXPECT_THAT(members_of(files_in(path("robot"))), ElementsAre("anim_hello", "hello"));
  succeed({"install", "examples/hello.troupe", "-o", path("robot"), "--undo"});
  EXPECT_EQ(files_in(path("robot")), stock_files());
}

TEST_F(Install, NoNameLeadsOutOfTheFolder) {
  succeed({"install", file("up.troupe", nods({"../../up"})), "-o", path("out")});
  EXPECT_THAT(files_in(path("out/assets")), ElementsAre(Key("animations/_.._2F.._2Fup.json")));
  file("out/troupe-backup/installed.json",
       R"({"files": [{"path": "assets/../../up.troupe", "existed": false, "clips": ["up"]}]})");
  EXPECT_THAT(messages({"install", "up", "-o", path("out"), "--undo"}, 1), HasSubstr("a path under assets/"));
  EXPECT_TRUE(fs::exists(path("up.troupe")));
}

}  // namespace
}  // namespace troupe::test
