#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "devices/vector/settings.hpp"
#include "devices/vector/web/http_client.hpp"

namespace troupe::devices::vector {

/// Every other path of the robot's starts from here.
inline constexpr std::string_view resource_folder = "/anki/data/assets/cozmo_resources/";
inline constexpr std::string_view clip_folder = "assets/animations/";

/// The two web servers of a robot with developer, OSKR or community firmware.
class UnlockedRobot {
 public:
  /// From "[SERIAL|NAME|HOST][:ENGINE_PORT,ANIMATION_PORT]". Nothing is sent yet.
  [[nodiscard]] static Result<UnlockedRobot> named(std::string_view which);

  /// Empty for a host that the user's settings do not have.
  [[nodiscard]] const std::optional<RobotSettings>& settings() const { return settings_; }

  /// Its serial number if that is known, and otherwise its address.
  [[nodiscard]] std::string identity() const;

  /// Whatever the status is. A path that ends in a slash gives a folder's page.
  [[nodiscard]] Result<HttpReply> get(std::string_view path) const;
  [[nodiscard]] Result<void> put(std::string_view path, std::string_view bytes) const;
  /// False if the robot will not.
  [[nodiscard]] Result<bool> remove(std::string_view path) const;

  /// Has both of its processes read a file of `clip_folder`. One of them answers before it has done so.
  [[nodiscard]] Result<void> load_clip(std::string_view file) const;

  /// Once, in place of whatever is playing.
  [[nodiscard]] Result<void> play(std::string_view clip, Time length, bool keep_sprite_colours) const;
  [[nodiscard]] Result<void> abort() const;

 private:
  [[nodiscard]] Result<HttpReply> send(std::uint16_t port, const HttpRequest& request) const;
  [[nodiscard]] Result<void> call(std::uint16_t port, std::string_view function,
                                  const std::vector<std::string_view>& arguments,
                                  Time timeout = 3000_ms) const;

  std::optional<RobotSettings> settings_;
  std::string host_;
  std::uint16_t engine_port_ = 8888;
  std::uint16_t animation_port_ = 8889;
};

}  // namespace troupe::devices::vector
