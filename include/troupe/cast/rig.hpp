#pragma once

#include <string>
#include <vector>

#include "troupe/avatar/avatar.hpp"

namespace troupe {

/// A character made from an avatar with no set-up, and how well that went.
struct Rigging {
  enum class Gaze { bone, morph, none };
  struct Gap {
    std::string what;     ///< Such as "viseme PP", "emote sad", "blink" or "gaze".
    std::string instead;  ///< What stands in for it. Empty if nothing does.
  };

  Sheet sheet;  ///< It bakes with the avatar's anatomy. Its `model` is for the caller to set.
  std::vector<std::string> presets;  ///< Those that were used.
  Gaze gaze = Gaze::none;
  std::vector<Gap> missing;
};

Rigging rig(const Avatar& avatar);

}  // namespace troupe
