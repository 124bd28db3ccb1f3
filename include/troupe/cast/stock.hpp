#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/avatar/avatar.hpp"
#include "troupe/character/character.hpp"

// The characters and loops that are built into the library.

namespace troupe::stock {

inline constexpr std::array<std::string_view, 3> character_names = {"vector", "head", "puppet"};
inline constexpr std::array<std::string_view, 3> loop_names = {"idle", "talk", "walk"};

/// This and the next fail for a name that is not listed above.
[[nodiscard]] Result<Sheet> sheet(std::string_view name);
/// Its arms are spread if the avatar's hips need the room.
[[nodiscard]] Result<Clip> loop(std::string_view name, const Avatar& avatar = {});

/// The `head` character's model, as a GLB file.
std::string_view head_glb();

/// One of the `puppet` character's pictures.
struct Picture {
  std::string_view name;
  std::string_view png;
};
std::vector<Picture> puppet_pictures();

/// The `vector` character's channels.
Anatomy vector_anatomy();

/// `Character::bake` for an avatar, with the stock loop that the sheet names as its idle.
[[nodiscard]] Result<Character> bake(const Sheet& sheet, const Avatar& avatar);

}  // namespace troupe::stock
