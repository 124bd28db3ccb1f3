#include <gmock/gmock.h>
#include <sys/stat.h>

#include <future>

#include "base/wav.hpp"
#include "studio_server/installation.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* if_new = "If-None-Match: *\r\n";

class StudioRoutes : public testing::Test {
 protected:
  [[nodiscard]] std::string if_unchanged(const std::string& route) const {
    return "If-Match: " + studio.ask("GET", route).header("ETag") + "\r\n";
  }

  [[nodiscard]] std::vector<std::string> listed() const {
    const Json list = must(parse_json(studio.ask("GET", "api/files/").body));
    std::vector<std::string> paths;
    for (const Json& file : *list.find("files")->array()) paths.push_back(*file.find("path")->string());
    return paths;
  }

  Installation installed;
  fs::path work = installed.work;
  RunningStudio studio{installed, {work, "--port", "0", "--no-open"}};
};

TEST_F(StudioRoutes, ThePageComesWithItsTypesAndItsPolicy) {
  const HttpReply page = studio.ask("GET", "");
  EXPECT_EQ(page.body, "<p>page");
  EXPECT_EQ(page.header("Content-Type"), "text/html; charset=utf-8");
  EXPECT_EQ(page.header("X-Content-Type-Options"), "nosniff");
  EXPECT_THAT(page.header("Content-Security-Policy"), HasSubstr("default-src 'self'"));
  EXPECT_EQ(studio.ask("GET", "core.wasm").header("Content-Type"), "application/wasm");
  EXPECT_EQ(studio.ask("PUT", "index.html", if_new).status, 405);
  EXPECT_EQ(studio.ask("GET", "../../../bin/troupe").status, 403);
}

TEST_F(StudioRoutes, ListensOnLoopbackAlone) {
  const std::string sockets = run_program({"cat", "/proc/net/tcp"}).out;
  EXPECT_THAT(sockets, HasSubstr(fmt::format("0100007F:{:04X} 00000000:0000 0A", studio.port)));
}

TEST_F(StudioRoutes, EveryRouteNeedsTheToken) {
  const std::string& token = studio.token;
  for (const std::string& start :
       {std::string(), "/" + token.substr(1), "/" + token + "0", "/" + std::string(32, 'g')}) {
    for (const char* route :
         {"/", "/site.json", "/api/files/", "/api/drafts/", "/api/devices", "/api/play"}) {
      const HttpReply reply = request(studio.port, "GET " + start + route, studio.host());
      EXPECT_EQ(reply.status, 403) << start << route;
      EXPECT_THAT(reply.body, Not(HasSubstr(token)));
    }
  }
  EXPECT_EQ(request(studio.port, "GET /" + token, studio.host()).header("Location"), "/" + token + "/");
}

TEST_F(StudioRoutes, AnotherHostOrOriginIsRefusedThoughItHasTheToken) {
  const auto status = [&](const std::string& headers) {
    return request(studio.port, "GET /" + studio.token + "/", headers).status;
  };
  const std::string port = std::to_string(studio.port);
  EXPECT_EQ(status("Host: localhost:" + port + "\r\nOrigin: http://localhost:" + port + "\r\n"), 200);
  EXPECT_EQ(status(""), 403);
  EXPECT_EQ(status("Host: 127.0.0.1\r\n"), 403);
  EXPECT_EQ(status("Host: localhost.invalid:" + port + "\r\n"), 403);
  EXPECT_EQ(status(studio.host() + "Host: other.invalid\r\n"), 403);
  for (const char* origin : {"null", "http://other.invalid", "http://127.0.0.1:1"})
    EXPECT_EQ(status(studio.host() + "Origin: " + origin + "\r\n"), 403) << origin;
}

TEST_F(StudioRoutes, AnyNameAndAnyBytesComeBackAndAreNeverAPage) {
  const std::string route = "api/files/new/%3Cb%3E%20%23%3F%25%C3%A9.html";
  const std::string bytes("<p>\0\xff", 5);
  EXPECT_EQ(studio.ask("PUT", route, if_new, bytes).status, 200);
  EXPECT_EQ(read_bytes(work / "new/<b> #?%é.html"), bytes);
  const HttpReply file = studio.ask("GET", route);
  EXPECT_EQ(file.body, bytes);
  EXPECT_EQ(file.header("Content-Type"), "application/octet-stream");
  EXPECT_EQ(file.header("Content-Security-Policy"), "sandbox");
  EXPECT_THAT(listed(), ElementsAre("new/<b> #?%é.html"));
  EXPECT_EQ(studio.ask("DELETE", route).status, 405);
}

TEST_F(StudioRoutes, AFileIsReplacedOnlyByOneWhoKnowsWhatItHolds) {
  write_bytes(work / "a", "first");
  const std::string stale = if_unchanged("api/files/a");
  write_bytes(work / "a", "other");
  EXPECT_EQ(studio.ask("PUT", "api/files/a", "", "mine").status, 428);
  EXPECT_EQ(studio.ask("PUT", "api/files/a", if_new, "mine").status, 412);
  EXPECT_EQ(studio.ask("PUT", "api/files/a", stale, "mine").status, 412);
  EXPECT_EQ(studio.ask("PUT", "api/files/gone/a", stale, "mine").status, 412);
  EXPECT_FALSE(fs::exists(work / "gone"));
  EXPECT_EQ(read_bytes(work / "a"), "other");

  const HttpReply saved = studio.ask("PUT", "api/files/a", if_unchanged("api/files/a"), "mine");
  EXPECT_EQ(read_bytes(work / "a"), "mine");
  EXPECT_EQ(saved.header("ETag"), studio.ask("HEAD", "api/files/a").header("ETag"));
  EXPECT_EQ(std::distance(fs::directory_iterator(work), {}), 2) << "a temporary file is left";
}

