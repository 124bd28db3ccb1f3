#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <regex>

#include "support/http_client.hpp"
#include "support/support.hpp"

namespace troupe::test {

/// A copy of the program under a prefix of its own, with a page of two files, a folder to open and a home.
struct Installation {
  Installation() {
    for (const char* folder : {"bin", "share/troupe/studio/examples", "work/inner", "home"})
      std::filesystem::create_directories(root / folder);
    std::filesystem::copy_file(TROUPE_PROGRAM, program);
    write_bytes(root / "share/troupe/studio/index.html", "<p>page");
    write_bytes(root / "share/troupe/studio/core.wasm", "core");
  }

  TemporaryFolder root;
  std::string program = root / "bin/troupe";
  std::filesystem::path work = root / "work";
};

/// `troupe studio`, which is killed at the end of the scope.
class RunningStudio {
 public:
  RunningStudio(const Installation& installed, std::vector<std::string> words,
                const std::string& browser = "true") {
    words.insert(words.begin(), {"env", "-u", "XDG_STATE_HOME", "HOME=" + (installed.root / "home").string(),
                                 "BROWSER=" + browser, installed.program, "studio"});
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    std::array<int, 2> pipe{};
    if (::pipe2(pipe.data(), O_CLOEXEC) != 0) throw std::runtime_error("there is no pipe");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, pipe[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnp(&process_, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    ::close(pipe[1]);
    for (char letter = 0; ::read(pipe[0], &letter, 1) == 1 && letter != '\n';) url += letter;
    ::close(pipe[0]);
    std::smatch parts;
    if (!std::regex_match(url, parts, std::regex(R"(http://127\.0\.0\.1:(\d+)/([0-9a-f]{32})/)"))) return;
    port = std::stoi(parts[1]);
    token = parts[2];
  }

  RunningStudio(const RunningStudio&) = delete;
  RunningStudio& operator=(const RunningStudio&) = delete;
  ~RunningStudio() {
    if (process_ == 0) return;
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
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
  pid_t process_ = 0;
};

}  // namespace troupe::test
