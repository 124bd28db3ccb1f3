#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "support/support.hpp"

namespace troupe::test {

/// A program, found on the PATH, which is killed at the end of the scope.
class RunningProgram {
 public:
  explicit RunningProgram(std::vector<std::string> words, const std::vector<std::string>& more_words = {}) {
    words.insert(words.end(), more_words.begin(), more_words.end());
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    std::array<int, 2> pipe{};
    std::array<int, 2> input{};
    if (::pipe2(pipe.data(), O_CLOEXEC) != 0 || ::pipe2(input.data(), O_CLOEXEC) != 0)
      throw std::runtime_error("there is no pipe");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, pipe[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (folder_ / "err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawnp(&process_, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    ::close(pipe[1]);
    ::close(input[0]);
    output_ = pipe[0];
    input_ = input[1];
  }

  RunningProgram(const RunningProgram&) = delete;
  RunningProgram& operator=(const RunningProgram&) = delete;
  ~RunningProgram() {
    end(SIGKILL);
    ::close(output_);
    ::close(input_);
  }

  /// Of its standard output. Empty once it has ended.
  [[nodiscard]] std::string read_line() const {
    std::string line;
    for (char letter = 0; ::read(output_, &letter, 1) == 1 && letter != '\n';) line += letter;
    return line;
  }

  void write_line(const std::string& line) const {
    std::ignore = ::write(input_, (line + '\n').data(), line.size() + 1);
  }
  void signal(int number) const { ::kill(process_, number); }
  [[nodiscard]] pid_t process() const { return process_; }

  /// Its standard error so far.
  [[nodiscard]] std::string errors() const { return read_bytes(folder_ / "err"); }

  /// Sends the signal, which may be 0, and waits. Gives the status, or −1 if it died of a signal.
  int end(int signal) {
    if (process_ == 0) return -1;
    ::kill(process_, signal);
    int status = 0;
    ::waitpid(std::exchange(process_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

 private:
  TemporaryFolder folder_;
  pid_t process_ = 0;
  int output_ = -1;
  int input_ = -1;
};

}  // namespace troupe::test
