#pragma once

#include <span>
#include <string>
#include <vector>

#include "devices/vector/robot_clips.hpp"
#include "formats/pictures/sprite_stack.hpp"

namespace troupe::devices::vector {

inline constexpr std::string_view sprite_folder = "assets/sprites/";

struct ParcelFile {
  std::string path;  ///< On the robot.
  std::string bytes;
};

/// The files of `clips`, after those of the sprites that they show. A sprite that the user lacks is a
/// warning, since the robot may have it. Fails if the clips do nothing.
[[nodiscard]] Result<std::vector<ParcelFile>> parcel_of(std::span<const RobotClip> clips,
                                                        const pictures::SpriteStack& sprites, Report& report);

}  // namespace troupe::devices::vector
