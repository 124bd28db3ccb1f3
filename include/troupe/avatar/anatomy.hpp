#pragma once

#include "troupe/avatar/avatar.hpp"
#include "troupe/character/character.hpp"

namespace troupe {

/// An avatar's channels. docs/avatars.md lists them.
Anatomy anatomy_of(const Avatar& avatar);

}  // namespace troupe
