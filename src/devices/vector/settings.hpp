#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"

// The user's robots, as the SDK's set-up saves them in sdk_config.ini.

namespace troupe::devices::vector {

/// One section, as it is written. What it lacks is empty.
struct RobotSettings {
  std::filesystem::path file;
  std::string serial;
  std::string name;
  std::string host;
  std::string port;
  std::string certificate;
  std::string token;

  /// Whether `which` is its serial number, its name with or without "Vector-", or its address.
  [[nodiscard]] bool answers_to(std::string_view which) const;

  /// For a fault that the user must mend in this section.
  [[nodiscard]] tl::unexpected<Diagnostic> fault(std::string cause, std::string remedy) const;
};

/// None if there is no file. No message quotes a line, which might hold a token.
[[nodiscard]] Result<std::vector<RobotSettings>> read_robots();

/// An empty `which` is the robot that ANKI_ROBOT_SERIAL names, or else the only one. Its host is not empty.
[[nodiscard]] Result<RobotSettings> choose_robot(std::string_view which);

/// All that is needed to reach a robot's SDK.
struct Login {
  RobotSettings robot;
  std::uint16_t port = 443;
  std::string certificate_pem;
};
[[nodiscard]] Result<Login> login_for(const RobotSettings& robot);

std::filesystem::path home_folder();

}  // namespace troupe::devices::vector
