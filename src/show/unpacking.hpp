#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cast/actor.hpp"
#include "formats/pictures/sprite_index.hpp"
#include "show/pack.hpp"
#include "troupe/player/clip.hpp"

// From a world's assets, which anybody may have made, to what is played.

namespace troupe::show {

inline constexpr std::string_view sprites_folder = "sprites";

/// Where a score's pack keeps the file of a sound cue.
std::string path_of(const SoundId& sound);

struct PackedActor {
  [[nodiscard]] static Result<PackedActor> open(std::string_view bytes);

  std::shared_ptr<const Pack> files;  ///< An avatar reads its pictures from these.
  Actor actor;
};

/// One timeline of a packed score.
struct Act {
  /// An empty name is the first timeline. It refuses one that does more than viewers can keep up with.
  [[nodiscard]] static Result<Act> open(std::string_view bytes, std::string_view timeline);

  std::shared_ptr<const Pack> files;
  Clip clip;
  robot::SpriteLibrary sprites;
};

}  // namespace troupe::show
