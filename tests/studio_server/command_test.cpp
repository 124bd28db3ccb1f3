#include <gmock/gmock.h>
#include <sys/stat.h>

#include "studio_server/installation.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::string site_member(const RunningStudio& studio, std::string_view name) {
  return *must(parse_json(studio.ask("GET", "site.json").body)).find(name)->string();
}

TEST(StudioCommand, OpensTheExamplesAFolderOrAFileInItsFolder) {
  const Installation installed;
  EXPECT_THAT(site_member(RunningStudio(installed, {}), "folder"),
              testing::EndsWith("/home/.local/share/troupe/examples"));
  EXPECT_EQ(site_member(RunningStudio(installed, {installed.work}), "open"), "");
  write_bytes(installed.work / "a b.troupe", "");
  const RunningStudio studio(installed, {installed.work / "a b.troupe"});
  EXPECT_EQ(site_member(studio, "folder"), fs::canonical(installed.work));
  EXPECT_EQ(site_member(studio, "open"), "a b.troupe");
}

TEST(StudioCommand, KeepsEditsToTheExamplesInTheUsersOwnCopy) {
  const Installation installed;
  const fs::path shipped = installed.root / "share/troupe/examples";
  const fs::path copy = installed.root / "home/.local/share/troupe/examples";
  ASSERT_NE(RunningStudio(installed, {}).port, 0);
  EXPECT_EQ(read_bytes(copy / "sounds/oh.wav"), "oh");

  write_bytes(copy / "sounds/oh.wav", "edited");
  write_bytes(shipped / "new.troupe", "from an upgrade");
  ASSERT_NE(RunningStudio(installed, {}).port, 0);
  EXPECT_EQ(read_bytes(copy / "sounds/oh.wav"), "edited");
  EXPECT_EQ(read_bytes(copy / "new.troupe"), "from an upgrade");
  EXPECT_EQ(read_bytes(shipped / "sounds/oh.wav"), "oh");
}

TEST(StudioCommand, SaysWhyItCannotStart) {
  const Installation installed;
  const auto complaint = [&](std::vector<std::string> words, int status) {
    words.insert(words.begin(), {installed.program, "studio", "--no-open"});
    const Outcome outcome = run_program(words);
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    return outcome.err;
  };
  EXPECT_THAT(complaint({installed.work / "absent"}, 1),
              HasSubstr("absent: error: cannot be opened: no such"));
  EXPECT_THAT(complaint({"--port", "65536"}, 2), HasSubstr("from 0 to 65535"));
  const RunningStudio first(installed, {"--port", "0"});
  EXPECT_THAT(complaint({"--port", std::to_string(first.port)}, 1),
              HasSubstr("already in use; choose another"));
  fs::remove(installed.root / "share/troupe/studio/index.html");
  EXPECT_THAT(complaint({}, 1), HasSubstr("the studio's page is not built"));
}

TEST(StudioCommand, HandsItsAddressToTheBrowserInAPrivateFile) {
  const Installation installed;
  const fs::path browser = installed.root / "browser";
  const fs::path heard = installed.root / "heard";
  ASSERT_EQ(::mkfifo(heard.c_str(), 0600), 0);
  write_bytes(browser, fmt::format("#!/bin/sh\nprintf %s \"$1\" >'{}'\n", heard.string()));
  fs::permissions(browser, fs::perms::owner_all);
  const RunningStudio studio(installed, {}, browser);
  const fs::path door = run_program({"cat", heard}).out;
  EXPECT_THAT(door.string(), testing::Not(HasSubstr(studio.token)));
  EXPECT_THAT(run_program({"cat", door}).out, HasSubstr("url=" + studio.url));
  EXPECT_EQ(fs::status(door.parent_path()).permissions(), fs::perms::owner_all);
}

TEST(StudioCommand, ARestartKeepsThePortAndTheDraftsButNotTheToken) {
  const Installation installed;
  std::optional<RunningStudio> studio(std::in_place, installed, std::vector<std::string>{installed.work});
  EXPECT_EQ(studio->ask("PUT", "api/drafts/one", "", "unsaved").status, 200);
  const int port = studio->port;
  const std::string token = studio->token;

  studio.emplace(installed, std::vector<std::string>{installed.work});
  EXPECT_EQ(studio->port, port);
  EXPECT_NE(studio->token, token);
  EXPECT_EQ(studio->ask("GET", "api/drafts/one").body, "unsaved");
  EXPECT_EQ(RunningStudio(installed, {}).ask("GET", "api/drafts/one").status, 404) << "another folder's";

  const RunningStudio second(installed, {installed.work});
  EXPECT_NE(second.port, port);
  EXPECT_EQ(second.ask("DELETE", "api/drafts/one").status, 200);
  EXPECT_EQ(studio->ask("GET", "api/drafts/").body, R"({"files":[],"complete":true})");
}

}  // namespace
}  // namespace troupe::test
