#include "desktop.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "console.hpp"
#include "disk/files.hpp"

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

bool write_door(const fs::path& door, const std::string& url) {
  std::error_code error;
  fs::create_directories(door.parent_path(), error);
  if (!error) fs::permissions(door.parent_path(), fs::perms::owner_all, error);
  return !error &&
         write_file(door,
                    fmt::format(R"(<!doctype html><meta http-equiv="refresh" content="0;url={}">)", url));
}

/// Waits for the program that opens it, which may be the browser itself.
bool run_browser(std::string page) {
  const char* chosen = std::getenv("BROWSER");
  std::string program = chosen != nullptr && *chosen != '\0' ? chosen : "xdg-open";
  const std::array<char*, 3> arguments{program.data(), page.data(), nullptr};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);  // Ctrl+C here must not end the browser.
  pid_t process = 0;
  const int error = posix_spawnp(&process, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  int status = 0;
  return error == 0 && ::waitpid(process, &status, 0) == process && status == 0;
}

fs::path base_folder(const char* setting, const char* under_home) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? fs::path(value) : fs::path();
  };
  if (fs::path chosen = variable(setting); !chosen.empty()) return chosen;
  const fs::path home = variable("HOME");
  return home.empty() ? home : home / under_home;
}

}  // namespace

std::optional<fs::path> near_program(std::initializer_list<const char*> candidates) {
  std::error_code absent;
  const fs::path home = fs::read_symlink("/proc/self/exe", absent).parent_path();
  for (const char* candidate : candidates) {
    if (fs::path found = fs::canonical(home / candidate, absent); !absent) return found;
  }
  return std::nullopt;
}

fs::path state_folder() {
  return base_folder("XDG_STATE_HOME", ".local/state");
}

fs::path data_folder() {
  return base_folder("XDG_DATA_HOME", ".local/share");
}

void open_in_browser(const std::string& url, const std::optional<fs::path>& door) {
  std::thread([url, door] {
    if (!(door ? write_door(*door, url) && run_browser(*door) : run_browser(url)))
      print_error("No browser could be started. Open the address above in yours.\n");
  }).detach();
}

}  // namespace troupe::cli
