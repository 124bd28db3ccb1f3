#include "cli/cli.hpp"
#include "support/scores.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

TEST_F(Cli, AnOutputNeverReplacesAnotherInput) {
  file("s/b.bin", nods({"b"}), "vector-bin");
  const std::string edited = read_bytes(file("s/b.troupe", nods({"edited"})));
  fs::create_directory_symlink(path("s"), path("link"));
  for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
           {"convert", path("s"), "-o", path("s/"), "--to", "troupe"},
           {"convert", path("s"), "-o", path("link/"), "--to", "troupe", "--partial"},
           {"convert", path("s"), "-o", path("s/b.troupe"), "--clip", "b"},
           {"render", path("s"), "-o", path("s/b.troupe"), "--to", "gif"},
       }) {
    EXPECT_THAT(messages(words, 1), HasSubstr("b.troupe: error: this is an input"));
    EXPECT_EQ(read_bytes(path("s/b.troupe")), edited);
    EXPECT_FALSE(fs::exists(path("s/b-2.troupe")));
  }
}

TEST_F(Cli, ARenamedOutputIsAnnouncedAndARerunAddsNothing) {
  for (const auto& [input, output] : {std::pair{"s", "s/"}, {"t", "t/out/"}}) {
    file(input + std::string("/b.bin"), nods({"one"}), "vector-bin");
    file(input + std::string("/b.json"), nods({"two"}), "vector-json");
    for (int run = 0; run < 3; ++run) {
      EXPECT_THAT(messages({"convert", path(input), "-o", path(output), "--to", "troupe"}),
                  HasSubstr("b.json: warning: its output is " + path(output) + "b-2.troupe"));
      EXPECT_THAT(succeed({"check", path(input)}), HasSubstr("4 files"));
    }
  }
}

TEST_F(Cli, ReplacingAFileNamesTheClipsThatAreGone) {
  const std::string whole = file("m.bin", nods({"a", "b", "c"}), "vector-bin");
  EXPECT_EQ(messages({"convert", file("all.troupe", nods({"c", "b", "a"})), "-o", whole}).find("gone"),
            std::string::npos);
  EXPECT_THAT(messages({"convert", file("b.troupe", nods({"b"})), "-o", whole}),
              HasSubstr(R"(2 clips that it held are gone: "c", "a")"));
}

TEST_F(Cli, ReplacingAFileWarnsOfItsComments) {
  const std::string input = file("a.troupe", "{\"troupe\": 1, // mine\n\"url\": \"a\\\"//b\"}");
  EXPECT_THAT(messages({"convert", input, "-o", input}), HasSubstr("warning: the comments"));
  file("a.troupe", R"({"troupe": 1, "url": "a\"//b"})");
  EXPECT_EQ(messages({"convert", input, "-o", input}), "");
}

TEST_F(Cli, ToTakesAnExtensionAndWarnsOfAnotherFormats) {
  const std::string input = file("a.troupe", nods({"a"}));
  EXPECT_THAT(messages({"convert", input, "-o", path("a.json"), "--to", "bin"}),
              HasSubstr("warning: .json is another format's extension"));
  EXPECT_THAT(succeed({"info", path("a.json")}), HasSubstr("vector-bin"));
  EXPECT_THAT(messages({"convert", input, "-o", path("a.dat"), "--to", "json"}), Not(HasSubstr("extension")));
  EXPECT_THAT(messages({"render", input, "--view", "face", "-o", path("a.mp4"), "--to", "gif"}),
              HasSubstr("warning: .mp4 is another"));
}

TEST_F(Cli, ADashIsStandardOutput) {
  const std::string input = file("in/a.troupe", nods({"a"}));
  EXPECT_EQ(succeed({"convert", path("in"), "-o", "-", "--to", "troupe"}), read_bytes(input));
  EXPECT_THAT(succeed({"render", input, "--view", "face", "-o", "-", "--to", "gif"}),
              testing::StartsWith("GIF89a"));
  EXPECT_THAT(messages({"convert", input, "-o", "-"}, 2), HasSubstr("--to"));
  EXPECT_FALSE(fs::exists("-"));
}

TEST_F(Cli, ConvertingAFolderEndsWithASummaryUnlessQuiet) {
  file("in/a.troupe", nods({"a"}));
  file("in/b.troupe", nods({"b"}));
  file("in/stray.json", "{}");
  EXPECT_THAT(messages({"convert", path("in"), "-o", path("out/"), "--to", "troupe"}),
              EndsWith("2 files written: 0 errors, 0 warnings\n"));
  EXPECT_EQ(messages({"convert", path("in"), "-o", path("out/"), "--to", "troupe", "-q"}), "");
}

TEST_F(Cli, ABinarysSoundsAreNamedFromASiblingAnimationsFolder) {
  const Score score = score_of({Sounds{{{0_ms, {{{SoundId::named("Purr")}}}}}}});
  file("robot/bin/a.bin", score, "vector-bin");
  file("robot/bin/b.bin", score, "vector-bin");
  const std::vector<std::string> words = {"convert", path("robot/bin"), "-o", path("out/"), "--to", "troupe"};
  EXPECT_EQ(occurrences(messages(words), "--assets"), 1);
  file("robot/animations/a.json", score, "vector-json");
  EXPECT_THAT(messages(words), Not(HasSubstr("--assets")));
  EXPECT_THAT(read_bytes(path("out/b.troupe")), HasSubstr("Purr"));
}

}  // namespace
}  // namespace troupe::test
