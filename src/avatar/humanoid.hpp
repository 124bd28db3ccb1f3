#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>

// The bones that a humanoid may have, under VRM 1.0's names.

namespace troupe {

/// From humanoid names to nodes.
using BoneNodes = std::map<std::string, std::size_t, std::less<>>;

inline constexpr std::array<std::string_view, 5> finger_names{"Thumb", "Index", "Middle", "Ring", "Little"};

/// VRM 1.0's humanoid bones, each after its parent.
std::span<const std::string_view> humanoid_bone_names();

/// Empty for the hips.
std::string_view humanoid_parent(std::string_view bone);

/// A finger's three bones, from the wrist out. `side` is "left" or "right".
std::array<std::string, 3> finger_bones(std::string_view side, std::string_view finger);

/// An eye or the jaw.
bool is_face_bone(std::string_view bone);

/// One of those, the head or the neck.
bool is_bust_bone(std::string_view bone);

/// The chest, or a bone that it carries: all that a model without a whole body may have.
bool is_upper_body_bone(std::string_view bone);

/// With left and right exchanged.
BoneNodes with_sides_swapped(const BoneNodes& bones);

/// Whether it has all that VRM requires.
bool is_whole(const BoneNodes& bones);

}  // namespace troupe
