#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/robot/repertoire.hpp"
#include "troupe/score/score.hpp"

// What goes with Vector's clips: groups, trigger maps and the names of sounds.

namespace troupe {

/// The JSON files that lie among a robot's clips but are not clips.
enum class VectorAsset { none, group, trigger_map, sprite_definition, light_pattern };

/// By content. `none` for a clip, and for anything else.
VectorAsset vector_asset_kind(std::string_view bytes);

/// A group is named by its file's stem, which the caller knows.
[[nodiscard]] Result<robot::Group> read_group(std::string_view bytes);

/// The value for `Repertoire::triggers`. The list may be plain or wrapped in "Pairs". Of two entries for one
/// trigger, the later counts.
[[nodiscard]] Result<decltype(robot::Repertoire::triggers)> read_trigger_map(std::string_view bytes);

using SoundNames = std::map<std::uint32_t, std::string>;

/// Adds the name of each sound and sound setting that `score` names. A name that is already known stays.
void learn_sound_names(const Score& score, SoundNames& names);

/// Names each sound and sound setting of `score` that has only an id, if `names` holds that id.
void apply_sound_names(const SoundNames& names, Score& score);

}  // namespace troupe
