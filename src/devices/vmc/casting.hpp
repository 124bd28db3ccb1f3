#pragma once

#include <string>

#include "cast/actor.hpp"

namespace troupe::devices::vmc {

/// Who performs for a receiver in place of `named`, which may be null: an avatar, with its face made of VRM
/// expressions, or else a plain VRM. `idle` is as for `load_actor`.
[[nodiscard]] Result<Actor> understudy(const Actor* named, const Files& files, const std::string& idle,
                                       Report& report);

/// The model of one that `understudy` gave.
Avatar avatar_of(const Actor& actor);

}  // namespace troupe::devices::vmc
