#pragma once

#include <set>
#include <string>
#include <string_view>

#include "troupe/formats/vector/assets.hpp"

// A binary clip holds only its sounds' ids. The JSON clips that it was made from have their names.

namespace troupe {

/// Whether any sound, or setting of the sound engine, has an id but no name.
bool has_unnamed_sounds(const Score& score);

/// The names, in lower case, of the JSON files that a binary score's clips were most likely made from.
std::set<std::string> json_twins_of(const Score& score);

/// From a clip's file. Any other teaches nothing.
void learn_sound_names_in(std::string_view bytes, SoundNames& names);

}  // namespace troupe
