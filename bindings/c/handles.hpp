#pragma once

#include <cstdint>
#include <memory>

#include "attempt.hpp"
#include "fitting.hpp"
#include "troupe/avatar/avatar.hpp"
#include "troupe/character/character.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/score/score.hpp"

// The handles that never change.

struct troupe_score {
  troupe::Score score;
};

struct troupe_clip {
  troupe::Clip clip;
  troupe::Body body = troupe::body_for(clip);  // For performers with no character.
  mutable troupe::c::Fitter fitter{};
};

struct troupe_avatar {
  std::shared_ptr<const troupe::Avatar> avatar;
};

struct troupe_character {
  troupe::Character character;
  std::shared_ptr<const troupe::Avatar> avatar;  // Null if it moves none.
};

namespace troupe::c {

inline std::int64_t length_us(Time length) {
  return length >= Time::endless() ? -1 : length.us;
}

}  // namespace troupe::c
