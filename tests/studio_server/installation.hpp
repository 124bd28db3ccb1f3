#pragma once

#include <regex>

#include "support/http_client.hpp"
#include "support/running_program.hpp"
#include "support/support.hpp"

namespace troupe::test {

/// A copy of the program under a prefix of its own, with a page of two files, a folder to open and a home.
struct Installation {
  Installation() {
    for (const char* folder : {"bin", "share/troupe/studio", "work/inner", "home"})
      std::filesystem::create_directories(root / folder);
    std::filesystem::copy_file(TROUPE_PROGRAM, program);
    write_bytes(root / "share/troupe/studio/index.html", "<p>page");
    write_bytes(root / "share/troupe/studio/core.wasm", "core");
    std::filesystem::create_directories(root / "share/troupe/examples/sounds");
    write_bytes(root / "share/troupe/examples/sounds/oh.wav", "oh");
  }

  TemporaryFolder root;
  std::string program = root / "bin/troupe";
  std::filesystem::path work = root / "work";
};

/// `troupe studio`, which is killed at the end of the scope.
class RunningStudio {
 public:
  RunningStudio(const Installation& installed, const std::vector<std::string>& words,
                const std::string& browser = "true")
      : program_(
            {"env", "-u", "XDG_STATE_HOME", "-u", "XDG_DATA_HOME",
             "HOME=" + (installed.root / "home").string(), "BROWSER=" + browser, installed.program, "studio"},
            words) {
    url = program_.read_line();
    std::smatch parts;
    if (!std::regex_match(url, parts, std::regex(R"(http://127\.0\.0\.1:(\d+)/([0-9a-f]{32})/)"))) return;
    port = std::stoi(parts[1]);
    token = parts[2];
  }

  [[nodiscard]] std::string host() const { return fmt::format("Host: 127.0.0.1:{}\r\n", port); }

  /// As its own page would.
  [[nodiscard]] HttpReply ask(std::string_view method, std::string_view route,
                              const std::string& headers = {}, std::string_view body = {}) const {
    if (port == 0) throw std::runtime_error("the studio printed no address, but: " + url);
    return request(port, fmt::format("{} /{}/{}", method, token, route), host() + headers, body);
  }

  std::string url;
  int port = 0;
  std::string token;

 private:
  RunningProgram program_;
};

}  // namespace troupe::test
