#pragma once

#include <array>
#include <string_view>

#include "base/text.hpp"

namespace troupe {

/// What people call the devices that play a format. Such a name serves wherever the format's own does.
struct Platform {
  std::string_view name;
  std::string_view format;
};

inline constexpr std::array known_platforms{Platform{"ios", "ahap"}, Platform{"quest", "haptic"},
                                            Platform{"gamepad", "rumble"}, Platform{"web", "web-vibration"},
                                            Platform{"immersion", "ivs"}};

/// `name` itself, unless it is a platform's.
inline std::string_view format_for(std::string_view name) {
  for (const Platform& platform : known_platforms) {
    if (equal_ignoring_case(name, platform.name)) return platform.format;
  }
  return name;
}

}  // namespace troupe
