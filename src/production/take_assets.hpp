#pragma once

#include <vector>

#include "media/mix.hpp"
#include "production/take.hpp"
#include "troupe/robot/sprites.hpp"

// The user's files that a take shows and sounds. Each that is missing is a warning.

namespace troupe::production {

robot::SpriteLibrary sprites_of(const Take& take,
                                const std::vector<RenderArguments::SpriteMapping>& image_map, Assets& assets,
                                Report& report);

std::vector<media::PlacedSound> sounds_of(const Take& take, Assets& assets, Report& report);

}  // namespace troupe::production
