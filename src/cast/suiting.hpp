#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "troupe/character/character.hpp"
#include "troupe/player/clip.hpp"
#include "troupe/score/score.hpp"

// Which character suits a score, and what one lacks for it.

namespace troupe {

/// Whether any of a score's timelines or effects directs a character.
bool directs_a_character(const Score& score);
bool directs_a_character(const Clip& clip);

/// Whether nothing of the clip's acting shows unless a character plays it.
bool needs_a_character(const Clip& clip);

bool moves_the_robot(const Clip& clip);

/// Whether the character blinks and glances by itself. The robot adds nothing to a clip that directs no
/// character.
bool is_spontaneous(const Clip& clip, const Character& character);

/// The built-in character that shows a clip for which none is named.
std::string_view stock_character_for(const Clip& clip);

/// Warns of what `clip` asks for that the character lacks.
void warn_of_missing_channels(const Clip& clip, const Character& character, Report& report);

/// For a message: one name for the channels of each position, rotation, scale or colour.
std::vector<std::string> without_axes(std::vector<std::string> channels);

}  // namespace troupe
