#pragma once

#include <optional>

#include "troupe/base/time.hpp"

namespace troupe {

struct EmoteOptions {
  enum class Handling {
    round_trip,   ///< Delay, on, hold and off, by itself.
    one_way_on,   ///< Turns on and stays.
    one_way_off,  ///< Turns off, however it came on.
    two_way,      ///< Turns on and stays, or off if it was left on.
  };

  Handling handling = Handling::round_trip;
  float strength = 1;        ///< Clamped to 0..1.
  std::optional<Time> hold;  ///< For a round trip: replaces the components' own.
};

}  // namespace troupe
