#pragma once

#include <fmt/core.h>

#include <cstdlib>

#include "robot_sdk.hpp"
#include "support/support.hpp"

namespace troupe::test {

/// A user's home folder, which is this program's own, and its children's, until the end of the scope.
class Home {
 public:
  Home() {
    set("HOME", folder.path.c_str());
    set("XDG_STATE_HOME", "");
    set("ANKI_ROBOT_SERIAL", "");
  }
  Home(const Home&) = delete;
  Home& operator=(const Home&) = delete;
  ~Home() {
    for (const auto& [name, value] : replaced_) value ? ::setenv(name, value->c_str(), 1) : ::unsetenv(name);
  }

  void set(const char* name, const char* value) {
    const char* old = std::getenv(name);
    replaced_.emplace(replaced_.begin(), name,
                      old != nullptr ? std::optional<std::string>(old) : std::nullopt);
    ::setenv(name, value, 1);
  }

  void write(const std::string& name, std::string_view bytes) const {
    write_bytes(folder / ".anki_vector" / name, bytes);
  }

  /// As the SDK's set-up does. `more` lines take the place of those before them.
  void set_up(int port, std::string_view more = {}) const {
    write("robot.cert", robot_identity().certificate);
    write("sdk_config.ini",
          fmt::format("[00e20115]\ncert = {}\nip = 127.0.0.1\nname = {}\nguid = {}\nport = {}\n{}\n",
                      (folder / ".anki_vector/robot.cert").string(), robot_name, robot_token, port, more));
  }

  TemporaryFolder folder;

 private:
  std::vector<std::pair<const char*, std::optional<std::string>>> replaced_;
};

}  // namespace troupe::test