TEST_F(StudioRoutes, OfSavesFromOneVersionOnlyOneSucceeds) {
  write_bytes(work / "a", "first");
  const std::string version = if_unchanged("api/files/a");
  std::vector<std::future<int>> saves(8);
  for (std::size_t i = 0; i < saves.size(); ++i) {
    saves[i] = std::async(std::launch::async, [&, i] {
      return studio.ask("PUT", "api/files/a", version, std::to_string(i)).status;
    });
  }
  std::vector<std::string> winners;
  for (std::size_t i = 0; i < saves.size(); ++i) {
    if (saves[i].get() == 200) winners.push_back(std::to_string(i));
  }
  EXPECT_THAT(winners, ElementsAre(read_bytes(work / "a")));
}

TEST_F(StudioRoutes, NoPathOrLinkLeadsOutOfTheFolder) {
  const fs::path outside = installed.root / "work-too";
  fs::create_directory(outside);
  write_bytes(outside / "kept", "private");
  fs::create_symlink(outside / "kept", work / "file");
  fs::create_symlink(outside / "made", work / "dangling");
  fs::create_symlink("../work-too", work / "folder");
  fs::create_symlink("circle", work / "circle");
  const std::vector<std::string> paths{"../work-too/kept",
                                       "%2e%2e%2fwork-too/made",
                                       "absent/../../work-too/made",
                                       "absent/../file",
                                       outside / "kept",
                                       "file",
                                       "FILE",
                                       "dangling",
                                       "dangling/x",
                                       "folder/kept",
                                       "folder/new/made",
                                       "circle",
                                       "a%00b"};
  for (const std::string& path : paths) {
    EXPECT_EQ(studio.ask("GET", "api/files/" + path).status, 403) << path;
    EXPECT_EQ(studio.ask("PUT", "api/files/" + path, if_new, "x").status, 403) << path;
  }
  EXPECT_EQ(studio.ask("PUT", "api/drafts/../made", "", "x").status, 403);
  EXPECT_EQ(std::distance(fs::directory_iterator(outside), {}), 1);
  EXPECT_THAT(listed(), ElementsAre());
}

TEST_F(StudioRoutes, ALinkWithinTheFolderIsFollowedAndKept) {
  write_bytes(work / "inner/real", "first");
  write_bytes(work / ".hidden", "");
  fs::create_symlink("inner/real", work / "link");
  fs::create_symlink("..", work / "inner/up");
  EXPECT_THAT(listed(), ElementsAre("link", "inner/real"));
  EXPECT_EQ(studio.ask("PUT", "api/files/link", if_unchanged("api/files/link"), "second").status, 200);
  EXPECT_EQ(read_bytes(work / "inner/real"), "second");
  EXPECT_TRUE(fs::is_symlink(work / "link"));
}

TEST_F(StudioRoutes, WhatIsNoFileIsRefusedAndAPageMayHearThatQuietly) {
  ASSERT_EQ(::mkfifo((work / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(studio.ask("GET", "api/files/pipe").status, 422);
  EXPECT_EQ(studio.ask("PUT", "api/files/inner", if_new, "x").status, 422);
  EXPECT_EQ(studio.ask("GET", "api/files/absent").status, 404);
  const HttpReply quiet = studio.ask("GET", "api/files/absent", "Troupe-Status: in-header\r\n");
  EXPECT_EQ(quiet.status, 200);
  EXPECT_EQ(quiet.header("Troupe-Status"), "404");
}

TEST_F(StudioRoutes, XmlIsReadAsAScore) {
  const std::string ivs = R"(<ivs-file><effects>
      <basis-effect name="Knock" type="magsweep" duration="100" magnitude="5000" style="strong"/></effects></ivs-file>)";
  const Json read = must(parse_json(studio.ask("POST", "api/score?name=a.ivs", "", ivs).body));
  EXPECT_EQ(*read.find("format"), "ivs");
  EXPECT_THAT(*read.find("score")->string(), HasSubstr("\"Knock\""));
  const HttpReply bad = studio.ask("POST", "api/score?name=a.ivs", "", ivs.substr(0, 60));
  EXPECT_EQ(bad.status, 422);
  EXPECT_THAT(bad.body, HasSubstr(R"("file":"a.ivs","place":"line 2)"));
}

TEST_F(StudioRoutes, APhonesVideoComesBackAsWav) {
  const fs::path video = work / "tone.3gp";
  if (run_program({"ffmpeg", "-f", "lavfi", "-i", "sine=d=1:r=16000", "-c:a", "aac", video}).status != 0)
    GTEST_SKIP() << "ffmpeg is needed";
  const MonoSound sound =
      must(read_plain_wav(studio.ask("POST", "api/sound?name=a.k3g", "", read_bytes(video)).body));
  EXPECT_EQ(sound.rate_hz, 16'000);
  EXPECT_NEAR(sound.samples.size(), 16'000, 1024);
  EXPECT_NEAR(*std::max_element(sound.samples.begin(), sound.samples.end()), 0.125, 0.03);
  EXPECT_EQ(studio.ask("POST", "api/sound?name=a.k3g", "", "no sound").status, 422);
}

}  // namespace
}  // namespace troupe::test
