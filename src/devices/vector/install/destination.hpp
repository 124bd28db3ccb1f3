#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "devices/vector/web/unlocked_robot.hpp"

namespace troupe::devices::vector {

/// A robot's tree of resources, or a folder that is to be copied over one. Paths start from its top.
class Destination {
 public:
  virtual ~Destination() = default;

  /// A robot has all its own files, even those that cannot be read from here.
  [[nodiscard]] virtual bool is_robot() const = 0;

  /// On this machine, for what installing replaces.
  [[nodiscard]] virtual std::filesystem::path backup_folder() const = 0;

  /// False once it has refused to show a file.
  [[nodiscard]] virtual bool is_readable() const { return true; }

  /// Empty if it is not there, or the destination is not readable.
  [[nodiscard]] virtual Result<std::optional<std::string>> read(const std::string& path, Report& report) = 0;

  /// The files in and under `folder`, which ends in a slash, as far as they can be found.
  [[nodiscard]] virtual std::vector<std::string> list(const std::string& folder) = 0;

  [[nodiscard]] virtual Result<void> write(const std::string& path, std::string_view bytes) = 0;

  /// False, with a warning, if it has to stay.
  [[nodiscard]] virtual Result<bool> remove(const std::string& path, Report& report) = 0;
};

std::unique_ptr<Destination> robot_destination(UnlockedRobot robot);
std::unique_ptr<Destination> folder_destination(std::filesystem::path folder);

}  // namespace troupe::devices::vector
