#include "programs.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "support/support.hpp"

namespace troupe::test {
namespace {

std::string output_of(std::vector<std::string> command) {
  const TemporaryFolder folder;
  std::vector<char*> argv(command.size() + 1);
  std::transform(command.begin(), command.end(), argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (folder / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t process = 0;
  int status = -1;
  if (posix_spawnp(&process, argv[0], &actions, nullptr, argv.data(), environ) == 0)
    waitpid(process, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) throw std::runtime_error(command[0] + " failed, or is not installed");
  return read_bytes(folder / "out");
}

}  // namespace

std::string ffmpeg(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"ffmpeg", "-nostdin", "-loglevel", "error"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return output_of(command);
}

std::string ffprobe(const std::filesystem::path& file, const std::string& entries) {
  return output_of({"ffprobe", "-loglevel", "error", "-show_entries", entries, "-of", "csv=p=0", file});
}

OnlyProgramsIn::OnlyProgramsIn(const std::filesystem::path& folder) {
  if (const char* path = std::getenv("PATH")) before_ = path;
  setenv("PATH", folder.c_str(), 1);
}

OnlyProgramsIn::~OnlyProgramsIn() {
  setenv("PATH", before_.c_str(), 1);
}

}  // namespace troupe::test
